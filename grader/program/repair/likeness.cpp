#include "grader/program/repair/likeness.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "grader/program/repair/change.hpp"

namespace grader::repair {
namespace {

bool is_in_word(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

std::vector<std::size_t> runs_of(std::string_view code) {
    const std::hash<std::string_view> hash;
    const std::vector<std::string_view> pieces = pieces_of(code);
    std::vector<std::size_t> runs;
    for (const bool as_shape : {false, true}) {
        std::size_t first = 0;
        std::size_t second = 0;
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            const bool is_variable =
                as_shape && is_in_word(pieces[index][0]) &&
                std::isdigit(static_cast<unsigned char>(pieces[index][0])) == 0 &&
                (index + 1 == pieces.size() || pieces[index + 1] != "(");
            const std::size_t third = is_variable ? 1 : hash(pieces[index]);
            if (index >= std::min<std::size_t>(2, pieces.size() - 1)) {
                runs.push_back((first * 31 + second) * 31 + third + (as_shape ? 1 : 0));
            }
            first = second;
            second = third;
        }
    }
    return runs;
}

struct CodeLine {
    std::size_t begin = 0;
    std::string_view text;  ///< With its end.
    int number = 0;
};

std::vector<CodeLine> written_lines(std::string_view text) {
    std::vector<CodeLine> lines;
    int number = 0;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find('\n', begin), text.size() - 1) + 1;
        ++number;
        if (const std::string_view line = text.substr(begin, end - begin); !trim(line).empty()) {
            lines.push_back({begin, line, number});
        }
        begin = end;
    }
    return lines;
}

}  // namespace

std::vector<std::string_view> pieces_of(std::string_view code) {
    const auto is_sign = [](char byte) { return contains("<>=!&|+-*/", {&byte, 1}); };
    std::vector<std::string_view> pieces;
    for (std::size_t at = 0; at < code.size();) {
        std::size_t end = at + 1;
        while (end < code.size() &&
               (is_in_word(code[at]) ? is_in_word(code[end])
                                     : is_sign(code[at]) && is_sign(code[end]))) {
            ++end;
        }
        if (std::isspace(static_cast<unsigned char>(code[at])) == 0) {
            pieces.push_back(code.substr(at, end - at));
        }
        at = end;
    }
    return pieces;
}

void Likeness::learn(std::string_view code) {
    for (const std::size_t run : runs_of(code)) {
        known_.insert(run);
    }
}

double Likeness::of(std::string_view code) const {
    if (known_.empty()) {
        return 0;
    }
    const std::vector<std::size_t> runs = runs_of(code);
    const auto found =
        std::ranges::count_if(runs, [&](std::size_t run) { return known_.contains(run); });
    return runs.empty() ? 0.5 : static_cast<double>(found) / static_cast<double>(runs.size());
}

Changes differences_from(const File& file, const std::string& model) {
    constexpr std::size_t most_differences = 3;
    constexpr std::size_t lines_for_each = 5;
    const std::vector<CodeLine> own = written_lines(file.content);
    const std::vector<CodeLine> right = written_lines(model);
    const auto agree = [&](std::size_t mine, std::size_t theirs) {
        return mine < own.size() && theirs < right.size()
                   ? own[mine].text == right[theirs].text ||
                         (mine + 1 == own.size() &&
                          trim(own[mine].text) == trim(right[theirs].text))
                   : mine >= own.size() && mine + right.size() == theirs + own.size();
    };
    const auto agreement = [&](std::size_t mine, std::size_t theirs) {
        std::size_t count = 0;
        while (count < 4 && agree(mine + count, theirs + count)) {
            ++count;
        }
        return count;
    };
    Changes changes;
    for (std::size_t mine = 0, theirs = 0; mine < own.size() || theirs < right.size();) {
        if (agree(mine, theirs)) {
            ++mine;
            ++theirs;
            continue;
        }
        // A line was changed, left out or added: whichever lets most of what follows agree.
        using Step = std::pair<std::size_t, std::size_t>;
        const std::array<Step, 3> steps{{{1, 1}, {0, 1}, {1, 0}}};
        const auto [dropped, added] = *std::ranges::max_element(steps, {}, [&](const Step& step) {
            return agreement(mine + step.first, theirs + step.second);
        });
        if (mine + dropped > own.size() || theirs + added > right.size() ||
            changes.size() == std::min(most_differences, own.size() / lines_for_each)) {
            return {};
        }
        const bool is_past_end = mine == own.size();
        const std::size_t begin = is_past_end ? file.content.size() : own[mine].begin;
        std::string text(added == 0 ? "" : right[theirs].text);
        text.insert(0, is_past_end && !file.content.ends_with('\n') ? "\n" : "");
        changes.push_back(
            {.file = file.path,
             .line = own[is_past_end ? mine - 1 : mine].number,
             .edits = {{begin, begin + (dropped == 0 ? 0 : own[mine].text.size()), text}},
             .flaw =
                 added == 0 ? flaws::spare : (dropped == 0 ? flaws::missing : flaws::wrong_line),
             .is_borrowed = added > 0});
        mine += dropped;
        theirs += added;
    }
    return changes;
}

}  // namespace grader::repair
