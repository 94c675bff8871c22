#include "tests/authoring/authors.hpp"

namespace grader::test {

TEST_CASE("the short examples mark their answers, and catch every mutant", "[authoring]") {
    const std::string id = GENERATE("shopping-list", "loan-repayment");
    const Finished verified = Workspace().grader({"verify", id, "--mutants"});
    CHECK_THAT(output_of(verified), Has("as expected") && Has("caught") && !Has("lose no mark"));
    CHECK(verified.err.empty());
    CHECK(lines_of(read_file(source_path("examples/" + id + "/rubric.yaml"))).size() < 60);
}

}  // namespace grader::test
