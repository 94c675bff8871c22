#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/base/text.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

int tree_damage(const syntax::Node& root) {
    int damage = 0;
    std::vector<syntax::Node> waiting = {root};
    while (!waiting.empty()) {
        const syntax::Node node = waiting.back();
        waiting.pop_back();
        if (node.is_missing() || node.is(syntax::Role::error)) {
            damage += 2 + std::min(node.last_line() - node.line(), 3);
        }
        if (node.has_error()) {
            std::ranges::copy(node.all_children(), std::back_inserter(waiting));
        }
    }
    return damage;
}

/// Counted statement by statement, so that a missing bracket and a spare one do not cancel out.
int unpaired_brackets(const std::string& mask) {
    int unpaired = 0;
    std::vector<int> open{0};  // A count for each block, as one may stand among a call's arguments.
    for (const std::string& line : split(mask, '\n')) {
        for (const char byte : line) {
            open.back() += balance({&byte, 1}, "([", ")]");
            if (byte == '{') {
                open.push_back(0);
            } else if (byte == '}' && open.size() > 1) {
                unpaired += std::abs(open.back());
                open.pop_back();
            }
        }
        if (open.back() < 0 || trim(line).ends_with(';')) {
            unpaired += std::abs(std::exchange(open.back(), 0));
        }
    }
    return std::accumulate(open.begin(), open.end(), unpaired);
}

/// How badly the braces disagree with the indentation, which shows what the student meant.
int misfit(const std::string& mask) {
    static const RE2 label(R"(^(case\b|default\b|public:|private:|#))");
    std::vector<std::size_t> open;
    int faults = 0;
    for (const std::string& line : split(mask, '\n')) {
        const std::size_t indent = replace_all(std::string(indent_of(line)), "\t", "    ").size();
        const std::string_view code = trim(line);
        if (!open.empty() && !code.empty() && !partial_match(code, label)) {
            faults += static_cast<int>(code.starts_with('}') ? indent != open.back()
                                                             : indent <= open.back());
        }
        for (const char byte : code) {
            if (byte == '{') {
                open.push_back(indent);
            } else if (byte == '}' && open.empty()) {
                faults += 100;
            } else if (byte == '}') {
                open.pop_back();
            }
        }
    }
    return faults;
}

Candidates every_brace_change(const CodeLines& listing, int unclosed) {
    const Slip missing{"missing_brace",
                       "Each `{` needs a `}`, and one of the pair is missing here."};
    const Slip spare{"spare_brace", "This brace has no partner."};
    static const RE2 header(R"((\)|\belse|\bdo|\bclass \w+|\bnamespace \w+)$)");
    Candidates all;
    for (int index = 0; index < listing.size(); ++index) {
        const CodeLines::Line& line = listing[index];
        // Where semicolons may be left out, only the indentation shows that a block has ended.
        const CodeLines::Line& next = listing[listing.neighbour(index, 1)];
        const bool is_last = !line.mask.empty() && next.indent.size() < line.indent.size();
        if (unclosed > 0 && (line.mask.ends_with(';') || line.mask.ends_with('}') || is_last)) {
            all.push_back({index, line.with(line.code + " }"), {missing}});
        }
        if (unclosed < 0 && partial_match(line.mask, header) && !next.mask.starts_with('{')) {
            all.push_back({index, line.with(line.code + " {"), {missing}});
        }
        if (const std::size_t at = line.mask.rfind(unclosed > 0 ? '{' : '}');
            at != std::string::npos) {
            all.push_back({index, line.with(std::string(line.code).erase(at, 1)), {spare}});
        }
    }
    return all;
}

Candidates brace_candidates(const CodeLines& listing, int faulty) {
    constexpr int most_lines = 1500;
    const int unclosed = balance(listing.mask(), "{", "}");
    if (unclosed == 0 || listing.size() > most_lines) {
        return {};
    }
    std::vector<std::pair<std::pair<int, int>, Candidate>> ranked;
    for (Candidate& candidate : every_brace_change(listing, unclosed)) {
        const std::string text = listing.text_with(candidate.index, candidate.line);
        const std::pair rank(misfit(masked(text, listing.traits()).mask) * 2 +
                                 static_cast<int>(candidate.slips[0].kind == "spare_brace"),
                             std::abs(candidate.index - faulty));
        ranked.emplace_back(rank, std::move(candidate));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& one) { return one.first; });
    Candidates best;
    for (std::size_t place = 0; place < std::min<std::size_t>(ranked.size(), 4); ++place) {
        best.push_back(std::move(ranked[place].second));
    }
    return best;
}

}  // namespace

Repairs::DamageMeter Repairs::damage_meter() const {
    return [this](const std::string& text) {
        const Masked code = masked(text, traits_);
        const int unpaired = unpaired_brackets(code.mask) + std::abs(balance(code.mask, "{", "}"));
        return tree_damage(syntax::Tree(syntax_, text).root()) + 8 * (code.unclosed + unpaired);
    };
}

Candidates Repairs::candidates(const CodeLines& listing, const syntax::Outline& outline,
                               int faulty) const {
    return joined({brace_candidates(listing, faulty), line_candidates(listing, faulty),
                   exit_candidates(listing, outline, faulty),
                   declaration_candidates(listing, outline, faulty)});
}

}  // namespace grader::mend
