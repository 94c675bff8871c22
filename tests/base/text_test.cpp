#include "grader/base/text.hpp"

#include "grader/base/unicode.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("numbers are read strictly and written shortly", "[base]") {
    CHECK(parse_number("010") == 10);
    CHECK(parse_number("+2.5") == 2.5);
    CHECK_FALSE(parse_number("nan"));
    CHECK_FALSE(parse_number("2s"));
    CHECK(format_number(0.1 + 0.2) == "0.3");
    CHECK(format_number(100) == "100");
}

TEST_CASE("a misspelling finds its word, and a stranger finds none", "[base]") {
    CHECK(nearest("expcet", {"exit", "expect"}) == "expect");
    CHECK_FALSE(nearest("banana", {"exit", "expect"}));
}

TEST_CASE("stray bytes and terminal escapes become visible marks", "[base]") {
    CHECK(valid_utf8(std::string("a\xFF\0b", 4)) == "a��b");
    CHECK(printable("\x1b[2Jé\n") == "␛[2Jé\n");
    CHECK(is_utf8(shorten("éééééééééééééééééééé", 11)));
}

}  // namespace grader::test
