#include <set>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "tests/store/sample.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

constexpr store::Time one_day = 86'400;
constexpr store::Time due = 1000 * one_day;

store::StudentView handed_in_at(store::Time time, const store::ClassRules& rules) {
    return store::view_of(ten_mark_scheme(), mixed_result("s1"), {.handed_in = time}, rules);
}

store::ClassRules penalising(const std::string& rule) {
    return {.deadline = due, .late_penalty = store::parse_late_penalty(rule)};
}

}  // namespace

TEST_CASE("a view sums what is earned and what is pending", "[store]") {
    const auto view = store::view_of(ten_mark_scheme(), mixed_result("s1"));
    CHECK(view.total == 4);
    CHECK(view.pending == 1);
    CHECK(view.final_mark == 4);
    CHECK(view.sections.at(0).max == 9);
    CHECK(view.sections.at(1).pending == 1);
    CHECK(view.advice == "Try again.");
}

TEST_CASE("a student who is missing or could not be marked has no total", "[store]") {
    const auto status = GENERATE(Status::missing, Status::error);
    const auto view = store::view_of(ten_mark_scheme(), {.id = "s1", .status = status}, {},
                                     {.bands = store::parse_bands("U=0", 10)});
    CHECK_FALSE(view.total);
    CHECK_FALSE(view.final_mark);
    CHECK(view.band.empty());
}

TEST_CASE("decimal marks add up exactly", "[store]") {
    const Scheme scheme{.total = 0.3, .sections = {{"a", "A", {{"x", "", 0.1}, {"y", "", 0.2}}}}};
    const StudentResult result{
        .criteria = {{"x", Verdict::earned, 0.1}, {"y", Verdict::earned, 0.2}}};
    CHECK(store::view_of(scheme, result).total == 0.3);
}

TEST_CASE("a criterion that is newer than the result is pending, not lost", "[store]") {
    Scheme scheme = ten_mark_scheme();
    auto& criteria = scheme.sections[0].criteria;
    criteria.insert(criteria.begin(), {"fresh", "Fresh", 2});
    const auto view = store::view_of(scheme, mixed_result("s1"));
    CHECK(view.total == 4);
    CHECK(view.pending == 3);
}

TEST_CASE("a late penalty is charged for each period begun", "[store]") {
    const auto [rule, late_by, penalty] = GENERATE(table<std::string, store::Time, double>({
        {"10%/day", 0, 0},
        {"10%/day", 1, 1},
        {"10%/day", one_day, 1},
        {"10%/day", one_day + 1, 2},
        {"10%/day", 30 * one_day, 4},
        {"10% / Day, max=15%", 30 * one_day, 1.5},
        {"0.5/12h", one_day, 1},
        {"2.5", 30 * one_day, 2.5},
    }));
    const auto view = handed_in_at(due + late_by, penalising(rule));
    CHECK(view.total == 4);
    CHECK(view.late_penalty == penalty);
    CHECK(view.final_mark == 4 - penalty);
}

TEST_CASE("an extension moves one student's deadline, and never forward", "[store]") {
    auto rules = penalising("1/day");
    rules.extensions["s2"] = {.extra = 9 * one_day};
    CHECK(handed_in_at(due + 3 * one_day, rules).late_penalty == 3);
    rules.extensions["s1"] = {.extra = 2 * one_day};
    CHECK(handed_in_at(due + 3 * one_day, rules).late_penalty == 1);
    rules.extensions["s1"] = {.until = due - one_day};
    CHECK_FALSE(handed_in_at(due, rules).late);
}

TEST_CASE("work called late with no time pays only a flat penalty", "[store]") {
    const auto penalty = [](const store::ClassRules& rules) {
        return store::view_of(ten_mark_scheme(), mixed_result("s1"), {.said_late = true}, rules)
            .late_penalty;
    };
    CHECK(penalty(penalising("1/day")) == 0);
    auto flat = penalising("2");
    CHECK(penalty(flat) == 2);
    flat.extensions["s1"] = {.extra = one_day};
    CHECK(penalty(flat) == 0);
}

TEST_CASE("a band follows the final mark, and waits while review could change it", "[store]") {
    auto rules = penalising("2");
    rules.bands = store::parse_bands("U=0,A=70%,B=4", 10);
    CHECK(handed_in_at(due, rules).band == "B");
    CHECK(handed_in_at(due + 1, rules).band == "U");
    rules.bands = store::parse_bands("A=50%,U=0", 10);
    CHECK(handed_in_at(due, rules).band.empty());
}

TEST_CASE("rules that cannot be read are refused", "[store]") {
    for (const char* rule : {"", "ten", "-1", "150%", "1/month", "1/0d", "1/day,5", "1/day/day"}) {
        CHECK_THROWS_AS(store::parse_late_penalty(rule), InputError);
    }
    for (const char* bands : {"A", "=5", "A=x", "A=70", "A=5,B=50%", "A=5,A=3", "A=5,"}) {
        CHECK_THROWS_AS(store::parse_bands(bands, 10), InputError);
    }
}

TEST_CASE("every id has a page name of its own that stays in its folder", "[store]") {
    const std::vector<std::string> ids{
        "ann", "Ann", "a b", "a_b", "../x", "é", "è", "-rf", std::string(300, 'x')};
    std::set<std::string> stems;
    for (const std::string& id : ids) {
        const std::string stem = store::view_of(ten_mark_scheme(), mixed_result(id)).file_stem;
        CHECK(stem.find_first_of("/ ") == std::string::npos);
        CHECK(stem.size() < 100);
        stems.insert(lower(stem));
    }
    CHECK(stems.size() == ids.size());
    CHECK(store::file_stem_of("Иван Ли").starts_with("Иван_Ли."));
}

}  // namespace grader::test
