#include "grader/authoring/mutants.hpp"
#include "tests/authoring/authors.hpp"

namespace grader::test {

TEST_CASE("mutants show a missing boundary case, until it is added", "[authoring]") {
    const Workspace workspace;
    workspace.write("r/model.py", "print('pass' if int(input()) >= 40 else 'fail')\n");
    const std::string rubric = R"(format: 1
id: passing
total: 2
reference: model.py
sections:
  - id: all
    criteria:
      - {id: high, marks: 1, stdin: "90", stdout: pass}
      - {id: low, marks: 1, stdin: "39", stdout: fail}
)";
    workspace.write("r/rubric.yaml", rubric);
    CHECK_THAT(output_of(workspace.grader({"verify", "r", "--mutants"})),
               Has("2 of 4 caught") && Has("model.py:1:30: `>=` changed to `>`") &&
                   Has("`40` changed to `41`"));
    CHECK_THAT(output_of(workspace.grader({"verify", "r", "--mutants", "--most-mutants", "1"})),
               Has("4 possible, 1 tried"));
    workspace.write("r/rubric.yaml", replace_all(rubric, "90", "40"));
    CHECK_THAT(output_of(workspace.grader({"verify", "r", "--mutants"})), Has("4 of 4 caught"));
    workspace.write("r/rubric.yaml", replace_all(rubric, "reference: model.py\n", ""));
    CHECK(workspace.grader({"verify", "r", "--mutants"}).status == 2);
}

TEST_CASE("mutants are made in each grammar, and not in strings or comments", "[authoring]") {
    const auto grammar =
        GENERATE(source::Grammar::cpp, source::Grammar::java, source::Grammar::csharp);
    Strings made;
    for (const auto& mutation : authoring::mutations_of(
             {grammar, "class A { void f() { if (a == 2.0 && true) g(\"1 < 2\"); /* 3 */ } };"})) {
        made.push_back(mutation.description);
    }
    CHECK(made == Strings{"`==` changed to `!=`", "`2.0` changed to `3.0`", "`&&` changed to `||`",
                          "`true` changed to `false`", "`g(\"1 < 2\");` dropped"});
}

TEST_CASE("verify warns of a criterion that an empty program earns", "[authoring]") {
    const Workspace workspace;
    const std::string language = GENERATE("python", "c", "cpp", "java", "csharp");
    workspace.write("rubric.yaml", "languages: " + language + R"(
format: 1
id: lax
total: 2
sections:
  - id: all
    criteria:
      - {id: ends, marks: 1, dialogue: [exit: 0]}
      - {id: greets, marks: 1, dialogue: [expect: hello]}
)");
    const Finished verified = workspace.grader({"verify", "rubric.yaml"});
    CHECK(verified.status == 0);
    CHECK_THAT(verified.err,
               Has("rubric.yaml:8:9: warning: a program that does nothing earns `ends`") &&
                   !Has("greets"));
}

}  // namespace grader::test
