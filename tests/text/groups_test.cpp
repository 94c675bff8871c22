#include "grader/text/groups.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a list is read however it is laid out", "[match]") {
    const std::string text =
        GENERATE("Left:\nApple\nPear\n\nRight:\nPlum\nApple, pear or plum?",
                 "*** Left ***\n-----\n- pear\n- apple\n*** Right ***\n- plum",
                 "Left: apple and pear |~~| Right: plum", "left ['apple', 'pear']\nright ['plum']",
                 "The apple is left\nThe plum is right\nThe pear is left",
                 "Left        Right\napple       plum\npear",
                 "Right: plum\nLeft: apple pear\n1. Plum\n2. Apple");
    INFO(text);
    const text::Groups groups = text::read_groups(lines_of(text), [](const std::string& word) {
        const bool fruit = word == "apple" || word == "pear" || word == "plum";
        return fruit ? std::optional(word) : std::nullopt;
    });
    CHECK(groups.at({"left"}).contains({"apple", "pear"}));
    CHECK(groups.at({"right"}).contains({"plum"}));
    CHECK_FALSE(groups.at({"right"}).contains({"apple", "pear"}));
}

}  // namespace grader::test
