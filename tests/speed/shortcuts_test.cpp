#include "grader/base/file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/fox_rubric.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

/// Marks under a wrapping command, and returns the path of `results.json`.
std::string results_of(const Workspace& space, Strings command, const Strings& arguments) {
    command.insert(command.end(), {program_path(), "mark"});
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Finished marked = space.run(command);
    INFO(marked.err);
    REQUIRE(marked.status == 0);
    return arguments.back() + "/results.json";
}

void check_same(const Workspace& space, const std::string& first, const std::string& second) {
    const Finished difference = space.run({"diff", first, second});
    INFO(difference.out);
    CHECK(difference.status == 0);
}

void compare_with_plain_way(const Workspace& space, const std::string& rubric,
                            const std::string& folder) {
    check_same(
        space, results_of(space, {"env"}, {rubric, folder, "-o", "quick"}),
        results_of(space, {"env", "GRADER_NO_SHORTCUTS=1"}, {rubric, folder, "-o", "plain"}));
}

}  // namespace

TEST_CASE("shortcuts change no result of a few answers", "[shortcuts]") {
    compare_with_plain_way(Workspace(), "fox-chicken-grain",
                           source_path("rubrics/fox-chicken-grain/answers"));
}

TEST_CASE("a table's rows share a run only if the function keeps nothing", "[shortcuts]") {
    const Workspace space;
    space.write("rubric.yaml", R"yaml(format: 1
id: twice
title: Twice
total: 1
repair: false
sections:
  - id: all
    title: All
    criteria:
      - {id: A, title: Twice, marks: 1, call: {twice(1): 2, twice(2): 4, twice(3): 6}}
)yaml");
    // Each is right only while nothing is left of an earlier call.
    const Files answers{
        {"plain", "def twice(n): return sum([n, n])"},
        {"global", "t = 0\ndef twice(n):\n    global t\n    t += n\n    return t * 2"},
        {"list", "t = []\ndef twice(n):\n    t.append(n)\n    return sum(t) * 2"},
        {"default", "def twice(n, t=[]):\n    t.append(n)\n    return sum(t) * 2"},
        {"member", "def twice(n):\n    twice.count = n\n    return n * 2"},
        {"helper", "t = [2, 9, 9]\ndef by(): return t.pop(0)\ndef twice(n): return n * by()"},
        {"file", "def twice(n):\n    open('t', 'x')\n    return n * 2"},
        {"slow", "def twice(n): return 2 * n + 0 * sum(range(n // 2 * 3000000))"}};
    for (const File& answer : answers) {
        space.write("class/" + answer.path + ".py", answer.content + "\n");
    }
    compare_with_plain_way(space, "rubric.yaml", "class");
    CHECK_FALSE(contains(space.read("quick/results.json"), "it should be"));
}

TEST_CASE("shortcuts change no result of any fixture", "[.slow][every-fixture]") {
    const std::string languages = source_path("fixtures/languages/rubric.yaml");
    const auto [rubric, folder] = GENERATE_REF(table<std::string, std::string>({
        {"fox-chicken-grain", "fox-chicken-grain/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-a/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-b/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-c/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-d/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-e/class"},
        {"fox-chicken-grain", "fox-chicken-grain/fresh-f/class"},
        {"monsters-munchkins", "monsters-munchkins/class"},
        {"monsters-munchkins", "monsters-munchkins/fresh-a/class"},
        {"farmer-prolog", "farmer-prolog/class"},
        {"farmer-prolog", "farmer-prolog/fresh-a/class"},
        {"farmer-prolog", "farmer-prolog/variants/class"},
        {languages, "languages/beyond"},
        {languages, "languages/chance"},
        {languages, "languages/faulty"},
        {languages, "languages/greet"},
        {languages, "languages/key"},
        {languages, "languages/newer"},
    }));
    CAPTURE(folder);
    compare_with_plain_way(Workspace(), rubric, source_path("fixtures/" + folder));
}

TEST_CASE("marking again after an edit gives what marking afresh does", "[shortcuts]") {
    const Workspace space;
    const std::string rubric = copy_of_fox_rubric(space);
    const std::string answers = "rubrics/fox-chicken-grain/answers";
    const std::string before =
        space.read(results_of(space, {"env"}, {rubric, answers, "-o", "again"}));
    space.write(rubric, replace_all(space.read(rubric), "from: farmer == 0 or fox == 0",
                                    "from: farmer == 0 and fox == 0"));
    const std::string again = results_of(space, {"env"}, {rubric, answers, "-o", "again"});
    check_same(space, again, results_of(space, {"env"}, {rubric, answers, "-o", "afresh"}));
    CHECK(space.read(again) != before);
}

TEST_CASE("a busy machine and 16 workers change no result", "[.slow][load]") {
    const Workspace space;
    const std::string answers = source_path("fixtures/fox-chicken-grain/class");
    const Strings beside_spinners{"sh", "-c", R"sh(
        for _ in $(seq $((2 * $(nproc)))); do (while kill -0 $$; do :; done) 2>/dev/null & done
        "$@")sh",
                                  "sh"};
    check_same(
        space, results_of(space, {"env"}, {"fox-chicken-grain", answers, "-j1", "-o", "idle"}),
        results_of(space, beside_spinners, {"fox-chicken-grain", answers, "-j16", "-o", "busy"}));
}

}  // namespace grader::test
