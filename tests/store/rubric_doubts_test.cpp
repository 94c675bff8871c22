#include "grader/store/rubric_doubts.hpp"

#include "tests/store/sample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

/// A student for each row, and a criterion, from `a`, for each of its signs: `+` is earned, `-`
/// lost, `=` lost for the fault of `a`, and `?` in review for an unknown wording.
store::Record class_of_rows(const Workspace& workspace, const Strings& rows) {
    Scheme scheme{.id = "r", .version = "v1", .sections = {{"s", "S"}}};
    for (std::size_t at = 0; at < rows.front().size(); ++at, ++scheme.total) {
        scheme.sections[0].criteria.push_back(
            {std::string(1, static_cast<char>('a' + at)), "T", 1});
    }
    store::Record record(workspace.path("out"), scheme);
    for (std::size_t student = 0; student < rows.size(); ++student) {
        store::MarkedWork work = mixed_work("s" + std::to_string(student));
        std::vector<CriterionResult>& results = work.entry.result.criteria;
        results.clear();
        for (const char sign : rows[student]) {
            CriterionResult result{scheme.sections[0].criteria[results.size()].id, Verdict::lost};
            if (sign == '+') {
                result.verdict = Verdict::earned;
                result.earned = 1;
            } else if (sign == '?') {
                result.verdict = Verdict::review;
                result.evidence.unknowns = {
                    {Unknown::Kind::wording, student == 0 ? "Up, up!" : "up up", "too_low"}};
            }
            result.same_fault_as = sign == '=' ? "a" : "";
            results.push_back(result);
        }
        record.save({work});
    }
    return record;
}

std::string doubts_in_words(const store::Record& record) {
    Strings texts;
    for (const store::RubricDoubt& doubt : store::doubt_the_rubric(record).doubts) {
        texts.push_back(doubt.text);
    }
    return join(texts, "; ");
}

}  // namespace

TEST_CASE("A class gives cause to doubt its rubric, or does not", "[rubric-doubts]") {
    const auto [rows, doubts] = GENERATE(table<std::string, std::string>({
        {"-=++ -=++ -=++ -=++ ++++", "4 of 5 answers lost a (“T”)"},
        {"-+++ -+++ -+++ -+++", ""},
        {"++++ ++++ ---- ---- ---- ---- ---- ---- ---- ----", ""},
        {"-+++ -+++ -+++ ++-- +-+- +--+ ++--", "3 of the 3 best answers lost a (“T”)"},
        {"++++ ++++ -+++ -+-- --+- ---+ -++-", ""},
        {"?+ ?+ ?? ++", "3 answers say “Up, up!”, which the rubric does not know"},
        {"?+ ?? ++ ++", ""},
    }));
    CAPTURE(rows);
    const Workspace workspace;
    CHECK(doubts_in_words(class_of_rows(workspace, split(rows, ' '))) == doubts);
}

TEST_CASE("What the teacher has decided gives no cause for doubt", "[rubric-doubts]") {
    const Workspace workspace;
    store::Record record = class_of_rows(workspace, Strings(5, "-?+"));
    CHECK(store::doubt_the_rubric(record).doubts.size() == 2);
    for (const std::string id : {"s0", "s1", "s2"}) {
        record.decide({{id, "a", 0}, {id, "b", 1}});
    }
    CHECK(doubts_in_words(record).empty());
}

}  // namespace grader::test
