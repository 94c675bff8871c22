#include "tests/authoring/authors.hpp"

namespace grader::test {

TEST_CASE("the short examples mark their answers, and catch every mutant", "[authoring]") {
    const std::string id = GENERATE("shopping-list", "loan-repayment");
    const Finished verified = Workspace().grader({"verify", id, "--mutants"});
    CHECK_THAT(output_of(verified), Has("as expected") && Has("caught") && !Has("lose no mark"));
    CHECK(verified.err.empty());
    CHECK(lines_of(read_file(source_path("rubrics/examples/" + id + "/rubric.yaml"))).size() < 60);
}

TEST_CASE("the bundled rubrics miss only faults that their schemes forgive", "[authoring][.slow]") {
    const auto [id, forgiven_lines] = GENERATE(table<std::string, std::string>(
        {{"fox-chicken-grain", "7 12 17 49 50 "},
         {"monsters-munchkins", "12 38 57 58 59 59 60 60 66 69 76 78 78 78 "},
         {"farmer-prolog", "21 54 56 58 60 65 70 "}}));
    const std::string printed = output_of(Workspace().grader({"verify", id, "--mutants"}));
    std::string lines;
    for (const std::string& survivor : lines_of(printed)) {
        lines += survivor.starts_with("  ") ? split(survivor, ':').at(1) + " " : "";
    }
    INFO(printed);
    CHECK(lines == forgiven_lines);
}

}  // namespace grader::test
