#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

bool holds_python(const fs::path& answer) {
    if (!fs::is_directory(answer)) {
        return answer.extension() == ".py";
    }
    return std::ranges::any_of(fs::directory_iterator(answer),
                               [](const auto& entry) { return holds_python(entry.path()); });
}

/// Marks the first `most` Python answers in a folder both ways, and compares every word.
void compare_starts(const std::string& rubric, const std::string& folder, std::size_t most) {
    const Workspace space;
    std::vector<fs::path> answers(fs::directory_iterator(source_path(folder)), {});
    std::erase_if(answers, [](const fs::path& answer) { return !holds_python(answer); });
    std::ranges::sort(answers);
    answers.resize(std::min(most, answers.size()));
    REQUIRE(!answers.empty());
    fs::create_directory(space.path("class"));
    for (const fs::path& answer : answers) {
        fs::copy(answer, space.path("class") / answer.filename(), fs::copy_options::recursive);
    }
    for (const std::string cold : {"0", "1"}) {
        const Finished marked = space.run({"env", "GRADER_NO_SHORTCUTS=" + cold, program_path(),
                                           "mark", rubric, "class", "-o", cold});
        INFO(marked.err);
        REQUIRE(marked.status == 0);
    }
    const Finished difference = space.run({"diff", "0/results.json", "1/results.json"});
    INFO(difference.out);
    CHECK(difference.status == 0);
}

}  // namespace

TEST_CASE("a warm start changes no result of a few answers", "[warm]") {
    compare_starts("fox-chicken-grain", "fixtures/fox-chicken-grain/class", 2);
}

TEST_CASE("a warm start changes no result of any Python fixture", "[.slow][cold-start]") {
    const std::string languages = source_path("fixtures/languages/rubric.yaml");
    const auto [rubric, folder] = GENERATE_REF(table<std::string, std::string>({
        {"fox-chicken-grain", "fixtures/fox-chicken-grain/class"},
        {"fox-chicken-grain", "rubrics/fox-chicken-grain/answers"},
        {"monsters-munchkins", "fixtures/monsters-munchkins/class"},
        {"monsters-munchkins", "fixtures/monsters-munchkins-a/class"},
        {languages, "fixtures/languages/beyond"},
        {languages, "fixtures/languages/chance"},
        {languages, "fixtures/languages/faulty"},
        {languages, "fixtures/languages/greet"},
        {languages, "fixtures/languages/key"},
        {languages, "fixtures/languages/newer"},
    }));
    CAPTURE(folder);
    compare_starts(rubric, folder, 1000);
}

}  // namespace grader::test
