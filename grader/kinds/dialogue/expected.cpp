#include "grader/kinds/dialogue/expected.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/setup.hpp"
#include "grader/check/wording.hpp"
#include "grader/text/escapes.hpp"

namespace grader::check {
namespace {

using Match = Comparison::Match;

constexpr std::size_t longest_shown = 1500;

std::string line_difference(std::string_view seen, std::size_t seen_at, std::string_view wanted,
                            std::size_t wanted_at) {
    const auto number = std::ranges::count(seen.substr(0, seen_at), '\n') + 1;
    if (trim(seen).empty()) {
        return fmt::format("is empty; it should start {}.", in_quotes(line_around(wanted, 0)));
    }
    if (seen_at >= seen.size() && trim(line_around(seen, seen.size())).empty()) {
        return fmt::format("stops too soon: {} should come next.",
                           in_quotes(line_around(wanted, wanted_at)));
    }
    const std::string line = in_quotes(line_around(seen, seen_at));
    if (wanted_at >= wanted.size()) {
        return fmt::format("has more than it should, on line {}: {}.", number, line);
    }
    return fmt::format("differs on line {}: it has {} where {} was expected.", number, line,
                       in_quotes(line_around(wanted, wanted_at)));
}

/// Without what an editor does not show: the kind of line end, and space at any end.
std::string visible_lines(std::string text) {
    static const RE2 unseen(R"(\A\x{FEFF}|[ \t\r]+(\n)|\s+\z)");
    RE2::GlobalReplace(&text, unseen, R"(\1)");
    text.erase(text.find_last_not_of('\n') + 1);
    return text;
}

/// Equal but for numbers, which are near enough.
bool same_line(std::string_view seen, std::string_view wanted, const Tolerance& tolerance) {
    const auto take_apart = [](std::string_view line) {
        std::pair<Strings, std::vector<double>> parts;
        std::size_t from = 0;
        for (const text::Token& token : text::reduce(line)) {
            if (const auto value = parse_number(token.text)) {
                parts.first.emplace_back(line.substr(from, token.begin - from));
                parts.second.push_back(*value);
                from = token.end;
            }
        }
        parts.first.emplace_back(line.substr(from));
        return parts;
    };
    const auto [seen_text, seen_numbers] = take_apart(seen);
    const auto [wanted_text, wanted_numbers] = take_apart(wanted);
    return seen_text == wanted_text &&
           std::ranges::equal(seen_numbers, wanted_numbers, [&](double one, double other) {
               return tolerance.allows(one, other);
           });
}

}  // namespace

Finding wrong_answer(Evidence evidence, bool attempted) {
    return Finding::no(Proof::run(Driven::as_meant), std::move(evidence),
                       attempted ? Fault::wrong("wrong answer") : Fault{});
}

std::optional<Finding> mishap_in(const Answer& answer, const program::Conversation& talk,
                                 const sandbox::Limits& limits) {
    auto mishap = answer.mishap(talk.turn(), limits);
    if (mishap && mishap->is_no() && talk.typed().empty()) {
        mishap->faults.front().forgivable = false;
    }
    return mishap;
}

Comparison Comparison::read(yaml::Fields& fields) {
    Comparison comparison;
    if (const yaml::Value match = fields.optional("match")) {
        const std::string name = match.one_of({"forgiving", "lines", "exact"});
        comparison.match =
            name == "exact" ? Match::exact : (name == "lines" ? Match::lines : Match::forgiving);
    }
    const yaml::Value within = fields.optional("within");
    comparison.tolerance = Tolerance::read(within);
    if (within && comparison.match == Match::exact) {
        within.fault("`within` cannot be used with `match: exact`; use `match: lines`");
    }
    return comparison;
}

ExpectedText::ExpectedText(const yaml::Value& value) {
    if (!value.is_map()) {
        text_ = value.text("?");
    } else {
        yaml::Fields fields(value);
        const yaml::Value file = fields.optional("file");
        const yaml::Value regex = fields.optional("regex");
        if (static_cast<bool>(file) == static_cast<bool>(regex)) {
            fields.missing({"file", "regex"},
                           "give text, `{file: PATH}` or `{regex: PATTERN}`; text that holds `: ` "
                           "needs quotes");
        }
        text_ = file ? file.file_content() : regex.text();
        if (!file) {
            pattern_ = std::make_shared<RE2>("(?m)" + text_, RE2::Quiet);
            if (!pattern_->ok()) {
                regex.fault(
                    fmt::format("this pattern is not valid ({}); put `\\` before a symbol "
                                "that is meant as it stands",
                                replace_all(pattern_->error(), "(?m)", "")));
            }
        }
    }
    tokens_ = text::reduce(text::plain_text(text_));
}

ExpectedText ExpectedText::read_part(const yaml::Value& value) {
    ExpectedText expected(value);
    const bool was_read = value.is_text() || !value.at("file").path().empty();
    if (!expected.pattern_ && expected.tokens_.empty() && was_read) {
        value.fault(
            "nothing is left of this text once spacing and punctuation are forgiven; add a "
            "word, or use `{regex: PATTERN}`");
    }
    return expected;
}

ExpectedText ExpectedText::read_whole(const yaml::Value& value, Comparison comparison) {
    ExpectedText expected(value);
    comparison.match = comparison.match.value_or(Match::forgiving);
    expected.comparison_ = comparison;
    if (!expected.pattern_ && comparison.match == Match::forgiving && expected.tokens_.empty() &&
        value.is_text() && !trim(expected.text_).empty()) {
        value.fault(
            "nothing is left of this text once punctuation is forgiven; add `match: exact`");
    }
    return expected;
}

std::string ExpectedText::described() const {
    return pattern_ ? "what the task asks for" : in_quotes(text_);
}

std::optional<std::string> ExpectedText::find_in(const std::string& plain_text) const {
    if (!pattern_) {
        return text::holds(text::reduce(plain_text), tokens_) ? std::optional(text_) : std::nullopt;
    }
    re2::StringPiece match;
    return pattern_->Match(plain_text, 0, plain_text.size(), RE2::UNANCHORED, &match, 1)
               ? std::optional(std::string(match))
               : std::nullopt;
}

std::optional<std::string> ExpectedText::exact_difference(const std::string& output) const {
    if (output == text_) {
        return std::nullopt;
    }
    if (output + "\n" == text_) {
        return "is right, but its last line must end with a new line.";
    }
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(output, text_).in1 - output.begin());
    if (trim(line_around(output, at)) == trim(line_around(text_, at))) {
        return fmt::format("differs in its spaces or blank lines, at line {}.",
                           std::ranges::count(output.substr(0, at), '\n') + 1);
    }
    return line_difference(output, at, text_, at);
}

