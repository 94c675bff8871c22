#include "grader/program/mend/uncalled.hpp"

#include <algorithm>

#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using syntax::Subprogram;

const Subprogram* only_way_in(const syntax::Outline& outline) {
    std::vector<const Subprogram*> ways;
    for (const Subprogram& one : outline.subprograms()) {
        const auto leads_to_it = [&](const Subprogram& other) {
            return outline.reaches(&other, one) && !outline.reaches(&one, other);
        };
        if (!outline.does(syntax::Effect::reads_input, one)) {
            continue;
        }
        if (outline.main_reaches(one)) {
            return nullptr;
        }
        if (one.owner.empty() && one.parent == nullptr &&
            std::ranges::all_of(one.parameters, &syntax::Parameter::optional) &&
            std::ranges::none_of(outline.subprograms(), leads_to_it)) {
            ways.push_back(&one);
        }
    }
    const bool asks_at_top_level =
        std::ranges::any_of(outline.places(syntax::Effect::reads_input),
                            [&](const auto& place) { return outline.enclosing(place) == nullptr; });
    return ways.size() == 1 && !asks_at_top_level ? ways.front() : nullptr;
}

}  // namespace

void call_the_uncalled(Mended& mended) {
    const Repairs* repairs = mended.copy.language().repairs();
    languages::Sources sources = mended.copy.sources();
    const auto file = std::ranges::find(sources.files, sources.main_file, &File::path);
    if (repairs == nullptr || file == sources.files.end() ||
        file->content.size() > largest_mended_file) {
        return;
    }
    syntax::Tree tree(repairs->syntax(), file->content);
    if (!tree.table().is_script || tree.root().has_error() || syntax::is_unwieldy(tree)) {
        return;
    }
    const syntax::Outline outline(std::move(tree));
    const Subprogram* way_in = only_way_in(outline);
    if (way_in == nullptr) {
        return;
    }
    const int line = way_in->name_node.line();
    mended.mends.push_back(
        {.kind = SlipKind("never_called").name(),
         .file = file->path,
         .line = line,
         .before = lines_of(file->content).at(static_cast<std::size_t>(line - 1)),
         .explanation = "`" + way_in->name + "` is never called, so it never runs. Add `" +
                        way_in->name + "()` at the end of your program."});
    file->content += "\n" + way_in->name + "()\n";
    mended.copy = mended.copy.with(std::move(sources));
}

}  // namespace grader::mend
