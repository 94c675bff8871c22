#include "grader/check/code/files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::check {
namespace {

using syntax::Role;

/// Whether `user` loads a file, or names the class that it is named after.
bool uses_file(const SourceFile& user, const File& file, const languages::Language& language) {
    const std::string stem = languages::stem_of(file.path);
    const syntax::Tree& tree = user.outline.tree();
    const auto names_it = [&](const syntax::Node& node) {
        return std::ranges::count(node.find({Role::name, Role::type_name}), stem,
                                  &syntax::Node::text) > 0;
    };
    if (is_among(stem, language.loads(tree.text())) ||
        std::ranges::any_of(tree.root().find({Role::import}), names_it)) {
        return true;
    }
    return !tree.table().is_script && names_it(tree.root()) &&
           user.outline.subprogram(stem) == nullptr &&
           std::ranges::count(user.outline.subprograms(), stem, &syntax::Subprogram::owner) == 0;
}

std::vector<SourceFile> outline_files(const Answer& answer) {
    const languages::Language& language = answer.language();
    if (language.syntax() == nullptr) {
        return {};
    }
    std::vector<SourceFile> files;
    Strings seen;
    const auto add = [&](const File& file) {
        seen.push_back(file.path);
        syntax::Tree tree(*language.syntax(), file.content);
        const bool readable = !syntax::is_unwieldy(tree);
        if (readable) {
            files.push_back({file.path, syntax::Outline(std::move(tree))});
        }
        return readable;
    };
    add(answer.sources().main());
    for (std::size_t user = 0; user < files.size(); ++user) {
        for (const File& file : answer.sources().files) {
            const bool is_header =
                is_among(languages::extension_of(file.path), language.header_extensions());
            if (is_among(file.path, seen) ||
                !(is_header || languages::is_written_in(file, language))) {
                continue;
            }
            // Another program, or an earlier attempt, is no part of this one. A vast header is a
            // library's.
            const bool is_built_in = user == 0 && !language.syntax()->table().is_script &&
                                     !language.has_entry_point(file.content);
            if ((is_built_in || uses_file(files[user], file, language)) && !add(file) &&
                !is_header) {
                return {};
            }
        }
    }
    if (files.size() > 1) {
        std::vector<syntax::Outline*> outlines;
        outlines.reserve(files.size());
        for (SourceFile& file : files) {
            outlines.push_back(&file.outline);
        }
        syntax::Outline::link(outlines);
    }
    return files;
}

}  // namespace

Evidence SourceFile::evidence(std::string_view message, const syntax::Node& node) const {
    constexpr std::size_t longest = 300;
    Evidence made{shorten(message, 2 * longest)};
    if (node) {
        const std::string_view line = line_around(outline.tree().text(), node.begin());
        made.source = SourceLine{path, node.line(), shorten(line, longest)};
    }
    return made;
}

const std::vector<SourceFile>& source_files(const Answer& answer) {
    return answer.shared<std::vector<SourceFile>>("", [&] { return outline_files(answer); });
}

Finding in_every_file(Answer& answer, const std::function<Finding(Answer&)>& question) {
    constexpr std::size_t most_other_programs = 20;
    Finding finding = question(answer);
    if (!finding.is_no() || finding.faults.front().kind != Fault::Kind::absent) {
        return finding;
    }
    Strings searched;
    std::ranges::transform(source_files(answer), std::back_inserter(searched), &SourceFile::path);
    std::size_t tried = 0;
    for (const File& file : answer.sources().files) {
        if (!languages::is_written_in(file, answer.language()) || is_among(file.path, searched) ||
            ++tried > most_other_programs) {
            continue;
        }
        auto& other = answer.shared<Answer>(file.path, [&] {
            languages::Sources sources = answer.sources();
            sources.main_file = file.path;
            return Answer(answer.context(), answer.variant().with(std::move(sources)));
        });
        if (source_files(other).empty()) {
            continue;
        }
        if (Finding there = question(other); there.is_yes()) {
            there.evidence.message = fmt::format(
                "{} `{}` may have what is needed, but it is no part of `{}`, which was marked.",
                finding.evidence.message, file.path, answer.sources().main_file);
            return Finding::cannot_tell(std::move(there.evidence));
        }
        searched.push_back(file.path);
    }
    return Finding::no(answer.searched(searched), std::move(finding.evidence),
                       finding.faults.front());
}

Finding absent(Evidence evidence, const std::string& what) {
    return Finding::no(Proof::search({}, {}), std::move(evidence), Fault::absent(what));
}

}  // namespace grader::check
