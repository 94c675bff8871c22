#include <algorithm>
#include <array>
#include <cstdlib>

#include "grader/base/text.hpp"
#include "grader/program/mend/syntax/candidate.hpp"

namespace grader::mend {
namespace {

/// The indents that a Python line could have, the nearest to its own first.
Strings possible_indents(const Listing& listing, int index) {
    const Listing::Line& above = listing[listing.neighbour(index, -1)];
    const std::string& below = listing[listing.neighbour(index, 1)].indent;
    Strings indents = {below, above.indent};
    if (above.mask.ends_with(':')) {
        indents.push_back(above.indent + (above.indent.ends_with('\t') ? "\t" : "    "));
    }
    for (int earlier = index - 1; earlier >= 0; --earlier) {
        if (listing[earlier].indent.size() < indents.back().size() &&
            !listing[earlier].code.empty()) {
            indents.push_back(listing[earlier].indent);
        }
    }
    indents.emplace_back();
    const auto width = [](const std::string& indent) {
        return static_cast<int>(replace_all(indent, "\t", "    ").size());
    };
    std::ranges::stable_sort(indents, {}, [&](const std::string& indent) {
        return std::abs(width(indent) - width(listing[index].indent));
    });
    return indents;
}

bool has_lone_indent(const Listing& listing, int index) {
    for (int other = 0; other < listing.size(); ++other) {
        if (other != index && listing[other].indent == listing[index].indent) {
            return false;
        }
    }
    return true;
}

/// How badly the braces disagree with the indentation, which shows what the student meant.
int misfit(const std::string& mask) {
    static const RE2 label(R"(^(case\b|default\b|public:|private:|#))");
    std::vector<std::size_t> open;
    int faults = 0;
    for (const std::string& line : split(mask, '\n')) {
        const std::size_t indent = replace_all(std::string(indent_of(line)), "\t", "    ").size();
        const std::string_view code = trim(line);
        if (!open.empty() && !code.empty() && !RE2::PartialMatch(code, label)) {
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

Candidates every_brace_change(const Listing& listing, int unclosed) {
    const Slip missing{"missing_brace",
                       "Each `{` needs a `}`, and one of the pair is missing here."};
    const Slip spare{"spare_brace", "This brace has no partner."};
    static const RE2 header(R"((\)|\belse|\bdo|\bclass \w+|\bnamespace \w+)$)");
    Candidates all;
    for (int index = 0; index < listing.size(); ++index) {
        const Listing::Line& line = listing[index];
        if (unclosed > 0 && (line.mask.ends_with(';') || line.mask.ends_with('}'))) {
            all.push_back({index, line.with(line.code + " }"), {missing}});
        }
        if (unclosed < 0 && RE2::PartialMatch(line.mask, header) &&
            !listing[listing.neighbour(index, 1)].mask.starts_with('{')) {
            all.push_back({index, line.with(line.code + " {"), {missing}});
        }
        if (const std::size_t at = line.mask.rfind(unclosed > 0 ? '{' : '}');
            at != std::string::npos) {
            all.push_back({index, line.with(std::string(line.code).erase(at, 1)), {spare}});
        }
    }
    return all;
}

}  // namespace

Candidates indent_candidates(const Listing& listing, int faulty) {
    if (listing.grammar() != Grammar::python) {
        return {};
    }
    const Slip slip{
        "wrong_indent",
        "Lines of one block must start at the same place, further in than its first line."};
    const int above = listing.neighbour(faulty, -1);
    Candidates candidates;
    // An indent that no other line has is the likeliest to be the wrong one.
    std::array suspects = {faulty, above, listing.neighbour(above, -1)};
    std::stable_partition(suspects.begin(), suspects.end(),
                          [&](int index) { return has_lone_indent(listing, index); });
    for (const int index : suspects) {
        const Listing::Line& line = listing[index];
        for (const std::string& indent : possible_indents(listing, index)) {
            if (!line.code.empty() && indent != line.indent) {
                candidates.push_back({index, indent + line.code + line.rest, {slip}});
            }
        }
    }
    for (const int index : {above, faulty}) {
        const Listing::Line& line = listing[index];
        const int next = listing.neighbour(index, 1);
        if (line.mask.ends_with(':') && listing[next].indent.size() <= line.indent.size()) {
            // After a gap or a comment, the next line was not meant as the block.
            const auto place = next == index + 1 ? candidates.end() : candidates.begin();
            candidates.insert(
                place,
                {index,
                 line.with(line.code + " pass"),
                 {{"empty_block", "A block cannot be empty: write `pass` until it has code."}}});
        }
    }
    return candidates;
}

Candidates brace_candidates(const Listing& listing, int faulty) {
    constexpr int most_lines = 1500;
    const int unclosed = balance(listing.mask(), "{", "}");
    if (listing.grammar() == Grammar::python || unclosed == 0 || listing.size() > most_lines) {
        return {};
    }
    std::vector<std::pair<std::pair<int, int>, Candidate>> ranked;
    for (Candidate& candidate : every_brace_change(listing, unclosed)) {
        const std::string text = listing.text_with(candidate.index, candidate.line);
        const std::pair rank(misfit(masked(text, listing.grammar()).mask) * 2 +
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

}  // namespace grader::mend
