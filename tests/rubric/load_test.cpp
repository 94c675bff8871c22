#include "grader/base/encoding.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

const char* const sound_rubric = R"(format: 1
id: greet
total: 1.5
sections:
  - id: all
    criteria:
      - id: hello
        marks: 1.5
        dialogue:
          - expect: héllo
)";

Finished verify_text(const std::string& text) {
    const Workspace space;
    space.write("r.yaml", text);
    return space.grader({"verify", "r.yaml"});
}

}  // namespace

TEST_CASE("all of a rubric's faults are listed in one pass, each at its line", "[rubric]") {
    const Finished run = verify_text(R"(format: 1
id: faulty
total: 9
limits: {time: soon}
languages: [pyhton]
sections:
  - id: all
    criteria:
      - id: a
        marks: 1
        dialogue:
          - expct: hello
          - expect: "..."
          - never: {regex: "(a"}
      - id: a
        marks: 1
        stdin: {file: nowhere.txt}
        stdot: x
      - id: b
        marks: 1
        play: {choose: up}
)");
    CHECK(run.status == 2);
    for (const char* fault :
         {"r.yaml:3:8: `total` is 9, but the marks add up to 3",
          "r.yaml:4:16: `time` must be a time",
          "r.yaml:5:13: unknown language `pyhton`; did you mean `python`?",
          "r.yaml:12:13: unknown key `expct`; did you mean `expect`?",
          "r.yaml:13:21: nothing is left", "r.yaml:14:28: this pattern is not valid",
          "r.yaml:15:13: the id `a` is already used on line 9",
          "r.yaml:17:23: there is no file `nowhere.txt`",
          "r.yaml:18:9: unknown key `stdot`; did you mean `stdout`?",
          "r.yaml:21:15: `play` needs a `game`"}) {
        CHECK_THAT(run.err, Has(fault));
    }
}

TEST_CASE("what yaml-cpp lets pass is a fault", "[rubric]") {
    const auto [from, to, fault] = GENERATE(table<std::string, std::string, std::string>({
        {"id: greet", "id: greet\nid: again", "r.yaml:3:1: `id` is given twice"},
        {"expect: héllo", "expect: \"hello", "r.yaml:10:21: this quote is never closed"},
        {"id: greet", "id: \"greet", "r.yaml:2:5: this quote is never closed"},
        {"héllo\n", "héllo\n---\nid: more\n", "r.yaml:11:1: a rubric is one YAML document"},
        {"expect: héllo", "expect:", "r.yaml:10:13: `expect` has no value"},
        {"marks: 1.5", "marks: .nan", "r.yaml:8:16: `marks` must be a number"},
        {"id: greet", "id: &a [*a]", "this alias is inside the value that it names"},
        {"  - id: all", "\t- id: all", "r.yaml:5:1: YAML cannot be indented with tabs"},
        {"format: 1", "format: 2", "r.yaml:1:9: this grader reads `format: 1`"},
        {"format: 1", "```yaml\nformat: 1", "r.yaml:1:1: this line of backticks"},
    }));
    const Finished run = verify_text(replace_all(sound_rubric, from, to));
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has(fault));
}

TEST_CASE("a rubric is read however it was saved", "[rubric]") {
    const std::string clean = sound_rubric;
    const std::string saved = GENERATE_COPY("\xEF\xBB\xBF" + replace_all(clean, "\n", "\r\n"),
                                            convert_encoding(clean, "UTF-8", "UTF-16"),
                                            convert_encoding(clean, "UTF-8", "CP1252"),
                                            replace_all(clean, " ", "\xC2\xA0"));
    const Workspace space;
    space.write("r/Rubric.YML", saved);
    space.write("a.py", "print('Héllo!')");
    CHECK_THAT(space.grader({"try", "r", "a.py"}).out, Has("1.5/1.5"));
}

TEST_CASE("a rubric or an answer that is not there gives the cure", "[rubric]") {
    const Workspace space;
    const Finished misspelt = space.grader({"verify", "fox-chiken-grain"});
    CHECK(misspelt.status == 2);
    CHECK_THAT(misspelt.err, Has("did you mean `fox-chicken-grain`?"));
    const Finished absent = space.grader({"try", "fox-chicken-grain", "absent.py"});
    CHECK(absent.status == 2);
    CHECK_THAT(absent.err, Has("absent.py"));
}

}  // namespace grader::test
