#include "grader/text/phrases.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a phrase is found in other words, and a doubtful typo is only near", "[match]") {
    using text::Likeness;
    text::Vocabulary vocabulary;
    vocabulary.add_synonyms("ate", {"gobbled"});
    vocabulary.add_known({"house"});
    const auto [line, likeness] = GENERATE(table<std::string, Likeness>({
        {"The cat ate the mouse.", Likeness::yes},
        {"Oh no! The cat has just gobbled up your muose", Likeness::yes},
        {"The cat at the mouse", Likeness::near},
        {"The mouse ate the cat", Likeness::no},
        {"The cat never ate the mouse", Likeness::no},
        {"The cat ate the house", Likeness::no},
    }));
    INFO(line);
    CHECK(vocabulary.holds(text::words_of(line), {"cat", "ate", "mouse"}, 4) == likeness);
}

TEST_CASE("a denial or an opposite is not the phrase, but a homophone is", "[match]") {
    const auto [line, phrase, found] = GENERATE(table<std::string, std::string, bool>({
        {"No drink dispensed", "drink dispensed", false},
        {"Sorry, no cold drink dispensed", "drink dispensed", false},
        {"No drink dispensed", "no drink", true},
        {"No, a drink is dispensed", "drink dispensed", true},
        {"Oh no drink spilt", "drink spilt", true},
        {"You failed! The drink spilt", "drink spilt", true},
        {"The minimum is 4", "maximum is", false},
        {"That is incorrect", "correct", false},
        {"Sorted in descending order", "ascending order", false},
        {"The maxmium is 4", "maximum is", true},
        {"Thats to low", "too low", true},
        {"Your right", "you're right", true},
    }));
    CAPTURE(line, phrase);
    const auto likeness =
        text::Vocabulary().holds(text::read_words(line), text::words_of(phrase), 4);
    CHECK(likeness == (found ? text::Likeness::yes : text::Likeness::no));
}

}  // namespace grader::test