std::optional<std::string> ExpectedText::lines_difference(const std::string& output) const {
    const std::string seen = visible_lines(output);
    const std::string wanted = visible_lines(text_);
    std::size_t seen_at = 0;
    std::size_t wanted_at = 0;
    while (seen_at < seen.size() && wanted_at < wanted.size()) {
        const std::string_view one = line_around(seen, seen_at);
        const std::string_view other = line_around(wanted, wanted_at);
        if (one != other &&
            !(comparison_.tolerance && same_line(one, other, *comparison_.tolerance))) {
            break;
        }
        seen_at = std::min(seen_at + one.size() + 1, seen.size());
        wanted_at = std::min(wanted_at + other.size() + 1, wanted.size());
    }
    if (seen_at == seen.size() && wanted_at == wanted.size()) {
        return std::nullopt;
    }
    if (seen_at == seen.size()) {
        return line_difference(seen + "\n", seen_at + 1, wanted, wanted_at);
    }
    if (wanted_at < wanted.size() &&
        trim(line_around(seen, seen_at)) == trim(line_around(wanted, wanted_at))) {
        return fmt::format("differs in the spaces at the start of line {}.",
                           std::ranges::count(seen.substr(0, seen_at), '\n') + 1);
    }
    return line_difference(seen, seen_at, wanted, wanted_at);
}

