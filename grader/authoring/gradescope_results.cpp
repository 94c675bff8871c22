#include <nlohmann/json.hpp>

#include "grader/authoring/gradescope.hpp"

namespace grader::authoring {
namespace {

nlohmann::json test_of(const store::CriterionView& criterion) {
    Strings lines;
    if (criterion.verdict == Verdict::review) {
        lines.emplace_back("This is not marked yet: your teacher will look at it.");
    }
    if (criterion.verdict != Verdict::earned && !criterion.hidden) {
        lines.push_back(criterion.evidence.message);
        lines.push_back(criterion.evidence.report);
        const bool hinted = criterion.verdict == Verdict::lost && !criterion.hint.empty();
        lines.push_back(hinted ? "Hint: " + criterion.hint : "");
    }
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
            tests.push_back(test_of(criterion));
        }
    }
    const nlohmann::json results{
        {"score", student.total.value_or(0)},
        {"output", student.total ? join(student.notes, "\n") : "Nothing was handed in."},
        {"tests", tests}};
    return results.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace grader::authoring
