#include <algorithm>
#include <set>

#include "grader/base/text.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

constexpr std::size_t longest_line = 500;
constexpr std::size_t most_drafts = 80;

template <typename Stage>
Drafts through(const Drafts& drafts, const Stage& stage) {
    Drafts all;
    for (const Draft& draft : drafts) {
        std::ranges::move(stage(draft), std::back_inserter(all));
    }
    std::ranges::stable_sort(all, {}, [](const Draft& draft) { return draft.slips.size(); });
    all.resize(std::min(all.size(), most_drafts));
    return all;
}

/// A line may hold several slips, so each stage works on all that the last one gave.
Drafts drafts_of(const CodeLines& listing, int index) {
    const Repairs& repairs = listing.repairs();
    const Traits& traits = listing.traits();
    const std::size_t kinds = repairs.syntax().table().blocks_are_indented ? 3 : 2;
    Drafts drafts = with_quotes_closed({listing[index].code, {}}, listing);
    drafts = through(drafts, [&](const Draft& draft) {
        return with_brackets_paired(repairs.with_words_mended(draft, listing), traits, kinds);
    });
    drafts = through(drafts, [&](const Draft& given) {
        const Draft draft = repairs.with_comparisons_mended(given, masked(given.code, traits).mask);
        const std::string mask = masked(draft.code, traits).mask;
        const std::string& next = listing[listing.neighbour(index, 1)].mask;
        Drafts ended = trim(mask).empty() ? Drafts() : repairs.with_ending(draft, mask, next);
        ended.insert(ended.begin(), draft);
        return ended;
    });
    // With other slips in play, a comma can make almost anything parse.
    std::ranges::move(with_separator({listing[index].code, {}}, traits),
                      std::back_inserter(drafts));
    return drafts;
}

/// Compilers often notice a slip a line or two late, and an open bracket much later.
std::vector<int> suspects(const CodeLines& listing, int faulty) {
    const int above = listing.neighbour(faulty, -1);
    std::vector<int> lines = {faulty, above, listing.neighbour(above, -1)};
    int open = 0;
    int opened_at = -1;
    for (int index = 0; index < faulty; ++index) {
        opened_at = open == 0 ? index : opened_at;
        open += balance(listing[index].mask, "([", ")]");
    }
    if (open != 0) {
        lines.push_back(opened_at);
    }
    // The slip may be further on in a statement that spans several lines.
    int last = faulty;
    for (open = balance(listing[last].mask, "([{", ")]}");
         listing.traits().vague_errors && open > 0 && last < faulty + 8;) {
        lines.push_back(++last);
        open += balance(listing[last].mask, "([{", ")]}");
    }
    return lines;
}

}  // namespace

Candidates line_candidates(const CodeLines& listing, int faulty) {
    Candidates candidates;
    std::set<std::pair<int, std::string>> seen;
    for (const int index : suspects(listing, faulty)) {
        const CodeLines::Line& line = listing[index];
        if (line.code.empty() || line.code.size() > longest_line) {
            continue;
        }
        for (Draft& draft : drafts_of(listing, index)) {
            if (draft.code != line.code && seen.emplace(index, draft.code).second) {
                candidates.push_back({index, line.with(draft.code), std::move(draft.slips)});
            }
        }
    }
    return candidates;
}

}  // namespace grader::mend
