#include "grader/check/source/questions.hpp"

namespace grader::check {

Finding ask_recursive(const Region& region,
                      const std::vector<std::function<Finding(const Region&)>>& questions) {
    std::optional<Finding> nearest;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const source::Subprogram& subprogram : file.outline.subprograms()) {
            if (!file.outline.is_recursive(subprogram) || !region.holds(file, &subprogram)) {
                continue;
            }
            Finding finding = Finding::yes(file.evidence("", subprogram.name_node));
            for (const auto& question : questions) {
                Finding answer = question({region.answer, {&file, &subprogram}});
                if (!answer.is_yes() && !finding.is_no()) {
                    finding = std::move(answer);
                }
            }
            if (finding.is_yes()) {
                return finding;
            }
            if (!nearest || finding.is_unsure()) {
                nearest = std::move(finding);
            }
        }
    }
    return nearest ? *nearest : ask_recursion(region, true);
}

}  // namespace grader::check
