#include "grader/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace grader {

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const auto first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

Strings split(std::string_view text, char separator) {
    Strings pieces;
    for (;;) {
        const auto end = text.find(separator);
        pieces.emplace_back(text.substr(0, end));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

Strings lines_of(std::string_view text) {
    Strings lines = split(text, '\n');
    if (lines.back().empty()) {
        lines.pop_back();
    }
    return lines;
}

std::string join(const Strings& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string in_words(const Strings& parts, std::string_view last) {
    if (parts.size() < 2) {
        return join(parts, "");
    }
    return fmt::format("{} {} {}", fmt::join(parts.begin(), parts.end() - 1, ", "), last,
                       parts.back());
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
    if (from.empty() || !contains(text, from)) {
        return text;
    }
    std::string result;
    std::size_t start = 0;
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, start)) {
        result.append(text, start, at - start).append(to);
        start = at + from.size();
    }
    return result.append(text, start);
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string format_number(double value) {
    std::string text = fmt::format("{:.6f}", value);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

std::string counted(double count, std::string_view noun) {
    return fmt::format("{} {}{}", format_number(count), noun, count == 1 ? "" : "s");
}

std::size_t edit_distance(std::string_view first, std::string_view second) {
    std::vector<std::size_t> older(second.size() + 1);
    std::vector<std::size_t> old(second.size() + 1);
    std::vector<std::size_t> row(second.size() + 1);
    std::iota(old.begin(), old.end(), 0);
    for (std::size_t i = 1; i <= first.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= second.size(); ++j) {
            const std::size_t change = first[i - 1] == second[j - 1] ? 0 : 1;
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + change});
            if (i > 1 && j > 1 && first[i - 1] == second[j - 2] && first[i - 2] == second[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
        older.swap(old);
        old.swap(row);
    }
    return old.back();
}

std::optional<std::string> nearest(std::string_view word, const Strings& choices) {
    std::optional<std::string> best;
    std::size_t least = std::max<std::size_t>(2, word.size() / 3 + 1) + 1;
    for (const std::string& choice : choices) {
        const std::size_t distance = edit_distance(lower(word.substr(0, 200)), lower(choice));
        if (distance < least && distance < std::max(word.size(), choice.size()) - 1) {
            least = distance;
            best = choice;
        }
    }
    return best;
}

}  // namespace grader
