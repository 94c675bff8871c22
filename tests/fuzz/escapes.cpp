#include "grader/text/escapes.hpp"

#include "grader/base/encoding.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "tests/fuzz/target.hpp"

void grader::fuzz::try_input(std::string_view input) {
    const std::string plain = text::plain_text(input);
    insist(is_utf8(plain) && !contains(plain, "\x1b"), "plain text is UTF-8 with no escape");
    const std::string shown = printable(input);
    insist(is_utf8(shown) && !contains(shown, "\x1b") && !contains(shown, "\u009b"),
           "printable text gives a terminal no command");
    insist(is_utf8(shorten(input, 20)), "shortened text is UTF-8");
    insist(is_utf8(fold_case(input)), "folded text is UTF-8");
    insist(is_utf8(decode_text(input)), "decoded text is UTF-8");
}
