#include "grader/program/repair/change.hpp"

#include "grader/marking/repair/further.hpp"
#include "tests/support/catch.hpp"

namespace grader::repair {
namespace {

TEST_CASE("a change to an edited text is traced back to the student's own", "[repair]") {
    const std::string text = "a = 1\nb = 2\nc = 3\n";
    const Edits earlier{{0, 0, "first()\n"}, {10, 11, "2000"}};
    const std::string edited = syntax::apply_edits(text, earlier);
    const std::size_t three = edited.find('3');
    const auto own = before_edits({.line = 4, .edits = {{three, three + 1, "4"}}}, text, earlier);
    REQUIRE(own);
    CHECK(own->line == 3);
    CHECK(syntax::apply_edits(text, own->edits) == "a = 1\nb = 2\nc = 4\n");
    const std::size_t within = edited.find("000");
    CHECK_FALSE(before_edits({.line = 3, .edits = {{within, within + 1, "1"}}}, text, earlier));
}

TEST_CASE("only a file that is nearly the model's is compared line by line", "[repair]") {
    const std::string model = "a\nb\nc\nd\ne\nf\ng\n";
    const auto [text, line] = GENERATE(table<std::string, int>({{"a\nb\nX\nd\ne\nf\ng\n", 3},
                                                                {"a\nb\nd\ne\nf\ng\n", 3},
                                                                {"a\nb\nc\nd\nX\ne\nf\ng\n", 5},
                                                                {"a\nb\nc\nd\ne\nf", 6}}));
    const Changes changes = differences_from({"a.txt", text}, model);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].line == line);
    CHECK(syntax::apply_edits(text, changes[0].edits) == model);
    CHECK(differences_from({"a.txt", "a\nX\nc\nY\ne\nZ\ng\n"}, model).empty());
}

TEST_CASE("further calls keep what is true of all the rubric's own", "[repair]") {
    std::vector<check::Case> known;
    for (const char* call : {"(5, [1, 5, 9])", "(2, [2, 3])", "(8, [0, 4, 6, 8])"}) {
        known.push_back({check::parse_arguments(call, {}).front()});
    }
    const std::vector<check::Case> further = marking::calls_like(known);
    CHECK(further.size() >= 5);
    for (const check::Case& one : further) {
        const auto& items = one.arguments[1].items;
        CHECK(std::ranges::is_sorted(items, {}, &languages::Value::text));
        CHECK(std::ranges::count(items, one.arguments[0]) == 1);
    }
}

}  // namespace
}  // namespace grader::repair
