#include "grader/text/escapes.hpp"

#include <re2/re2.h>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::text {

std::string plain_text(std::string_view output) {
    // ECMA-48: control sequences, window titles, and two-letter commands. Then the bell, and an
    // escape that starts none.
    static const RE2 commands(
        R"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x07\x1b])");
    std::string text = valid_utf8(output);
    if (text.find_first_of("\x1b\x07") != std::string::npos) {
        RE2::GlobalReplace(&text, commands, "");
    }
    return replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
}

}  // namespace grader::text
