#include <algorithm>
#include <cctype>

#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Role;

constexpr std::size_t longest_wording = 32;

std::string as_in_quotes(const std::string& text) {
    return replace_all(replace_all(text, "\n", "\\n"), "\t", "\\t");
}

/// Puts `right` for `wrong` wherever it stands between these neighbours in a string.
void reword(Site& site, const std::string& lead, const std::string& wrong, const std::string& right,
            const std::string& trail, double rarer) {
    const std::string sought = as_in_quotes(lead + wrong + trail);
    Edits all;
    Node first;
    for (const Node& literal : site.nodes({Role::string})) {
        const std::string_view inside = literal.text().substr(0, literal.text().size() - 1);
        for (auto at = sought.empty() ? std::string_view::npos : inside.find(sought, 1);
             at != std::string_view::npos; at = inside.find(sought, at + sought.size())) {
            const std::size_t begin = literal.begin() + at + as_in_quotes(lead).size();
            all.push_back({begin, begin + as_in_quotes(wrong).size(), as_in_quotes(right)});
            site.add(literal, {all.back()}, flaws::wording, rarer).is_borrowed = true;
            first = first ? first : literal;
        }
    }
    if (all.size() > 1) {
        site.add(first, all, flaws::wording, rarer + 0.05).is_borrowed = true;
    }
}

/// By the first place where the output differs. A number is never written in: it should be worked
/// out.
void reword_as_expected(Site& site, std::string seen, std::string expected) {
    const auto same =
        static_cast<std::size_t>(std::ranges::mismatch(seen, expected).in1 - seen.begin());
    const std::string lead = seen.substr(0, same);
    seen.erase(0, same);
    expected.erase(0, same);
    // The shortest stretches after which the two agree again.
    for (std::size_t size = 1, found = 0; size <= 2 * longest_wording && found < 2; ++size) {
        for (std::size_t mine = 0; mine <= std::min(size, seen.size()); ++mine) {
            const std::size_t theirs = size - mine;
            if (theirs > expected.size() || seen.substr(mine, 3) != expected.substr(theirs, 3)) {
                continue;
            }
            const std::string right = expected.substr(0, theirs);
            if (right.find_first_of("0123456789\"'\\") != std::string::npos) {
                continue;
            }
            ++found;
            for (const std::size_t context : {6U, 2U, 1U}) {
                const double rarer = context == 6 ? 0 : 1.0 / static_cast<double>(context);
                const std::string near = lead.substr(lead.size() - std::min(context, lead.size()));
                reword(site, near, seen.substr(0, mine), right, "", rarer);
                reword(site, "", seen.substr(0, mine), right, seen.substr(mine, context), rarer);
            }
            // What is missing may follow a value, at a string's very end.
            for (const Node& literal :
                 mine == 0 ? site.nodes({Role::string}) : std::vector<Node>()) {
                site.add(literal, {{literal.end() - 1, literal.end() - 1, as_in_quotes(right)}},
                         flaws::wording, 1)
                    .is_borrowed = true;
            }
        }
    }
}

}  // namespace

void change_texts(Site& site) {
    if (!site.clues.seen.empty() && !site.clues.expected.empty()) {
        reword_as_expected(site, site.clues.seen, site.clues.expected);
    }
    const std::vector<Node> own = site.nodes({Role::quoted});
    const auto is_own = [&](const Node& other) {
        return std::ranges::count(own, other.text(), &Node::text) > 0;
    };
    for (const syntax::Outline* model : site.clues.models) {
        for (const Node& right : model->tree().root().find({Role::quoted})) {
            if (right.text().size() > 200 || is_own(right)) {
                continue;
            }
            for (const Node& literal : own) {
                const std::size_t size = std::max(literal.text().size(), right.text().size());
                const std::size_t gap = size - std::min(literal.text().size(), right.text().size());
                if (gap * 3 <= size && literal.text().back() == right.text().back() &&
                    edit_distance(lower(literal.text()), lower(right.text())) * 3 <= size) {
                    site.replace(literal, std::string(right.text()), flaws::wording,
                                 site.clues.seen.empty() ? 1.6 : 0.5)
                        .is_borrowed = true;
                }
            }
        }
    }
    // Two messages that have changed places.
    for (std::size_t index = 1; index < own.size(); ++index) {
        const Node& left = own[index - 1];
        const Node& right = own[index];
        if (left.end() <= right.begin() && left.text().back() == right.text().back()) {
            site.add(left, swapping(left, right), flaws::order, 0.4);
        }
    }
}

}  // namespace grader::repair
