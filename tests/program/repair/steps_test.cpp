#include "grader/program/repair/steps.hpp"

#include "grader/languages/python/python.hpp"
#include "tests/support/catch.hpp"

namespace grader::repair {
namespace {

Steps steps_of_loop(const std::string& body) {
    const std::string code = "def f(items, limit):\n    for item in items:\n        " + body + "\n";
    return steps_in(syntax::Outline(syntax::Tree(languages::python_syntax(), code)), {"f"});
}

TEST_CASE("any comparison is a step, and one of a loop's items is a further one", "[repair]") {
    const Steps ordering = steps_of_loop("if item < limit: return 1");
    const Steps matching = steps_of_loop("if item == limit: return 1");
    CHECK(std::ranges::includes(ordering, matching));
    CHECK(matching.size() < ordering.size());
    const Steps aimless = steps_of_loop("if limit == 3: return 1");
    CHECK(std::ranges::includes(matching, aimless));
    CHECK(aimless.size() < matching.size());
}

TEST_CASE("changing what was given is one step, however it is done", "[repair]") {
    const Steps given = steps_of_loop("items.remove(item)");
    CHECK(given == steps_of_loop("items[0], items[1] = items[1], items[0]"));
    CHECK(given.size() == steps_of_loop("kept[limit], kept[0] = item, item").size() + 1);
}

}  // namespace
}  // namespace grader::repair
