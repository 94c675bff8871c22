#include <re2/re2.h>

#include <algorithm>

#include "grader/program/mend/repairs.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;

/// The least edit that turns the text at `at` from one thing into another.
syntax::Edit least_edit(std::size_t at, std::string_view from, std::string_view to) {
    while (!from.empty() && !to.empty() && from.front() == to.front()) {
        from.remove_prefix(1);
        to.remove_prefix(1);
        ++at;
    }
    while (!from.empty() && !to.empty() && from.back() == to.back()) {
        from.remove_suffix(1);
        to.remove_suffix(1);
    }
    return {at, at + from.size(), std::string(to)};
}

/// Each place by itself, and then all together, since a habit is one mistake.
void undo_confusion(Site& site, const Confusion& confusion, const Node& part,
                    const std::vector<Node>& comments) {
    const RE2& pattern = syntax::compiled(confusion.pattern);
    std::vector<re2::StringPiece> groups(
        static_cast<std::size_t>(pattern.NumberOfCapturingGroups()) + 1);
    const int count = static_cast<int>(groups.size());
    const auto propose = [&](Edits edits, double rarer) {
        const std::string_view above = std::string_view(site.text).substr(0, edits.front().begin);
        Change& change = site.add(part, std::move(edits), confusion.flaw, rarer);
        change.line = 1 + static_cast<int>(std::ranges::count(above, '\n'));
        change.is_evident = confusion.flaw.lesson == flaws::slip.lesson;
    };
    Edits all;
    for (std::size_t at = part.begin();
         at < part.end() &&
         pattern.Match(site.text, at, part.end(), RE2::UNANCHORED, groups.data(), count);) {
        const auto begin = static_cast<std::size_t>(groups[0].data() - site.text.data());
        at = begin + std::max<std::size_t>(groups[0].size(), 1);
        std::string code;
        pattern.Rewrite(&code, confusion.replacement, groups.data(), count);
        if (std::ranges::none_of(comments, [&](const Node& one) {
                return one.begin() <= begin && begin < one.end();
            })) {
            all.push_back(least_edit(begin, {groups[0].data(), groups[0].size()}, code));
            propose({all.back()}, 0);
        }
    }
    if (all.size() > 1) {
        propose(all, 0.1);
    }
}

}  // namespace

void change_slips(Site& site) {
    const mend::Repairs& repairs = *site.language.repairs();
    const Strings no_names;
    for (const mend::Finder find : repairs.finders()) {
        for (mend::Fix& fix : find({repairs, site.outline, no_names})) {
            const auto holds_it = [&](const Node& part) { return part.contains(fix.place); };
            if (!fix.edits.empty() && std::ranges::any_of(site.parts, holds_it)) {
                site.add(fix.place, std::move(fix.edits), flaws::slip).is_evident = true;
            }
        }
    }
    for (const Node& part : site.parts) {
        const std::vector<Node> comments = part.find({syntax::Role::comment});
        for (const Confusion& confusion : site.idioms.confusions) {
            undo_confusion(site, confusion, part, comments);
        }
    }
}

}  // namespace grader::repair
