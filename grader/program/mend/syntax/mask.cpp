#include "grader/program/mend/syntax/mask.hpp"

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

/// Where the comment that starts at `at` ends; `at` if none starts there.
std::size_t end_of_comment(std::string_view text, std::size_t at, const Traits& traits) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(traits.line_comment)) {
        return std::min(text.find('\n', at), text.size());
    }
    if (traits.block_comments && rest.starts_with("/*")) {
        return std::min(text.find("*/", at + 2), text.size() - 2) + 2;
    }
    return at;
}

/// Fills the string that opens at `at`, and returns where it ends.
std::size_t fill_string(std::string_view text, std::size_t at, const Traits& traits,
                        Masked& result) {
    const bool verbatim =
        at > 0 && traits.verbatim_prefix != 0 && text[at - 1] == traits.verbatim_prefix;
    const std::string triple(3, text[at]);
    const bool is_long = traits.triple_quotes && text.substr(at).starts_with(triple);
    const std::string_view quote = std::string_view(triple).substr(0, is_long ? 3 : 1);
    result.quotes.push_back(at);
    for (at += quote.size(); at < text.size(); ++at) {
        if (text.substr(at).starts_with(quote)) {
            return at + quote.size();
        }
        if (text[at] == '\n' && !is_long && !verbatim && quote[0] != traits.multiline_quote) {
            break;
        }
        result.mask[at] = filler;
        if (text[at] == '\\' && !verbatim && at + 1 < text.size()) {
            result.mask[++at] = filler;
        }
    }
    ++result.unclosed;
    return at;
}

}  // namespace

Masked masked(std::string_view text, const Traits& traits) {
    Masked result{std::string(text)};
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '"' || text[at] == '\'' ||
            (text[at] != 0 && text[at] == traits.multiline_quote)) {
            at = fill_string(text, at, traits, result);
            continue;
        }
        const std::size_t end = end_of_comment(text, at, traits);
        for (std::size_t inside = at; inside < end; ++inside) {
            result.mask[inside] = text[inside] == '\n' ? '\n' : ' ';
        }
        at = std::max(end, at + 1);
    }
    return result;
}

std::string rewritten(const std::string& code, const Traits& traits, const RE2& pattern,
                      std::string_view replacement) {
    const std::string mask = masked(code, traits).mask;
    std::array<re2::StringPiece, 6> groups;
    const auto start_of = [&](const re2::StringPiece& group) {
        return static_cast<std::size_t>(group.data() - mask.data());
    };
    std::string result;
    std::size_t done = 0;
    while (done < mask.size() &&
           pattern.Match(mask, done, mask.size(), RE2::UNANCHORED, groups.data(), groups.size()) &&
           !groups[0].empty()) {
        result += code.substr(done, start_of(groups[0]) - done);
        for (std::size_t at = 0; at < replacement.size(); ++at) {
            if (replacement[at] != '\\') {
                result += replacement[at];
                continue;
            }
            const re2::StringPiece& group =
                groups.at(static_cast<std::size_t>(replacement[++at] - '0'));
            result += group.empty() ? "" : code.substr(start_of(group), group.size());
        }
        done = start_of(groups[0]) + groups[0].size();
    }
    return result + code.substr(done);
}

int balance(std::string_view mask, std::string_view openers, std::string_view closers) {
    int open = 0;
    for (const char byte : mask) {
        open += static_cast<int>(openers.find(byte) != std::string_view::npos) -
                static_cast<int>(closers.find(byte) != std::string_view::npos);
    }
    return open;
}

std::string_view indent_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(" \t"));
}

bool is_word_byte(char byte) {
    return byte == '_' || (byte >= '0' && byte <= '9') || (byte >= 'a' && byte <= 'z') ||
           (byte >= 'A' && byte <= 'Z');
}

CodeLines::CodeLines(std::string text, const Repairs& repairs)
    : text_(std::move(text)), repairs_(repairs), mask_(masked(text_, traits()).mask) {
    std::size_t start = 0;
    for (const std::string& line : split(text_, '\n')) {
        const std::string_view mask = std::string_view(mask_).substr(start, line.size());
        const std::size_t first = mask.find_first_not_of(" \t\r");
        if (first == std::string_view::npos || (start > 0 && mask_[start - 1] == filler)) {
            lines_.push_back({"", "", line, ""});
        } else {
            const std::size_t end = mask.find_last_not_of(" \t\r") + 1;
            lines_.push_back({line.substr(0, first), line.substr(first, end - first),
                              line.substr(end), std::string(mask.substr(first, end - first))});
        }
        start += line.size() + 1;
    }
}

const Traits& CodeLines::traits() const {
    return repairs_.traits();
}

const CodeLines::Line& CodeLines::operator[](int index) const {
    static const Line none;
    return index < 0 || index >= size() ? none : lines_[static_cast<std::size_t>(index)];
}

int CodeLines::neighbour(int index, int step) const {
    do {
        index += step;
    } while (index >= 0 && index < size() && (*this)[index].code.empty());
    return index;
}

std::string CodeLines::text_with(int index, const std::string& line) const {
    Strings lines = split(text_, '\n');
    lines.at(static_cast<std::size_t>(index)) = line;
    return join(lines, "\n");
}

}  // namespace grader::mend
