#include "grader/report/pages/difference.hpp"

#include <algorithm>
#include <dtl/dtl.hpp>

#include "grader/base/text.hpp"
#include "grader/report/pages/fields.hpp"

namespace grader::report {
namespace {

/// Comparing costs up to the square of this.
constexpr std::size_t most_words_to_compare = 1500;

bool in_word(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte >= 0x80 || (byte >= '0' && byte <= '9') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= 'a' && byte <= 'z');
}

/// Words, and every other character by itself.
Strings words_and_signs(std::string_view text) {
    Strings pieces;
    for (const char letter : text) {
        if (pieces.empty() || !in_word(letter) || !in_word(pieces.back().back())) {
            pieces.emplace_back();
        }
        pieces.back() += letter;
    }
    return pieces;
}

std::string marked(const std::string& piece) {
    return "<mark>" + (piece == "\n" ? "↵\n" : escape_html(piece)) + "</mark>";
}

}  // namespace

Difference draw_difference(std::string_view expected, std::string_view seen) {
    const Strings left = words_and_signs(expected);
    const Strings right = words_and_signs(seen);
    const std::size_t longest = std::max(left.size(), right.size());
    if (left.empty() || right.empty() || longest > most_words_to_compare) {
        return {escape_html(expected), escape_html(seen)};
    }
    dtl::Diff<std::string> diff(left, right);
    diff.compose();
    Difference html;
    std::size_t shared = 0;
    for (const auto& [piece, edit] : diff.getSes().getSequence()) {
        if (edit.type == dtl::SES_DELETE) {
            html.expected += marked(piece);
        } else if (edit.type == dtl::SES_ADD) {
            html.seen += marked(piece);
        } else {
            html.expected += escape_html(piece);
            html.seen += escape_html(piece);
            shared += piece.size();
        }
    }
    if (shared * 5 < std::max(expected.size(), seen.size()) * 2) {
        return {escape_html(expected), escape_html(seen)};
    }
    return {replace_all(html.expected, "</mark><mark>", ""),
            replace_all(html.seen, "</mark><mark>", "")};
}

std::vector<ChangedLine> changed_lines(std::string_view before, std::string_view after) {
    dtl::Diff<std::string> diff(lines_of(before), lines_of(after));
    diff.compose();
    std::vector<ChangedLine> changes;
    for (const auto& [line, edit] : diff.getSes().getSequence()) {
        if (edit.type != dtl::SES_COMMON) {
            changes.push_back({line, edit.type == dtl::SES_ADD});
        }
    }
    return changes;
}

}  // namespace grader::report
