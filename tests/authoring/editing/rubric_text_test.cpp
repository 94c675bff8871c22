#include "grader/authoring/editing/rubric_text.hpp"

#include "grader/base/error.hpp"
#include "grader/rubric/locate.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using authoring::EditedYaml;
using authoring::RubricText;

const std::string commented_rubric = R"(# Mine.
format: 1
id: sums
total: 3   # of all

sections:
  - id: one
    criteria:
      # The first.
      - id: a
        title: "Adds # £"   # beside
        marks: 1
        transcript: |   # header
          # no comment
          5
        hint: Think.
      - {id: b, marks: 2, needs: a, given: &two {n: [1, 2]}, shows: 3}   # flow
  - id: two
    criteria:
    - {id: c, marks: 0, given: *two, stops: true}
# The end.
)";

TEST_CASE("A value is set, removed or extended where it stands", "[editing]") {
    EditedYaml yaml("a: 1   # one\r\nb:\r\nc: {d: [x], e: f}\r\ng:\r\n- h: 1  # first\r\n  i: 2");
    yaml.set({"a"}, "2");
    yaml.set({"b", "new", "deep"}, "- 1\n- 2");
    yaml.extend({"c", "d"}, "y, z");
    yaml.extend({"c", "d"}, "x");
    yaml.remove({"g", "0", "h"});
    yaml.extend({"g"}, "j: 1\nk: 2");
    CHECK(yaml.text() ==
          "a: 2   # one\nb:\n  new:\n    deep:\n      - 1\n      - 2\n"
          "c: {d: [x, \"y, z\"], e: f}\ng:\n# first\n- i: 2\n- j: 1\n  k: 2\n");
    yaml.extend({"c", "e"}, "g");
    CHECK(authoring::flow_text(*yaml.find({"c", "e"})) == "[f, g]");
    CHECK_THROWS_AS(yaml.set({"a", "b"}, "1"), InputError);
    CHECK_THROWS_AS(yaml.set({"a"}, "[1"), InputError);
    CHECK_THROWS_AS(EditedYaml("a: [1"), InputError);
}

TEST_CASE("Checks come and go, and comments and other lines stay", "[editing]") {
    RubricText rubric(commented_rubric);
    rubric.set_checks("a", {"source: {loops: true}"});
    rubric.add_check("a", "given: {n: \"5\"}\nshows: 5");
    CHECK(rubric.checks("a") ==
          Strings{"source: {loops: true}\n", "given: {n: \"5\"}\nshows: 5\n"});
    rubric.remove_check("a", 1);
    rubric.remove_check("b", 0);
    rubric.add_shared("mend: true\ninputs: {n: {asked: number}}");
    rubric.add_shared("mend: false\ninputs: {n: {asked: [count]}, m: {usually: 2}}");
    CHECK(rubric.checks("b").empty());
    CHECK(rubric.text() == R"(# Mine.
format: 1
id: sums
total: 3   # of all
mend: true
inputs:
  n:
    asked: [number, count]
  m: {usually: 2}

sections:
  - id: one
    criteria:
      # The first.
      - id: a
        title: "Adds # £"   # beside
        marks: 1
        # header
        hint: Think.
        source: {loops: true}
      # flow
      - id: b
        marks: 2
        needs: a
        review: "Is this earned: b?"
  - id: two
    criteria:
    - {id: c, marks: 0, given: {n: [1, 2]}, stops: true}
# The end.
)");
}

TEST_CASE("The total follows the lines, and a removed line is needed no more", "[editing]") {
    RubricText rubric(commented_rubric);
    CHECK(rubric.add_criterion("two", "Is neat: very", 1.5) == "two-1");
    CHECK(rubric.add_criterion("three", "More", 1) == "three-1");
    rubric.set_title("two-1", "Is tidy.");
    CHECK(rubric.text_at(rubric.path_of("two-1", {"review"})) == "Is this earned: Is tidy?");
    rubric.set_marks("b", 4);
    rubric.remove_criterion("a");
    CHECK(contains(rubric.text(), "total: 6.5   # of all\n"));
    CHECK(rubric.find(rubric.path_of("b", {"needs"})) == nullptr);
    rubric.remove_criterion("b");
    CHECK(rubric.section_ids() == Strings{"two", "three"});
    CHECK(rubric.criterion_ids() == Strings{"c", "two-1", "three-1"});
    CHECK_THROWS_AS(rubric.set_marks("a", 1), InputError);
}

TEST_CASE("Taking the check from a line of a bundled rubric changes no other", "[editing]") {
    for (const auto& [name, file] : rubric::bundled_rubrics()) {
        const RubricText before(read_file(file));
        const Strings ids = before.criterion_ids();
        for (const std::string& id : {ids.front(), ids[ids.size() / 2]}) {
            INFO(name << " " << id);
            RubricText after = before;
            after.set_checks(id, {});
            CHECK(after.checks(id).empty());
            after.set_checks(id, before.checks(id));
            for (const std::string& other : ids) {
                CHECK(after.checks(other) == before.checks(other));
            }
            for (const std::string& line : lines_of(before.text())) {
                if (trim(line).starts_with("# ")) {
                    CHECK(contains(after.text(), trim(line)));
                }
            }
        }
    }
}

}  // namespace
}  // namespace grader::test
