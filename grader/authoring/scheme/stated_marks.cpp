
#include <algorithm>
#include <utility>

#include "grader/authoring/scheme/entries.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/table.hpp"
#include "grader/syntax/syntax.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::scheme {
namespace {

/// In these patterns `#` is a number, and `@` one with a sign, or a range, as two groups.
std::string marks_pattern(const std::string& pattern) {
    return text::with_word_lists(
        replace_all(replace_all("(?i)" + pattern, "@", R"((?:(#)\s*(?:-|–|to|/)\s*)?([-−+]?#))"),
                    "#", R"(\d{1,4}(?:[.,]\d{1,3})?)"));
}

std::optional<double> figure_of(const std::string& text) {
    return intake::parse_decimal(replace_all(replace_all(text, "−", "-"), "+", ""));
}

/// Ways to state marks, each with the groups: before, low, high, each, after.
struct Way {
    std::string pattern;
    bool needs_expecting;
};

const std::vector<Way>& ways_to_state_marks() {
    static const std::vector<Way> ways{
        {marks_pattern(R"((.*?)[(\[]\s*(?:(?:worth|up to|{scheme_totals})\W*?\s*)?@\s*{mark_units})"
                       R"(\.?(?:\s+(each)|\s+{scheme_totals_after}|\s+max\w*)?\s*[)\]](.*))"),
         false},
        {marks_pattern(R"((.*?)(?:^|[:,.=–—]\s*|\s-+\s+|\s\s)@\s*{mark_units}(\s+each)?\.?())"),
         false},
        {marks_pattern(
             R"(()(?:award |up to |_+\w*\s*)?@\s*{mark_units}(\s+each)?(?:\s*[-:–—]\s*|\s+for\s+)(.+))"),
         false},
        {marks_pattern(R"((\d[\w.]*)\s*[-:–]\s+@\s*{mark_units}()\s*[-:–]\s+(.+))"), false},
        {marks_pattern(R"((.*?)\s@\s*(?:marks|pts)()())"), false},
        {marks_pattern(R"((.*?)\s\(\d+\.\d+/@\)()())"), false},
        {marks_pattern(R"((.*?)(?:\s\[|\s*_{2,}\s*/\s*)@\]?()())"), false},
        {marks_pattern(R"((.*?)[(\[]\s*@\s*%\s*[)\]]()(.*))"), true},
        {marks_pattern(R"((.*?)\s(?:\(/?|/)@\)?():?())"), true},
        {marks_pattern(R"((.*?)(?::|\s-|[–—=]|\.\.)\s+@\s*%?()())"), true},
        {marks_pattern(R"((.*?)\s@\s*(?:{mark_units}|%)()\.?())"), true},
        {marks_pattern(R"(()[(\[]?@\s*(?:{mark_units}|%[)\]]?|[:)\]])()\s+(.+))"), true}};
    return ways;
}

std::string without_stray_signs(std::string text) {
    static const RE2 stray(R"(^[\s:,.–—-]+|[\s:,=–—-]+$|\.{2,}$)");
    RE2::GlobalReplace(&text, stray, "");
    return text;
}

}  // namespace

Entry entry_of(const std::string& text, bool is_expected) {
    static const RE2 unfinished(R"((?i)\b(worth|of|loses?|costs?)$)");
    static const RE2 numbering(R"(\d[\w.]*)");
    constexpr std::size_t shortest_whole_title = 3;
    for (const Way& way : ways_to_state_marks()) {
        std::string before;
        std::string low;
        std::string high;
        std::string each;
        std::string after;
        if ((way.needs_expecting && !is_expected) ||
            !full_match(text, syntax::compiled(way.pattern), &before, &low, &high, &each, &after)) {
            continue;
        }
        Entry entry{.title = without_stray_signs(before), .marks = figure_of(high)};
        entry.is_each = !each.empty();
        entry.is_level = !low.empty() && !contains(text, "/" + high);
        after = without_stray_signs(after);
        if (partial_match(before, unfinished)) {
            continue;
        }
        if (!after.empty() && full_match(entry.title, numbering)) {
            entry.id = std::exchange(entry.title, after);
        } else if (entry.title.size() < shortest_whole_title) {
            entry.title = trim(entry.title + " " + after);
        } else if (!after.empty()) {
            entry.details.push_back(after);
        }
        return entry;
    }
    return {.title = text};
}

std::optional<double> marks_in_cell(const std::string& cell) {
    static const RE2 figure(marks_pattern(
        R"([(\[_\s]*(?:up to|max\w*\.?|/)?\s*@\s*(?:%|{mark_units}\.?)?[)\]]?(?:\s*\(.*\))?)"));
    std::string low;
    std::string high;
    return full_match(cell, figure, &low, &high) ? figure_of(high) : std::nullopt;
}

std::optional<double> total_in(const std::string& text) {
    static const RE2 before(marks_pattern(
        R"((?:^\W*|[.(]\s*){scheme_totals}(?:\s+(?:{mark_units}|score|possible|available))*)"
        R"([\s:=(/_–—-]*(#)\s*(?:{mark_units}\b|%|\)|\.?$))"));
    static const RE2 after(
        marks_pattern(R"(\b(#)\s*(?:{mark_units}\s+{scheme_totals_after}|in all|in total)\b)"));
    static const RE2 sentence(
        marks_pattern(R"((?:^|\.\s+|\b(?:worth|out of|total of)\s+)(#)\s*{mark_units}(?:[.;]|$))"));
    std::string figure;
    return partial_match(text, before, &figure) || partial_match(text, after, &figure) ||
                   partial_match(text, sentence, &figure)
               ? figure_of(figure)
               : std::nullopt;
}

bool names_a_total(const std::string& title) {
    static const RE2 total(text::with_word_lists(
        R"((?i)\W*({section_column}( \w+)? total|(?-i:(?:[A-Z]\w+ ){1,2}Total)|{scheme_subtotals}|{scheme_totals}|sum))"
        R"((\s+({mark_units}|score|possible|available|grade|for .*))*[^a-z]*)"));
    return full_match(title, total);
}

bool mentions(const std::string& text, const std::string& list) {
    return partial_match(text, syntax::compiled(text::with_word_lists("(?i)\\b{" + list + "}\\b")));
}

}  // namespace grader::authoring::scheme
