#pragma once

#include <memory>

#include "grader/check/answer.hpp"
#include "grader/check/tolerance.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/tokens.hpp"
#include "grader/yaml/value.hpp"

namespace re2 {
class RE2;
}

namespace grader::check {

/// A no for output that is wrong. `once` may forgive it only if the work was `attempted`.
Finding wrong_answer(Evidence evidence, bool attempted = false);

/// The crash or the limit that ended the latest turn. One before any input is never forgiven.
std::optional<Finding> mishap_in(const Answer& answer, const program::Conversation& talk,
                                 const sandbox::Limits& limits);

/// How a whole output is compared: the keys `match` and `within`.
struct Comparison {
    enum class Match { forgiving, lines, exact };
    std::optional<Match> match;  ///< By default, output is `forgiving` and a file `lines`.
    std::optional<Tolerance> tolerance;

    static Comparison read(yaml::Fields& fields);
};

/// Text that a rubric expects: written in place, `{file: PATH}` or `{regex: PATTERN}`.
class ExpectedText {
public:
    /// To be found in a turn.
    static ExpectedText read_part(const yaml::Value& value);
    /// To be compared with a whole output, so it may be empty.
    static ExpectedText read_whole(const yaml::Value& value, Comparison comparison);

    const std::string& text() const { return text_; }
    /// The text as a student may be shown it: nothing of a pattern.
    std::string shown() const { return pattern_ ? "" : text_; }
    /// The same for the middle of a message.
    std::string described() const;

    /// The words of the text that match, if any do.
    std::optional<std::string> find_in(const std::string& plain_text) const;
    bool is_exact() const { return comparison_.match == Comparison::Match::exact; }

    /// If `output` is not the whole text, where it first differs. `what` is "Your output", say.
    std::optional<Evidence> difference(const std::string& output, const std::string& what) const;

private:
    explicit ExpectedText(const yaml::Value& value);
    std::optional<std::string> exact_difference(const std::string& output) const;
    std::optional<std::string> lines_difference(const std::string& output) const;
    std::optional<std::string> forgiving_difference(const std::string& plain) const;

    std::string text_;
    text::Tokens tokens_;
    std::shared_ptr<const re2::RE2> pattern_;
    Comparison comparison_;
};

/// `writes:` the files that a run must leave behind.
class ExpectedFiles {
public:
    ExpectedFiles(const yaml::Value& value, Comparison comparison);

    bool empty() const { return files_.empty(); }
    Strings names() const;
    /// A no if any is wrong. One that is as it was `given` was not attempted.
    Finding judge(const Files& written, const Files& given) const;

private:
    std::vector<std::pair<std::string, ExpectedText>> files_;
};

/// `exit:` a status, or `any`.
class ExpectedExit {
public:
    explicit ExpectedExit(const yaml::Value& value);

    /// For a turn with no mishap: what is wrong with how it ended, as "your program …".
    std::optional<std::string> difference(const sandbox::Turn& turn) const;

private:
    std::optional<long> status_;
};

}  // namespace grader::check
