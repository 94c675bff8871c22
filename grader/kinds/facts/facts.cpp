#include "grader/kinds/facts/facts.hpp"

#include <algorithm>

namespace grader::check {
namespace {

constexpr std::size_t gap_in_message = 4;
constexpr std::size_t gap_in_label = 1;
/// Longer output than this in one turn is not read for facts: no person would.
constexpr std::size_t longest_line = 2000;

}  // namespace

text::Likeness Facts::says(const Fact& message, const std::string& line) const {
    const text::Words words = text::read_words(std::string_view(line).substr(0, longest_line));
    auto best = text::Likeness::no;
    for (const Strings& wording : message.wordings) {
        best = std::max(best, vocabulary.holds(words, wording, gap_in_message));
    }
    for (const Strings& wording : message.doubtful) {
        if (vocabulary.holds(words, wording, gap_in_message) == text::Likeness::yes) {
            best = std::max(best, text::Likeness::near);
        }
    }
    return best;
}

text::Likeness Facts::says(const Fact& message, const Strings& lines) const {
    auto best = text::Likeness::no;
    for (const std::string& line : lines) {
        best = std::max(best, says(message, line));
    }
    return best;
}

std::string Facts::nearest_line(const Fact& message, const std::string& text) const {
    const Strings lines = lines_of(text);
    const auto best =
        std::ranges::max_element(lines, {}, [&](auto& line) { return says(message, line); });
    return best == lines.end() || says(message, *best) == text::Likeness::no
               ? ""
               : std::string(trim(best->substr(0, longest_line)));
}

bool Facts::says_any_message(const std::string& line) const {
    return std::ranges::any_of(all, [&](const Fact& fact) {
        return fact.kind == Fact::Kind::message && says(fact, line) == text::Likeness::yes;
    });
}

text::Groups Facts::groups(const Fact& fact, const Strings& lines) const {
    return text::read_groups(lines, items_of(fact));
}

text::ItemOf Facts::items_of(const Fact& fact) const {
    return [this, &fact](const std::string& word) -> std::optional<std::string> {
        if (fact.kind == Fact::Kind::number) {
            const auto number = parse_number(word);
            return number ? std::optional(format_number(*number)) : std::nullopt;
        }
        const auto item = std::ranges::find_if(fact.items, [&](const std::string& one) {
            return vocabulary.like(word, one) == text::Likeness::yes;
        });
        return item == fact.items.end() ? std::nullopt : std::optional(*item);
    };
}

bool Facts::labels(const Fact& fact, const Strings& label) const {
    return std::ranges::any_of(fact.wordings, [&](const Strings& wording) {
        return vocabulary.holds(label, wording, gap_in_label) == text::Likeness::yes;
    });
}

bool Facts::is_a_list(const std::string& line) const {
    const std::size_t start = line.find_last_of(":[{");
    if (start == std::string::npos || line.size() > longest_line) {
        return false;
    }
    return std::ranges::any_of(all, [&](const Fact& fact) {
        const text::Groups after =
            fact.kind == Fact::Kind::list ? groups(fact, {line.substr(start + 1)}) : text::Groups{};
        // With nothing after the last heading, an earlier one must have the items.
        return after.empty() ? fact.kind == Fact::Kind::list && line.find(':') < start
                             : after.size() == 1 && after.begin()->first.empty();
    });
}

bool Facts::has_a_label(const std::string& line) const {
    const Strings words = text::words_of(std::string_view(line).substr(0, longest_line));
    return std::ranges::any_of(all, [&](const Fact& fact) {
        return fact.kind != Fact::Kind::message && labels(fact, words);
    });
}

std::optional<std::set<text::Items>> Facts::readings(const Fact& fact, const Strings& lines) const {
    std::optional<std::set<text::Items>> found;
    for (auto& [label, under_it] : groups(fact, lines)) {
        if (labels(fact, label)) {
            (found ? *found : found.emplace()).merge(under_it);
        }
    }
    return found;
}

std::string items_in_words(const text::Items& items) {
    return items.empty() ? "nothing" : in_words({items.begin(), items.end()});
}

}  // namespace grader::check
