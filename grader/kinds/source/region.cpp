#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/source/questions.hpp"

namespace grader::check {

bool Region::holds(const SourceFile& file, const syntax::Subprogram* inside) const {
    if (only) {
        return inside != nullptr &&
               (inside == only.subprogram || file.outline.reaches(only.subprogram, *inside));
    }
    if (!owner.empty()) {
        return inside != nullptr && inside->owner == owner && !inside->is_entry;
    }
    if (main_only) {
        return file.outline.is_main_program(inside) &&
               (&file == &source_files(answer).front() || (inside != nullptr && !inside->is_entry));
    }
    return inside == nullptr || file.outline.main_reaches(*inside);
}

bool Region::runs(const SourceFile& file, const syntax::Node& node) const {
    return holds(file, file.outline.enclosing(node)) && !syntax::is_switched_off(node);
}

std::string Region::title() const {
    if (only) {
        return fmt::format("`{}`", only.subprogram->name);
    }
    if (!owner.empty()) {
        return fmt::format("`{}`", owner);
    }
    return main_only ? "Your main program" : "Your program";
}

Finding Region::lacks(const std::string& what) const {
    const std::string message = fmt::format("{} {}.", title(), what);
    return absent(only ? only.file->evidence(message, only.subprogram->name_node)
                       : Evidence{message});
}

Finding unless_unreadable(Answer& answer, const Strings& words, Finding no) {
    for (const SourceFile& file : source_files(answer)) {
        for (const syntax::Node& broken : file.outline.tree().root().find({syntax::Role::error})) {
            for (const syntax::Node& part : broken.all_children()) {
                const auto is_it = [&](const std::string& word) {
                    return syntax::same_name(part.text(), word);
                };
                if (!part.is_comment() && !syntax::is_string(part) &&
                    std::ranges::any_of(words, is_it)) {
                    return Finding::cannot_tell(
                               file.evidence("A syntax error makes this part hard to read.", part))
                        .named("unreadable");
                }
            }
        }
    }
    return no;
}

}  // namespace grader::check
