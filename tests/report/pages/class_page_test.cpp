#include "grader/report/pages/class_facts.hpp"
#include "grader/report/pages/histogram.hpp"
#include "grader/report/pages/pages.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

const Scheme pair_scheme{
    .id = "pair",
    .total = 2,
    .sections = {{"all", "All", {{"first", "First", 1}, {"second", "Second", 1}}}}};

/// An empty message earns the mark, and "echo" repeats the fault of the first criterion.
store::MarkedWork work_that_loses(const std::string& id, const std::string& first,
                                  const std::string& second) {
    const auto result = [](const std::string& criterion, const std::string& message) {
        return CriterionResult{criterion,
                               message.empty() ? Verdict::earned : Verdict::lost,
                               0,
                               {.message = message},
                               message == "echo" ? "first" : ""};
    };
    return {{.result = {.id = id, .criteria = {result("first", first), result("second", second)}}},
            Files()};
}

}  // namespace

TEST_CASE("what to reteach counts a fault once, and shows a typical case", "[class-page]") {
    const Workspace work;
    store::Record record(work.path("out"), pair_scheme);
    record.save({work_that_loses("a", "odd", ""), work_that_loses("b", "usual", "echo"),
                 work_that_loses("c", "usual", ""), work_that_loses("d", "", "own"),
                 work_that_loses("e", "usual", "")});
    record.decide({{"e", "first", 1}});
    const report::ClassFacts facts = report::gather_facts(record);
    REQUIRE(facts.mistakes.size() == 2);
    CHECK(facts.mistakes[0].students == std::vector<std::size_t>{0, 1, 2});
    CHECK(facts.students[facts.mistakes[0].example].id == "c");
    CHECK(facts.mistakes[1].students == std::vector<std::size_t>{3});
}

TEST_CASE("a class with no marks has a page, and no zeros in its figures", "[class-page]") {
    const Workspace work;
    store::Record record(work.path("out"), pair_scheme);
    record.save(
        {{{.result = {.id = "a", .status = Status::missing}}, Files()},
         {{.result = {.id = "b", .status = Status::error, .error = "No compiler."}}, Files()}});
    CHECK_THAT(report::class_page(record), Has("Nothing from 1 student") && Has("No compiler.") &&
                                               Has("<b>–</b> of 2") && !Has("1 student on 0"));
}

TEST_CASE("figures are of final marks, and leave out those that are pending", "[class-page]") {
    const Workspace work;
    store::Record record(work.path("out"), pair_scheme);
    const auto waiting = [](const std::string& id) {
        return store::MarkedWork{{.result = {.id = id, .criteria = {{"first"}, {"second"}}}},
                                 Files()};
    };
    record.save({waiting("half"), waiting("none")});
    CHECK(report::gather_facts(record).final_marks.empty());
    record.decide({{"half", "first", 1}});
    CHECK(report::gather_facts(record).final_marks == std::vector<double>{1});
    CHECK(report::gather_facts(record).provisional);

    record.save({work_that_loses("late", "", ""), work_that_loses("wrong", "odd", "own")});
    record.set_rules(
        {.deadline = 100, .late_penalty = {{.amount = {0.5}}}, .times = {{"late", 200}}});
    CHECK(report::gather_facts(record).final_marks == std::vector<double>{0, 1.5});
    CHECK_THAT(report::class_page(record),
               Has("<b>1.5</b>") && Has("<b>0.75</b> of 2") && Has(R"(<rect width="33%")"));
}

TEST_CASE("a large total is drawn in round steps, and full marks have a bar", "[class-page]") {
    CHECK_THAT(report::draw_histogram({.total = 100}, {0, 4.5, 5, 100}),
               Has("Totals: 2 students from 0, 1 student from 5, 1 student from 100"));
}

}  // namespace grader::test
