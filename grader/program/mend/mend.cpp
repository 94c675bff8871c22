#include "grader/program/mend/mend.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/registry.hpp"
#include "grader/program/mend/knock_out.hpp"
#include "grader/program/mend/meaning/repair.hpp"
#include "grader/program/mend/syntax/search.hpp"

namespace grader::mend {
namespace {

using languages::Build;
using languages::Sources;

constexpr std::size_t longest_shown_line = 300;

syntax::Tree tree_of(const std::string& language, const std::string& text) {
    return {syntax::grammar_of(language).value_or(syntax::Grammar::cpp), text};
}

syntax::Outline outline_of(const std::string& language, const std::string& text) {
    return syntax::Outline(tree_of(language, text));
}

bool is_code(const Mended::Origin& origin, const File& file) {
    const languages::Language* language = languages::find_language(origin.language);
    return file.content.size() <= largest_mended_file &&
           (file.path == origin.built.main_file || languages::is_written_in(file, *language));
}

std::string line_of(const std::string& text, int number) {
    return split(text, '\n').at(static_cast<std::size_t>(number) - 1);
}

void note(const File& file, const std::string& mended, const Repair& repair,
          std::vector<Mend>& mends) {
    const int line = repair.place.line();
    if (std::ranges::none_of(mends, [&](const Mend& mend) {
            return mend.file == file.path && mend.line == line &&
                   mend.kind == repair.slip.kind.name();
        })) {
        mends.push_back({repair.slip.kind.name(), file.path, line, line_of(file.content, line),
                         repair.shown ? line_of(mended, line) : "", repair.slip.explanation});
    }
}

/// Each search sees what the ones before it mended: `x == 1` becomes an assignment to a local copy.
void mend_meaning_in(File& file, const Mended::Origin& origin, const std::string& left_out,
                     std::vector<Mend>& mends) {
    const File given = file;
    syntax::Tree tree = tree_of(origin.language, file.content);
    if (syntax::is_unwieldy(tree)) {
        return;
    }
    syntax::Outline outline(std::move(tree));
    for (const auto& search :
         {names_in_wrong_case, methods_never_called, idle_comparisons, assignments_in_conditions,
          bare_alternatives, stray_semicolons, strings_compared_by_address, local_copies,
          calls_above_definitions, missing_imports}) {
        Repairs repairs = search({outline, origin.watched_names});
        std::erase_if(repairs, [&](const Repair& repair) {
            return repair.slip.kind.name() == left_out || repair.place.parent().has_error();
        });
        if (repairs.empty()) {
            continue;
        }
        std::vector<syntax::Edit> edits;
        for (const Repair& repair : repairs) {
            std::ranges::copy(repair.edits, std::back_inserter(edits));
        }
        file.content = syntax::apply_edits(file.content, std::move(edits));
        for (const Repair& repair : repairs) {
            note(given, file.content, repair, mends);
        }
        outline = outline_of(origin.language, file.content);
    }
}

Sources with_meaning_mended(const Mended::Origin& origin, const std::string& left_out,
                            std::vector<Mend>& mends) {
    Sources sources = origin.built;
    for (File& file : sources.files) {
        if (is_code(origin, file)) {
            mend_meaning_in(file, origin, left_out, mends);
        }
    }
    return sources;
}

/// Java and C# refuse `x == 1;`, which elsewhere is one slip however often it is made.
int faulty_lines(const std::vector<Mend>& mends) {
    const auto repeats =
        std::ranges::count(mends, comparison_for_assignment().kind.name(), &Mend::kind);
    return static_cast<int>(std::ssize(mends) - std::max<std::ptrdiff_t>(repeats - 1, 0));
}

void finish(Mended& mended) {
    std::ranges::stable_sort(mended.mends, {},
                             [](const Mend& mend) { return std::tie(mend.file, mend.line); });
    for (const File& file : mended.origin.built.files) {
        if (std::ranges::count(mended.mends, file.path, &Mend::file) == 0) {
            continue;
        }
        const syntax::Outline outline = outline_of(mended.origin.language, file.content);
        for (Mend& mend : mended.mends) {
            if (mend.file != file.path) {
                continue;
            }
            for (const syntax::Subprogram& subprogram : outline.subprograms()) {
                if (subprogram.node.line() <= mend.line &&
                    mend.line <= subprogram.node.last_line()) {
                    mend.inside = subprogram.name;
                    mend.header = mend.syntax && mend.line == subprogram.name_node.line();
                }
            }
            mend.before = shorten(mend.before, longest_shown_line);
            mend.after = shorten(mend.after, longest_shown_line);
            mend.explanation = shorten(mend.explanation, 2 * longest_shown_line);
        }
    }
}

}  // namespace

Mended mend(sandbox::Sandbox& sandbox, const languages::Language& language, const Sources& sources,
            const languages::BuildOptions& options, const Strings& watched_names,
            std::optional<Build> built) {
    const Builder builder = [&](const Sources& tried) {
        return language.build(sandbox, tried, options);
    };
    Mended result{.sources = sources, .build = built ? std::move(*built) : builder(sources)};
    const std::optional<syntax::Grammar> grammar = syntax::grammar_of(language.name());
    if (result.build.outcome == Build::Outcome::faulty) {
        std::optional<Mended> mended =
            grammar ? mend_syntax(builder, *grammar, result) : std::nullopt;
        if (!mended) {
            result.outcome = Mended::Outcome::beyond;
            return result;
        }
        result = std::move(*mended);
    }
    const bool too_many = faulty_lines(result.mends) > most_faulty_lines;
    result.origin = {language.name(), result.sources, watched_names};
    if (grammar && result.build.outcome == Build::Outcome::ready) {
        std::vector<Mend> mends;
        Sources meant = with_meaning_mended(result.origin, "", mends);
        std::optional<Build> build = mends.empty() ? std::nullopt : std::optional(builder(meant));
        if (build && build->outcome == Build::Outcome::ready) {
            result.sources = std::move(meant);
            result.build = std::move(*build);
            std::ranges::move(mends, std::back_inserter(result.mends));
        }
    }
    if (!result.mends.empty()) {
        result.outcome = too_many ? Mended::Outcome::too_many : Mended::Outcome::mended;
        finish(result);
    }
    return result;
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

Sources Mended::without(const std::string& kind) const {
    std::vector<Mend> others;
    const bool compiled = std::ranges::any_of(
        mends, [&](const Mend& mend) { return mend.kind == kind && !mend.syntax; });
    Sources result = compiled ? with_meaning_mended(origin, kind, others) : sources;
    for (File& file : result.files) {
        std::optional<syntax::Outline> outline;
        std::vector<syntax::Edit> edits;
        for (const Mend& mend : mends) {
            if (mend.kind == kind && mend.syntax && mend.file == file.path && !mend.header) {
                if (!outline) {
                    outline = outline_of(origin.language, file.content);
                }
                std::ranges::move(knock_out(*outline, mend.line), std::back_inserter(edits));
            }
        }
        file.content = syntax::apply_edits(file.content, std::move(edits));
    }
    return result;
}

std::vector<Sources> Mended::without_neighbours(const std::string& kind, std::size_t most) const {
    constexpr int farthest = 12;
    const auto first = std::ranges::find(mends, kind, &Mend::kind);
    if (first == mends.end()) {
        return {};
    }
    const auto file = std::ranges::find(sources.files, first->file, &File::path);
    const syntax::Outline outline = outline_of(origin.language, file->content);
    std::vector<Sources> all;
    for (int distance = 1; distance <= farthest; ++distance) {
        for (const int line : {first->line + distance, first->line - distance}) {
            Sources tried = sources;
            std::string& text =
                tried.files[static_cast<std::size_t>(file - sources.files.begin())].content;
            text = syntax::apply_edits(text, knock_out(outline, line));
            if (all.size() < most && text != file->content) {
                all.push_back(std::move(tried));
            }
        }
    }
    return all;
}

}  // namespace grader::mend
