#include <fmt/core.h>

#include "tests/faults/one_criterion.hpp"

namespace grader::test {
namespace {

std::string alias_bomb() {
    std::string text = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 20; ++level) {
        text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
    }
    return text;
}

/// Under a cap on memory and on CPU time. A sanitizer needs far more of both.
Finished run_capped(const Workspace& space, const Strings& arguments) {
    Strings command{program_path()};
#ifndef GRADER_SANITIZED
    command = {"prlimit", "--data=536870912", "--cpu=10", program_path()};
#endif
    command.insert(command.end(), arguments.begin(), arguments.end());
    return space.run(command);
}

}  // namespace

TEST_CASE("a rubric past a limit is refused under a cap on memory and time", "[faults][limits]") {
    const auto [text, words] = GENERATE(table<std::string, std::string>({
        {"# " + std::string(1U << 20U, 'x'), "over the limit"},
        {"a: " + std::string(100, '[') + std::string(100, ']'), "deep"},
        {"a: " + std::string(500'000, '['), "rubric.yaml:1:"},
        {"a: &a [*a]", "inside the value"},
        {alias_bomb(), "alias"},
        {",", "rubric.yaml:1:"},
    }));
    const Workspace space;
    space.write("rubric.yaml", text);
    const Finished refused = run_capped(space, {"verify", "rubric.yaml"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("rubric.yaml") && Has(words));
}

TEST_CASE("source past the limit goes to the teacher, unread", "[faults][limits]") {
    const Workspace space;
    space.write("rubric.yaml", rubric_of_criteria({"stdout: '5'"}));
    space.write("a.py", replace_all(std::string(1'000'000, ' '), " ", "print(5)\n"));
    const Finished tried = run_capped(space, {"try", ".", "a.py", "--json"});
    REQUIRE(tried.status == 0);
    CHECK(nlohmann::json::parse(tried.out)["pending"] == 1);
    CHECK_THAT(tried.out, Has("over the limit of 1 MB"));
}

}  // namespace grader::test
