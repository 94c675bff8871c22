#include "grader/program/mend/mend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

using program::Variant;

constexpr std::size_t longest_shown_line = 300;

syntax::Outline outline_of(const Variant& variant, const std::string& path) {
    return syntax::Outline({variant.language().repairs()->syntax(), variant.text(path)});
}

std::string line_of(const std::string& text, int number) {
    return split(text, '\n').at(static_cast<std::size_t>(number) - 1);
}

void note(const File& given, const std::string& mended, const Fix& fix, std::vector<Mend>& mends) {
    const int line = fix.place.line();
    if (std::ranges::none_of(mends, [&](const Mend& mend) {
            return mend.file == given.path && mend.line == line &&
                   mend.kind == fix.slip.kind.name();
        })) {
        mends.push_back({fix.slip.kind.name(), given.path, line, line_of(given.content, line),
                         fix.shown ? line_of(mended, line) : "", fix.slip.explanation});
    }
}

std::string with_meaning_mended(const File& file, const Mended& mended, const std::string& left_out,
                                std::vector<Mend>& mends) {
    const Repairs& repairs = *mended.copy.language().repairs();
    syntax::Tree tree(repairs.syntax(), file.content);
    if (syntax::is_unwieldy(tree)) {
        return file.content;
    }
    syntax::Outline outline(std::move(tree));
    for (const Finder find : repairs.finders()) {
        Fixes fixes = find({repairs, outline, mended.watched_names});
        std::erase_if(fixes, [&](const Fix& fix) {
            return fix.slip.kind.name() == left_out || fix.place.parent().has_error();
        });
        if (fixes.empty()) {
            continue;
        }
        Edits edits;
        for (const Fix& fix : fixes) {
            std::ranges::copy(fix.edits, std::back_inserter(edits));
        }
        const std::string text = syntax::apply_edits(outline.tree().text(), std::move(edits));
        for (const Fix& fix : fixes) {
            note(file, text, fix, mends);
        }
        outline = syntax::Outline({repairs.syntax(), text});
    }
    return outline.tree().text();
}

Variant with_meaning_mended(const Mended& mended, const std::string& left_out,
                            std::vector<Mend>& mends) {
    languages::Sources sources = mended.first_built.sources();
    for (File& file : sources.files) {
        if (file.content.size() <= largest_mended_file &&
            (file.path == sources.main_file ||
             languages::is_written_in(file, mended.copy.language()))) {
            file.content = with_meaning_mended(file, mended, left_out, mends);
        }
    }
    return mended.first_built.with(std::move(sources));
}

void describe(Mend& mend, const syntax::Outline& outline) {
    const auto starts_there = [&](const syntax::Node& node) { return node.line() == mend.line; };
    mend.header = mend.syntax && std::ranges::any_of(outline.subprograms(), starts_there,
                                                     &syntax::Subprogram::name_node);
    mend.branch =
        !mend.syntax && mend.kind != SlipKind("local_copy").name() &&
        std::ranges::any_of(outline.tree().root().find({syntax::Role::if_statement}), starts_there);
    mend.before = shorten(mend.before, longest_shown_line);
    mend.after = shorten(mend.after, longest_shown_line);
    mend.explanation = shorten(mend.explanation, 2 * longest_shown_line);
}

template <typename Choose>
Variant with_lines_knocked_out(const Variant& variant, const std::vector<Mend>& mends,
                               Choose is_chosen) {
    languages::Sources sources = variant.sources();
    for (File& file : sources.files) {
        Edits edits;
        for (const Mend& mend : mends) {
            if (mend.file == file.path && is_chosen(mend)) {
                std::ranges::move(variant.language().repairs()->knock_out(
                                      outline_of(variant, file.path), mend.line),
                                  std::back_inserter(edits));
            }
        }
        file.content = syntax::apply_edits(file.content, std::move(edits));
    }
    return variant.with(std::move(sources));
}

}  // namespace

