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

}  // namespace grader::test
