#include "grader/text/word_lists.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a word list is read from its data file, and can stand in a pattern", "[match]") {
    CHECK(text::word_list("articles") == Strings{"the", "a", "an"});
    CHECK(text::is_listed("nobody", "denials"));
    CHECK_FALSE(text::is_listed("the", "denials"));
    CHECK(text::with_word_lists(R"(\b{articles} \d{2})") == R"(\b(?:the|a|an) \d{2})");
    CHECK_THROWS_AS(text::word_list("no_such_list"), std::out_of_range);
}

}  // namespace grader::test
