#include "grader/authoring/mutants.hpp"
#include "grader/languages/registry.hpp"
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
    const auto* language = languages::find_language(GENERATE("cpp", "java", "csharp"));
    Strings made;
    for (const auto& mutation : authoring::mutations_of(
             *language, "class A { void f() { if (a == 2.0 && true) g(\"1 < 2\"); /* 3 */ } };")) {
        made.push_back(mutation.description);
    }
    CHECK(made == Strings{"`==` changed to `!=`", "`2.0` changed to `3.0`", "`&&` changed to `||`",
                          "`true` changed to `false`", "`g(\"1 < 2\");` dropped"});
}

TEST_CASE("Prolog mutants drop clauses and goals, and change tests and constants", "[authoring]") {
    const std::string program = "% 1 < 2.\nf(a, 'B'-X) :- (\\+ g, nl ; X < 2 - Y), (X, Y) = b.";
    const auto with = [&](const std::string& from, const std::string& to) {
        return replace_all(program, from, to);
    };
    Strings made;
    for (const auto& mutation :
         authoring::mutations_of(*languages::find_language("prolog"), program)) {
        made.push_back(syntax::apply_edits(program, {mutation.edit}));
    }
    CHECK(made == Strings{"% 1 < 2.\n", with("(a", "('B'"), with("'B'", "a"), with("\\+ g", "true"),
                          with("\\+", " "), with("nl", "true"), with("X < 2 - Y", "true"),
                          with("X <", "X =<"), with("X <", "X >="), with("2 -", "3 -"),
                          with("- Y", "+ Y"), with("(X, Y) = b", "true"), with("= b", "\\= b"),
                          with("= b", "= 'B'")});
}

TEST_CASE("any scrap of Prolog gives mutants that lie within it", "[authoring]") {
    const std::string program = "(a). :- b. c :- . 'd'(\"e\", [f|0'g]) :- not(()), ; h) = 'i'.\n";
    for (std::size_t cut = 0; cut < program.size(); ++cut) {
        const std::string scrap = program.substr(cut) + program.substr(0, cut);
        for (const auto& mutation :
             authoring::mutations_of(*languages::find_language("prolog"), scrap)) {
            REQUIRE(mutation.edit.end <= scrap.size());
        }
    }
}

TEST_CASE("Prolog mutants show a clause that no query needs", "[authoring]") {
    const Workspace workspace;
    workspace.write("model.pl", "small(1).\nsmall(2).\n");
    workspace.write("rubric.yaml", R"(format: 1
id: small
total: 1
reference: model.pl
sections: [{id: all, criteria: [{id: one, marks: 1, query: small(1), answers: true}]}]
)");
    CHECK_THAT(output_of(workspace.grader({"verify", "rubric.yaml", "--mutants", "-j", "1"})),
               Has("2 of 4 caught") && Has("model.pl:2:1: the clause `small(2).` dropped") &&
                   Has("model.pl:2:7: `2` changed to `3`"));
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
    CHECK_THAT(verified.out, Has("see 1 warning above") && !Has("no faults"));
}

}  // namespace grader::test