Mended mend(const Variant& answer, const Strings& watched_names) {
    Mended mended{answer, answer, watched_names};
    if (answer.language().repairs() == nullptr || !mend_syntax(mended)) {
        return {answer, answer};
    }
    mended.first_built = mended.copy;
    if (mended.copy.builds()) {
        std::vector<Mend> mends;
        if (const Variant meant = with_meaning_mended(mended, "", mends); meant.builds()) {
            mended.copy = meant;
            std::ranges::move(mends, std::back_inserter(mended.mends));
        }
    }
    std::ranges::stable_sort(mended.mends, {},
                             [](const Mend& one) { return std::tie(one.file, one.line); });
    for (const File& file : answer.sources().files) {
        if (std::ranges::count(mended.mends, file.path, &Mend::file) > 0) {
            const syntax::Outline outline = outline_of(mended.first_built, file.path);
            for (Mend& one : mended.mends) {
                if (one.file == file.path) {
                    describe(one, outline);
                }
            }
        }
    }
    return mended;
}

Strings Mended::kinds() const {
    Strings all;
    for (const Mend& mend : mends) {
        if (std::ranges::count(all, mend.kind) == 0) {
            all.push_back(mend.kind);
        }
    }
    return all;
}

int Mended::faulty_lines() const {
    // Only some compilers refuse `x == 1;`, so it counts once however often it is made.
    const auto idle = std::ranges::count_if(mends, [](const Mend& mend) {
        return mend.syntax && mend.kind == comparison_for_assignment().kind.name();
    });
    return static_cast<int>(std::ranges::count(mends, true, &Mend::syntax) -
                            std::max<std::ptrdiff_t>(idle - 1, 0));
}

std::string Mended::told(const std::string& kind) const {
    const Mend& first = *std::ranges::find(mends, kind, &Mend::kind);
    const auto repeats = static_cast<double>(std::ranges::count(mends, kind, &Mend::kind) - 1);
    return fmt::format(
        "Line {}: {}{}{}", first.line, first.explanation,
        first.after.empty() ? "" : fmt::format(" It was marked as `{}`.", trim(first.after)),
        repeats > 0 ? fmt::format(" The same slip is on {}.", counted(repeats, "more line")) : "");
}

Variant Mended::without(const std::string& kind) const {
    std::vector<Mend> others;
    const bool compiled = std::ranges::any_of(
        mends, [&](const Mend& mend) { return mend.kind == kind && !mend.syntax; });
    return with_lines_knocked_out(
        compiled ? with_meaning_mended(*this, kind, others) : copy, mends,
        [&](const Mend& mend) { return mend.kind == kind && mend.syntax && !mend.header; });
}

std::vector<Variant> Mended::knock_outs(const std::string& kind) const {
    constexpr int farthest = 12;
    constexpr std::size_t most_neighbours = 4;
    const Mend& first = *std::ranges::find(mends, kind, &Mend::kind);
    if (first.branch) {
        // Put back, a wrong test would spoil the branches after it too.
        return {with_lines_knocked_out(copy, mends,
                                       [&](const Mend& mend) { return mend.kind == kind; })};
    }
    std::vector<Variant> all{without(kind)};
    const syntax::Outline outline = outline_of(copy, first.file);
    for (int distance = 1; first.syntax && distance <= farthest; ++distance) {
        for (const int line : {first.line + distance, first.line - distance}) {
            Variant neighbour =
                copy.with_edits(first.file, copy.language().repairs()->knock_out(outline, line));
            if (all.size() <= most_neighbours &&
                neighbour.text(first.file) != copy.text(first.file)) {
                all.push_back(std::move(neighbour));
            }
        }
    }
    return all;
}

Variant Mended::spoiled(const Mend& slip) const {
    using syntax::Role;
    const syntax::Outline outline = outline_of(copy, slip.file);
    Edits edits;
    for (const syntax::Node& node :
         outline.tree().root().find({Role::assignment, Role::declarator, Role::return_statement})) {
        const syntax::Node value =
            node.is(Role::return_statement) ? node.child(0) : node.part(syntax::Part::value);
        const syntax::Node bare = syntax::unbracketed(value);
        if (node.line() == slip.line && value.find({Role::quoted}).empty() &&
            !outline.does(syntax::Effect::reads_input, value) &&
            (bare.is(Role::number) || (bare.is(Role::operation) && !is_comparison(bare)))) {
            edits.push_back(inserting(value.begin(), "("));
            edits.push_back(inserting(value.end(), ") * 2 + 1"));
        }
    }
    for (const syntax::Node& branch : outline.tree().root().find({Role::if_statement})) {
        if (branch.line() == slip.line) {
            edits.push_back(
                replacing(syntax::unbracketed(branch.part(syntax::Part::condition)), "(1 == 1)"));
        }
    }
    return copy.with_edits(slip.file, std::move(edits));
}

}  // namespace grader::mend
