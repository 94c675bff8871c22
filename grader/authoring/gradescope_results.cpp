#include <nlohmann/json.hpp>

#include "grader/authoring/gradescope.hpp"
#include "grader/report/text/explanation.hpp"

namespace grader::authoring {
namespace {

nlohmann::json test_of(const store::StudentView& student, const store::CriterionView& criterion) {
    Strings lines;
    if (criterion.verdict == Verdict::review) {
        lines.emplace_back("This is not marked yet: your teacher will look at it.");
    }
    const report::Explanation explanation = report::explain(student, criterion);
    if (!explanation.same_cause_as.empty()) {
        lines.push_back("Same cause as: " + explanation.same_cause_as);
    }
    lines.push_back(explanation.evidence.message);
    lines.push_back(explanation.evidence.report);
    lines.push_back(explanation.hint.empty() ? "" : "Hint: " + explanation.hint);
    std::erase(lines, "");
    return {
        {"name", criterion.title + (criterion.verdict == Verdict::review ? " (for review)" : "")},
        {"score", criterion.earned},
        {"max_score", criterion.max},
        {"output", join(lines, "\n")},
        {"visibility", criterion.hidden ? "after_published" : "visible"}};
}

}  // namespace

std::string gradescope_results(const store::StudentView& student) {
    nlohmann::json tests = nlohmann::json::array();
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            tests.push_back(test_of(student, criterion));
        }
    }
    const nlohmann::json results{
        {"score", student.total.value_or(0)},
        {"output", student.total ? join(student.notes, "\n") : "Nothing was handed in."},
        {"tests", tests}};
    return results.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace grader::authoring
