#include "grader/program/repair/change.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "grader/program/repair/edits/site.hpp"
#include "grader/program/repair/likeness.hpp"
#include "grader/syntax/names.hpp"

namespace grader::repair {
namespace {

/// The subprograms that a text shows being called, and all that they use.
std::set<const syntax::Subprogram*> named_in(const std::string& told,
                                             const syntax::Outline& outline) {
    const std::vector<std::string_view> pieces = pieces_of(told);
    std::set<const syntax::Subprogram*> named;
    for (std::size_t index = 1; index < pieces.size(); ++index) {
        for (const syntax::Subprogram& one : outline.subprograms()) {
            if (pieces[index] == "(" &&
                syntax::same_name(one.is_constructor ? one.owner : one.name, pieces[index - 1])) {
                named.insert(&one);
                std::ranges::copy(outline.reached_from(&one), std::inserter(named, named.end()));
            }
        }
    }
    return named;
}

/// None if a check may call them itself.
std::set<const syntax::Subprogram*> never_called(const syntax::Outline& outline,
                                                 const Clues& clues) {
    std::set<const syntax::Subprogram*> unused;
    for (const syntax::Subprogram& one : outline.subprograms()) {
        if (clues.runs_main && !one.is_entry && !outline.main_reaches(one)) {
            unused.insert(&one);
        }
    }
    return unused;
}

/// Puts first what makes a line more like a right answer's, and drops repeats.
void rank(Changes& changes, const syntax::Outline& outline, const Clues& clues) {
    const std::string& text = outline.tree().text();
    const std::set<const syntax::Subprogram*> suspects = named_in(clues.told, outline);
    const std::set<const syntax::Subprogram*> unused = never_called(outline, clues);
    Likeness likeness;
    for (const syntax::Outline* model : clues.models) {
        likeness.learn(model->tree().text());
    }
    std::unordered_set<std::string> seen;
    std::ranges::stable_sort(changes, {}, &Change::rarity);
    Changes kept;
    for (Change& change : changes) {
        const auto [before, after] = lines_changed(text, change.edits);
        const std::size_t place = std::ranges::min(change.edits, {}, &syntax::Edit::begin).begin;
        if (before != after &&
            seen.insert(std::to_string(line_start(text, place)) + before + after).second) {
            const double gain = likeness.of(after) - likeness.of(before);
            // What is borrowed is like the reference whether or not it helps.
            change.rarity -= change.is_borrowed ? gain / 2 : 2 * gain;
            change.rarity -= change.line == clues.crash_line ? 0.5 : 0;
            const syntax::Subprogram* inside = outline.enclosing(place);
            change.rarity += suspects.empty() || suspects.contains(inside) ? 0 : 0.7;
            change.rarity += unused.contains(inside) ? 1.5 : 0;
            change.is_in_stub = inside != nullptr && inside->is_stub;
            kept.push_back(std::move(change));
        }
    }
    std::ranges::stable_sort(kept, {}, &Change::rarity);
    changes = std::move(kept);
}

}  // namespace

Edits edits_to(const std::string& path, const Changes& changes) {
    Edits edits;
    for (const Change& change : changes) {
        if (change.file == path) {
            std::ranges::copy(change.edits, std::back_inserter(edits));
        }
    }
    return edits;
}

bool lends_a_line(const Change& change) {
    return change.is_borrowed && change.flaw.lesson == flaws::missing.lesson;
}

bool is_new_work(const Change& change, const std::string& text) {
    const auto [before, after] = lines_changed(text, change.edits);
    const std::vector<std::string_view> had = pieces_of(before);
    std::set<std::string_view> added;
    for (const std::string_view piece : pieces_of(after)) {
        if (!contains("()[]{},;:.'\"", piece) && std::ranges::count(had, piece) == 0) {
            added.insert(piece);
        }
    }
    return change.is_in_stub || change.flaw.lesson == flaws::special_case.lesson ||
           lends_a_line(change) || added.size() > (change.is_borrowed ? 1U : 3U);
}

std::pair<std::string, std::string> lines_changed(const std::string& text, Edits edits) {
    const std::size_t first = std::ranges::min(edits, {}, &syntax::Edit::begin).begin;
    const std::size_t last = std::ranges::max(edits, {}, &syntax::Edit::end).end;
    const std::size_t begin = line_start(text, first);
    const std::string before = text.substr(begin, text.find('\n', last) - begin);
    for (syntax::Edit& edit : edits) {
        edit.begin -= begin;
        edit.end -= begin;
    }
    return {before, syntax::apply_edits(before, std::move(edits))};
}

Changes changes_in(const languages::Language& language, const std::string& path,
                   const syntax::Outline& outline, const Clues& clues) {
    Site site(language, path, outline, clues);
    for (const auto propose :
         {change_slips, change_signs, change_values, change_constants, change_names, change_parts,
          change_places, change_endings, add_calls, change_texts, borrow_code}) {
        propose(site);
    }
    Changes changes = site.take();
    rank(changes, outline, clues);
    return changes;
}

std::optional<Change> before_edits(Change change, const std::string& text, Edits earlier) {
    std::ranges::stable_sort(earlier, {}, &syntax::Edit::begin);
    const std::string edited = syntax::apply_edits(text, earlier);
    std::size_t start = 0;  // Of the line to point at.
    for (int line = 1; line < change.line; ++line) {
        start = edited.find('\n', start) + 1;
    }
    const auto moved = [&](syntax::Edit edit) -> std::optional<syntax::Edit> {
        for (const syntax::Edit& made : earlier) {
            // The edits before `made` are undone, so it starts where it did.
            const std::size_t end = made.begin + made.text.size();
            if (edit.begin >= end) {
                edit.begin = edit.begin - end + made.end;
                edit.end = edit.end - end + made.end;
            } else if (edit.end > made.begin) {
                return std::nullopt;
            }
        }
        return edit;
    };
    for (syntax::Edit& edit : change.edits) {
        const auto earlier_edit = moved(edit);
        if (!earlier_edit) {
            return std::nullopt;
        }
        edit = *earlier_edit;
    }
    const std::size_t at = moved({start, start, ""}).value_or(change.edits.front()).begin;
    change.line = 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
    return change;
}

}  // namespace grader::repair
