#include <fmt/core.h>

#include "grader/kinds/source/questions.hpp"

namespace grader::check {

Finding ask_recursion(const Region& region, bool wanted) {
    Finding none = wanted
                       ? region.lacks("does not use recursion, in which a subprogram calls itself")
                       : Finding::yes();
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Subprogram& subprogram : file.outline.subprograms()) {
            if (!file.outline.is_recursive(subprogram)) {
                continue;
            }
            if (region.holds(file, &subprogram)) {
                return wanted
                           ? Finding::yes(file.evidence("", subprogram.name_node))
                           : wrong_line(file.evidence(region.title() + " should not use recursion.",
                                                      subprogram.name_node));
            }
            if (wanted && !region.only && !region.main_only) {
                none = absent(
                    file.evidence(fmt::format("`{}` is recursive, but your program never calls it.",
                                              subprogram.name),
                                  subprogram.name_node));
            }
        }
    }
    return none.evidence.source
               ? none
               : unless_unreadable(region.answer,
                                   region.answer.language().syntax()->table().defining_words, none);
}

Finding ask_recursive(const Region& region, const std::vector<SourceQuestion>& questions) {
    std::optional<Finding> nearest;
    for (const SourceFile& file : source_files(region.answer)) {
        for (const syntax::Subprogram& subprogram : file.outline.subprograms()) {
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
