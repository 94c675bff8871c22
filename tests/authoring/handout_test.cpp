#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

void write_secretive_rubric(const Workspace& workspace) {
    workspace.write("r/model.py", "def square(n):\n    return n * n  # SECRET\n");
    workspace.write("r/cases/open.out", "");
    workspace.write("r/cases/SECRET.out", "SECRET");
    workspace.write("r/SECRET.py", "print('yes')\n");
    workspace.write("shared/data.txt", "for all");
    workspace.write("r/rubric.yaml", R"(format: 1   # SECRET
id: squares
total: 5
reference: model.py
files: [../shared/data.txt]
checkers: {judge: SECRET.py}
calls: {where: {few: 1..3, SECRET: 1234}}
answers: [{path: SECRET.py, total: 1}]
sections:
  - id: open
    criteria:
      - {id: small, marks: 1, call: {square(few): reference, square(4): 16}}
      - {id: quiet, marks: 1, stdout: {file: cases/open.out}}
      - {id: large, marks: 1, hidden: yes, hint: SECRET, call: {square(SECRET): reference}}
  - id: closed
    args: [SECRET]
    criteria:
      - {id: judged, marks: 1, hidden: true, checker: judge}
      - {id: said, title: Says it, marks: 1, hidden: true, stdout: {file: cases/SECRET.out}}
)");
}

void require_same_results(const Workspace& workspace, const std::string& rubric,
                          const std::string& answer) {
    output_of(workspace.grader({"handout", rubric, "-o", "copy"}));
    CHECK(output_of(workspace.grader({"try", "copy", source_path(answer), "--json"})) ==
          output_of(workspace.grader({"try", rubric, source_path(answer), "--json"})));
}

}  // namespace

TEST_CASE("a handout holds no secret, and still marks", "[authoring]") {
    const Workspace workspace;
    write_secretive_rubric(workspace);
    output_of(workspace.grader({"handout", "r", "-o", "copy"}));
    CHECK_THAT(everything_in(workspace.path("copy")), !Has("SECRET") && !Has("1234") &&
                                                          !Has("1522756") && !Has("model") &&
                                                          Has("Says it") && Has("for all"));
    CHECK(workspace.grader({"handout", "r", "-o", "copy"}).status == 2);
    fs::remove_all(workspace.path("r"));
    fs::remove_all(workspace.path("shared"));

    workspace.write("right.py", "def square(n):\n    return n ** 2\n");
    workspace.write("wrong.py", "def square(n):\n    return n * 4\n");
    CHECK(reaches(workspace, "copy", "right.py", 2));
    CHECK_FALSE(reaches(workspace, "copy", "right.py", 3));
    CHECK_THAT(output_of(workspace.grader({"try", "copy", "wrong.py"})),
               Has("gave 4; it should be 1") && Has("checked after you hand in"));

    workspace.write("copy/reference-answers.txt", "call-1 l3 i1");
    const Finished damaged = workspace.grader({"try", "copy", "right.py"});
    CHECK(damaged.status == 2);
    CHECK_THAT(damaged.err, Has("damaged"));
}

TEST_CASE("a handout is refused if a check needs the reference's source", "[authoring]") {
    const Workspace workspace;
    write_secretive_rubric(workspace);
    workspace.write("r/rubric.yaml",
                    replace_all(workspace.read("r/rubric.yaml"), "../shared/data.txt", "model.py"));
    const Finished refused = workspace.grader({"handout", "r", "-o", "copy"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("rubric.yaml:5:9: `model.py` holds source of the reference"));
    CHECK_FALSE(fs::exists(workspace.path("copy")));
}

TEST_CASE("a handout plays a game from its stored table", "[authoring]") {
    const Workspace workspace;
    require_same_results(workspace, "vending-machine",
                         "rubrics/examples/vending-machine/answers/one_turn.py");
    CHECK_THAT(everything_in(workspace.path("copy")), !Has("machine.py") && !Has("input("));
}

TEST_CASE("handouts of the bundled rubrics mark as they do", "[authoring][.slow]") {
    require_same_results(Workspace(), "fox-chicken-grain",
                         "rubrics/fox-chicken-grain/answers/no_bank_test.py");
    require_same_results(Workspace(), "monsters-munchkins",
                         "reference/monsters-munchkins/munchkins.py");
    require_same_results(Workspace(), "farmer-prolog", "reference/farmer-prolog");
}

}  // namespace grader::test
