#include "grader/kinds/scenario/cuts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::check::scenario {
namespace {

std::string sign_of_cut(std::size_t index) {
    return fmt::format("left out by the grader ({})", index);
}

/// The top level's statements between two classes, if the line is among them.
std::optional<syntax::Edit> statements_around(const syntax::Node& root, int line) {
    std::optional<syntax::Edit> run;
    bool holds_line = false;
    for (const syntax::Node& node : root.children()) {
        if (!node.is(syntax::Role::import) && node.find({syntax::Role::class_definition}).empty()) {
            run = {run ? run->begin : node.begin(), node.end()};
            holds_line = holds_line || (node.line() <= line && line <= node.last_line());
        } else if (!holds_line) {
            run.reset();
        } else {
            break;
        }
    }
    return holds_line ? run : std::nullopt;
}

}  // namespace

bool Cut::is_missed_by(const SourceLine& line) const {
    const auto definitions = file->outline.tree().root().find(
        {syntax::Role::class_definition, syntax::Role::subprogram});
    return !is_body() && std::ranges::any_of(definitions, [&](const syntax::Node& node) {
        const std::string_view name = syntax::declared_name(node.part(syntax::Part::name)).text();
        return edit.begin <= node.begin() && node.end() <= edit.end && !name.empty() &&
               contains(line.text, name);
    });
}

std::optional<Cut> next_cut(const SourceFile& file, int line, const Cuts& earlier,
                            const languages::ObjectTraits& traits) {
    const syntax::Tree& tree = file.outline.tree();
    const auto holds_line = [&](const syntax::Node& node) {
        return node.line() <= line && line <= node.last_line();
    };
    std::vector<syntax::Edit> edits;
    for (const syntax::Subprogram& one : file.outline.subprograms()) {
        if (one.parent != nullptr || !(line == 0 ? one.is_entry : holds_line(one.node))) {
            continue;
        }
        if (one.body.text().starts_with('{')) {
            edits.push_back(
                {one.body.begin(), one.body.end(),
                 "{" + fmt::format(fmt::runtime(traits.throwing), sign_of_cut(earlier.size())) +
                     "}"});
        }
        if (line != 0) {
            edits.push_back({one.begin, one.end});
        }
    }
    for (const syntax::Node& type : tree.root().find({syntax::Role::class_definition})) {
        if (holds_line(type)) {
            edits.push_back({type.begin(), type.end()});
        }
    }
    if (const auto run = statements_around(tree.root(), line)) {
        edits.push_back(*run);
    }
    if (holds_line(tree.root())) {
        edits.push_back({0, tree.text().size()});
    }
    std::erase_if(edits, [&](const syntax::Edit& edit) {
        return std::ranges::any_of(earlier, [&](const Cut& cut) {
            return cut.file == &file && cut.edit.begin <= edit.begin && edit.end <= cut.edit.end;
        });
    });
    if (edits.empty()) {
        return std::nullopt;
    }
    syntax::Edit edit = *std::ranges::min_element(
        edits, {}, [](const syntax::Edit& one) { return one.end - one.begin; });
    edit.text.append(static_cast<std::size_t>(std::ranges::count(
                         tree.text().substr(edit.begin, edit.end - edit.begin), '\n')),
                     '\n');
    return Cut{&file, edit};
}

languages::Sources with_cuts(languages::Sources sources, const Cuts& cuts) {
    for (File& file : sources.files) {
        std::vector<syntax::Edit> edits;
        for (const Cut& cut : cuts) {
            if (cut.file->path == file.path) {
                std::erase_if(edits, [&](const syntax::Edit& inner) {
                    return cut.edit.begin <= inner.begin && inner.end <= cut.edit.end;
                });
                edits.push_back(cut.edit);
            }
        }
        file.content = syntax::apply_edits(file.content, std::move(edits));
    }
    return sources;
}

const Cut* cut_behind(std::string_view report, const Cuts& cuts) {
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        if (contains(report, sign_of_cut(index))) {
            return &cuts[index];
        }
    }
    return nullptr;
}

}  // namespace grader::check::scenario
