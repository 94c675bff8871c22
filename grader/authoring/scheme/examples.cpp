
#include <algorithm>

#include "grader/authoring/scheme/entries.hpp"
#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::scheme {
namespace {

using intake::Paragraph;
using Place = intake::Paragraphs::iterator;

/// "Example 2", "Sample run", "A game might look like this:". Straight after an example, any line
/// that names a run will do.
bool leads_to_example(const Paragraph& line, bool follows_one) {
    static const RE2 title(text::with_word_lists(
        R"((?i)(?:an? |the )?(?:example|sample|expected|test)s?(?: {run_words})?(?: #?\d+)?\s*(?::.{0,40}|\(.*\))?)"));
    static const RE2 other_matter(R"((?i)\b(file|code|format|command|structure|call|input)s?\b)");
    if (line.kind != Paragraph::Kind::prose && line.kind != Paragraph::Kind::heading) {
        return false;
    }
    const bool names_run = mentions(line.text, "run_words");
    if (partial_match(line.text, other_matter) && !names_run) {
        return false;
    }
    return (full_match(line.text, title) && !line.text.ends_with('.')) ||
           (line.text.ends_with(':') && ((mentions(line.text, "example_words") &&
                                          (names_run || !contains(lower(line.text), "example"))) ||
                                         (follows_one && names_run)));
}

bool could_be_output(const Paragraph& line) {
    constexpr std::size_t widest_screen = 100;
    return line.kind != Paragraph::Kind::blank && line.kind != Paragraph::Kind::heading &&
           !line.as_typed.empty() && line.as_typed.size() <= widest_screen &&
           !entry_of(line.text, false).marks && !leads_to_example(line, true);
}

/// Code is an example as it stands. Other text is one up to a blank line, and goes on past that
/// while several lines stand together.
Place end_of_example(Place start, Place end) {
    const auto is_blank = [](const Paragraph& line) { return line.kind == Paragraph::Kind::blank; };
    const auto is_code = [](const Paragraph& line) { return line.kind == Paragraph::Kind::code; };
    const bool in_code = is_code(*start);
    Place last = start;
    for (Place next = start; next != end && (in_code || next->kind != Paragraph::Kind::item);) {
        const auto stop = in_code ? std::find_if_not(next, end, is_code)
                                  : std::find_if_not(next, end, could_be_output);
        const bool opens_a_list = stop - next > 1 && next[1].kind == Paragraph::Kind::item;
        if (stop == next || (!in_code && next != start && (stop - next < 2 || opens_a_list))) {
            break;
        }
        last = stop;
        next = std::find_if_not(stop, end, is_blank);
    }
    return last;
}

}  // namespace

Strings take_examples(intake::Paragraphs& paragraphs) {
    static const RE2 command(R"(\s*[$%>] .*)");
    static const RE2 is_output(R"((?i)|text|txt|plain\w*|console|output|terminal|shell|bash|sh)");
    Strings examples;
    bool follows_one = false;
    for (auto line = paragraphs.begin(); line != paragraphs.end(); ++line) {
        if (line->kind == Paragraph::Kind::blank) {
            continue;
        }
        const bool leads = leads_to_example(*line, follows_one);
        follows_one = false;
        const auto start = !leads ? paragraphs.end()
                                  : std::find_if(line + 1, paragraphs.end(), [](const auto& one) {
                                        return one.kind != Paragraph::Kind::blank;
                                    });
        if (start == paragraphs.end() || !full_match(start->label, is_output)) {
            continue;
        }
        const auto stop = end_of_example(start, paragraphs.end());
        if (stop - start < (start->kind == Paragraph::Kind::code ? 1 : 2)) {
            continue;
        }
        std::string text;
        for (auto shown = start; shown != stop; ++shown) {
            if (shown != start || !full_match(shown->as_typed, command)) {
                text += shown->as_typed + "\n";
            }
        }
        if (!trim(text).empty()) {
            examples.push_back(text);
        }
        std::fill(line, stop, Paragraph{});
        follows_one = true;
    }
    return examples;
}

}  // namespace grader::authoring::scheme
