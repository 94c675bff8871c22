#include "rubrics/monsters-munchkins/checker/passage.hpp"

#include <algorithm>

namespace paths {
namespace {

constexpr std::string_view turning_back =
    "backtrack backtracks backtracking backtracked backing dead deadend undo undoing stuck illegal "
    "invalid unsafe rejected already skip skipping skipped fail fails failed abandon abandoning";
constexpr std::string_view headings =
    "solution solutions solving solved path route search result answer";

}  // namespace

Passage::Passage(const Page& page, const Reading& reading, std::size_t first, std::size_t last)
    : page_(page), is_one_line_(reading[first].line == reading[last].line) {
    const auto [top, bottom] = std::minmax(reading[first].line, reading[last].line);
    words_ = words_on(page, top, bottom + 1);
    std::size_t turns = 0;
    for (std::size_t index = first; index < last && !is_one_line_; ++index) {
        const auto [upper, lower] = std::minmax(reading[index].line, reading[index + 1].line);
        turns += any_among(words_on(page, upper + 1, lower + 1), turning_back) ? 1 : 0;
    }
    has_dead_ends_ = turns > 0 && turns + 1 < last - first;
}

bool Passage::runs_on(const Sighting& inner, const Sighting& outer) const {
    if (is_one_line_ || inner.line == outer.line) {
        return inner.line == outer.line;
    }
    const auto [upper, lower] = std::minmax(inner.line, outer.line);
    std::set<std::string> fresh = words_on(page_, upper, lower + 1);
    std::erase_if(fresh, [&](const std::string& word) { return words_.contains(word); });
    return fresh.empty() || (any_among(fresh, turning_back) && !any_among(fresh, headings) &&
                             !any_among(fresh, "test tests true false legal expected"));
}

bool Passage::looks_like_tests() const {
    return any_among(words_, "true false test pass passed expected");
}

bool announces_goal(const Page& page, const Sighting& last, bool backwards) {
    constexpr std::size_t reach = 6;
    const std::set<std::string> words =
        backwards ? words_on(page, last.line - std::min(last.line, reach), last.line)
                  : words_on(page, last.line + 1, last.line + reach + 1);
    return any_among(words, "goal solved success across done found finished reached everyone") &&
           !any_among(words, "no not true false");
}

}  // namespace paths