std::optional<std::string> ExpectedText::forgiving_difference(const std::string& plain) const {
    if (tokens_.empty()) {
        return trim(plain) == trim(text_) ? std::nullopt
                                          : std::optional(line_difference(plain, 0, text_, 0));
    }
    const text::Tokens seen = text::reduce(plain);
    std::function<bool(double, double)> is_near;
    if (comparison_.tolerance) {
        is_near = std::bind_front(&Tolerance::allows, *comparison_.tolerance);
    }
    const auto index = text::first_difference(seen, tokens_, is_near);
    if (!index) {
        return std::nullopt;
    }
    const std::string wanted = text::plain_text(text_);
    return line_difference(plain, *index < seen.size() ? seen[*index].begin : plain.size(), wanted,
                           *index < tokens_.size() ? tokens_[*index].begin : wanted.size());
}

std::optional<Evidence> ExpectedText::difference(const std::string& output,
                                                 const std::string& what) const {
    const std::string plain = text::plain_text(output);
    std::optional<std::string> how;
    const bool exact = comparison_.match == Match::exact;
    if (!pattern_ && comparison_.match == Match::lines) {
        how = lines_difference(valid_utf8(output));
    } else if (!pattern_) {
        how = exact ? exact_difference(output) : forgiving_difference(plain);
    } else if (!full_match(plain, *pattern_) && !full_match(std::string(trim(plain)), *pattern_)) {
        how = "should be " + described() + ".";
    }
    if (!how) {
        return std::nullopt;
    }
    return Evidence{.message = what + " " + *how,
                    .expected = shorten(shown(), longest_shown),
                    .seen = shorten(exact ? output : plain, longest_shown)};
}

ExpectedFiles::ExpectedFiles(const yaml::Value& value, Comparison comparison) {
    comparison.match = comparison.match.value_or(Match::lines);
    for (const yaml::Value& entry : value.entries()) {
        require_inner_path(entry.name(), entry);
        files_.emplace_back(entry.name(), ExpectedText::read_whole(entry, comparison));
    }
}

Strings ExpectedFiles::names() const {
    Strings all;
    for (const auto& [name, text] : files_) {
        all.push_back(name);
    }
    return all;
}

Finding ExpectedFiles::judge(const Files& written, const Files& given) const {
    Finding finding;
    for (const auto& [name, text] : files_) {
        const auto file = std::ranges::find(written, name, &File::path);
        const bool exists = file != written.end();
        const std::optional<Evidence> wrong =
            exists ? text.difference(file->content, "The file `" + name + "`")
                   : Evidence{"Your program should write the file `" + name +
                              "`, but there is no such file."};
        if (wrong) {
            finding.add(wrong_answer(*wrong, exists && !trim(file->content).empty() &&
                                                 std::ranges::count(given, *file) == 0)
                            .named(name + (exists ? file->content : "")));
        }
    }
    return finding;
}

ExpectedExit::ExpectedExit(const yaml::Value& value) {
    const std::string text = lower(value.text("any"));
    if (text == "any") {
        return;
    }
    const double status = parse_number(text).value_or(-1);
    if (status < 0 || status > 255 || status != static_cast<double>(static_cast<long>(status))) {
        value.fault("`exit` must be a status from 0 to 255, or `any`");
        return;
    }
    status_ = static_cast<long>(status);
}

std::optional<std::string> ExpectedExit::difference(const sandbox::Turn& turn) const {
    if (turn.waits()) {
        return "your program should have ended, but it was still waiting for input.";
    }
    if (status_ && *status_ != turn.code) {
        return fmt::format("your program ended with exit status {}; it should be {}.", turn.code,
                           *status_);
    }
    return std::nullopt;
}

}  // namespace grader::check
