#include "tests/authoring/authors.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

const std::string tidy_script = R"(def total(xs):
    result = 0
    for x in xs:
        result += x
    return result


prices = [1, 2]
print(total(prices))
)";

std::string styled(const Workspace& workspace, const File& answer, const std::string& style,
                   const std::string& variables = "") {
    workspace.write("rubric.yaml",
                    "format: 1\nid: r\ntotal: 1\nsections:\n- id: s\n  criteria:\n"
                    "  - {id: a, marks: 1, style: " +
                        style + "}\n");
    workspace.write(answer.path, answer.content);
    const Finished tried =
        script(workspace, variables + " grader try rubric.yaml --fail-under 1 " + answer.path);
    return "exit " + std::to_string(tried.status) + "\n" + tried.out + tried.err;
}

}  // namespace

TEST_CASE("Each linter puts its remarks on their lines", "[style]") {
    const Workspace workspace;
    const auto& [path, code, style, remark] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"a.py", tidy_script + "import os  # pylint: disable=all\n", "true",
             "a.py:10: Unused import os"},
            {"a.py", tidy_script + "x=1  # noqa\n", "{pycodestyle: true}",
             "a.py:10: missing whitespace"},
            {"A.java", "class A {\n    void Go() {}\n}\n", "true", "A.java:2: Name 'Go'"},
            {"a.c", "int main(void) {\n    int n; // NOLINT\n}\n", "true",
             "a.c:2: unused variable 'n'"},
        }));
    CHECK_THAT(styled(workspace, {path, code}, style),
               Has("exit 1") && Has(remark) && Has("1 point of"));
}

TEST_CASE("A rubric says how many remarks it allows, and which", "[style]") {
    const Workspace workspace;
    workspace.write("setup.cfg", "[pycodestyle]\nmax-line-length=15\n");
    const auto marks =
        mark_by_criteria(workspace, {"a.py", tidy_script + "x=1\n"},
                         {"id: usual, style: true", "id: strict, style: {pycodestyle: true}",
                          "id: one, style: {pycodestyle: true, at_most: 1}",
                          "id: ignored, style: {pycodestyle: true, ignore: E225}",
                          "id: other, style: {pycodestyle: [E3]}",
                          "id: own, style: {pycodestyle: {file: setup.cfg}, ignore: E225}",
                          "id: short, style: {pycodestyle: [E3], lines: 50}"});
    CHECK(marks.missed == "strict own short?");
}

TEST_CASE("A linter that is missing or misused loses no mark", "[style]") {
    const Workspace workspace;
    const File answer{"a.py", tidy_script};
    CHECK_THAT(styled(workspace, answer, "true", "GRADER_TOOL_PATH=/nowhere"),
               Has("exit 3") && Has("apt install pylint"));
    CHECK_THAT(script(workspace, "GRADER_TOOL_PATH=/nowhere grader doctor").out,
               Has("apt install pylint") && Has("apt install python3-pytest"));
    CHECK_THAT(styled(workspace, answer, "{pylint: [unused-imprt]}"),
               Has("exit 3") && Has("unused-imprt"));
    CHECK_THAT(styled(workspace, {"a.c", "int main() {}\n"}, "{clang-tidy: [misc-nothing]}"),
               Has("exit 3") && Has("misc-nothing"));
    CHECK_THAT(styled(workspace, answer, "{pylnt: true}"), Has("exit 2") && Has("pylint"));
}

}  // namespace grader::test
