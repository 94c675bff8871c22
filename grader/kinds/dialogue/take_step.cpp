#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/dialogue/refusal.hpp"
#include "grader/kinds/dialogue/step.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::dialogue {
namespace {

/// Whether a number stands in the middle of a long count, as it would if every candidate were
/// listed.
bool is_only_counted_past(const std::vector<double>& numbers, std::size_t at) {
    constexpr std::size_t long_count = 20;
    const auto steps = [&](std::size_t to) { return std::abs(numbers[to] - numbers[to - 1]) == 1; };
    std::size_t first = at;
    std::size_t last = at;
    while (first > 0 && steps(first)) {
        --first;
    }
    while (last + 1 < numbers.size() && steps(last + 1)) {
        ++last;
    }
    return first < at && at < last && last - first >= long_count;
}

class StepTaker {
public:
    StepTaker(program::User& user, Answer& answer, const Strings& accepted)
        : user_(user), answer_(answer), facts_(facts_of(answer.context())), accepted_(accepted) {}

    Finding operator()(const Send& send) const {
        if (user_.turn().waits()) {
            user_.type({send.line});
            return Finding::yes();
        }
        if (!send.line) {
            return Finding::yes();
        }
        return wrong("more input", "your program ended, but it should have asked for more input.");
    }

    Finding operator()(const Expect& expect) const {
        static const RE2 about_pausing(
            text::with_word_lists("(?i){press}|{enter_key}|key|continue"));
        if (user_.prompt().is_pause() &&
            expect.text.find_in(user_.screen().substr(user_.prompt().begin)) &&
            partial_match(expect.text.text(), about_pausing)) {
            user_.leave_pause_alone();
        }
        return expect.text.find_in(user_.text())
                   ? printed(expect.text.shown())
                   : not_printed(expect.text.described(), expect.text.shown(),
                                 attempts(expect.text.text()));
    }

    Finding operator()(const Never& never) const {
        const auto found = never.text.find_in(user_.text());
        return found ? wrong("never " + *found,
                             fmt::format("your program printed {}, which it should not.",
                                         in_quotes(*found)),
                             works_out() || has_replied())
                     : Finding::yes();
    }

    Finding operator()(const ExpectedNumber& number) const {
        const std::vector<double> numbers = text::numbers_in(user_.text());
        bool counted_past = false;
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            if (number.allows(numbers[at]) &&
                (user_.typed().empty() || !is_only_counted_past(numbers, at))) {
                return printed(format_number(number.value));
            }
            counted_past = counted_past || number.allows(numbers[at]);
        }
        if (counted_past) {
            return Finding::cannot_tell(
                {when_typed(user_.typed()) + ", your program printed " + number.described() +
                 " only in a long run of numbers. Your teacher will look at it."});
        }
        return not_printed("the number " + number.described(), number.described(),
                           works_out(false));
    }

    Finding operator()(const ExpectedPieces& pieces) const {
        return pieces.found_in(user_.text()) ? printed(pieces.described())
                                             : not_printed("a line with " + pieces.described(),
                                                           pieces.described(), works_out());
    }

    Finding operator()(const Refuses& refuses) const {
        const Finding::Outcome outcome = judge_refusal(user_, refuses.unlike, accepted_);
        if (outcome == Finding::Outcome::yes) {
            return Finding::yes();
        }
        Finding finding = wrong(
            "refuses",
            outcome == Finding::Outcome::no
                ? "your program should have refused that, with a message in your own words."
                : "your program should refuse that. Your teacher will look at whether it does.");
        finding.evidence.seen = shorten(trim(user_.text()), 1500);
        return outcome == Finding::Outcome::no ? finding : finding.in_doubt();
    }

    Finding operator()(const Waits& waits) const {
        if (user_.turn().waits() == waits.wanted) {
            return Finding::yes();
        }
        return wrong(fmt::format("waits {}", waits.wanted),
                     waits.wanted ? "your program ended, but it should have asked for input."
                                  : "your program was still waiting for input.");
    }

    Finding operator()(const ExpectedExit& exit) const {
        const auto how = exit.difference(user_.turn());
        return how ? wrong("exit", *how) : Finding::yes();
    }

    Finding operator()(const Says& says) const {
        const text::Likeness likeness = facts_.says(*says.message, lines_of(user_.text()));
        if (likeness == text::Likeness::yes) {
            return printed(says.message->example);
        }
        Finding missing = not_printed(in_quotes(says.message->example), says.message->example,
                                      attempts(says.message->example));
        if (likeness == text::Likeness::near) {
            missing.evidence.seen = facts_.nearest_line(*says.message, user_.text());
            missing.evidence.unknowns = {
                {Unknown::Kind::fact, missing.evidence.seen, says.message->name}};
            return missing.in_doubt();
        }
        return missing;
    }

    Finding operator()(const Shows& shows) const {
        const Strings lines = lines_of(user_.text());
        const auto readings = facts_.readings(*shows.fact, lines);
        if (readings && readings->contains(shows.items)) {
            return printed(items_in_words(shows.items));
        }
        const std::string items = items_in_words(shows.items);
        const Finding missing =
            not_printed(items + " under " + in_quotes(shows.fact->example), items, works_out());
        const bool under_another_heading =
            !readings && std::ranges::any_of(
                             facts_.groups(*shows.fact, lines),
                             [&](const auto& group) { return group.second.contains(shows.items); });
        return under_another_heading ? missing.in_doubt() : missing;
    }

private:
    /// Dialogues that type the same, and then miss the same `wanted`, have one fault.
    Finding wrong(const std::string& wanted, const std::string& how, bool attempted = false) const {
        return wrong_answer({when_typed(user_.typed()) + ", " + how}, attempted)
            .named(join(user_.typed(), "\n") + "\n" + wanted);
    }

    /// What was wanted is kept, to see later whether the output depends on the input at all.
    Finding printed(const std::string& expected) const {
        return Finding::yes({.expected = user_.typed().empty() ? "" : expected});
    }

    Finding not_printed(const std::string& described, const std::string& expected,
                        bool attempted) const {
        const std::string_view seen = trim(user_.text());
        Finding finding =
            wrong("prints " + expected,
                  fmt::format("your program should have printed {}, but it {}.", described,
                              seen.empty() ? "printed nothing" : "did not"),
                  attempted);
        finding.evidence.expected = shorten(expected, 1500);
        finding.evidence.tells_expected = true;
        finding.evidence.seen = shorten(seen, 1500);
        return finding;
    }

    /// This turn's lines, without those that the opening turn had too.
    Strings fresh_lines() const {
        const Strings opening = user_.typed().empty() ? Strings{} : lines_of(user_.turns().front());
        Strings lines = lines_of(user_.text());
        std::erase_if(lines,
                      [&](auto& line) { return trim(line).empty() || is_among(line, opening); });
        return lines;
    }

    bool has_replied() const { return !user_.typed().empty() && !fresh_lines().empty(); }

    bool works_out(bool words_count = true) const {
        return OwnWords::of(answer_).works_out(fresh_lines(), join(user_.typed(), " "),
                                               words_count);
    }

    /// Whether it worked something out, or has these words and chose others.
    bool attempts(const std::string& words) const {
        return works_out() || (has_replied() && OwnWords::of(answer_).has_phrase(words));
    }

    program::User& user_;
    Answer& answer_;
    const Facts& facts_;
    const Strings& accepted_;
};

}  // namespace

Finding take_step(const Step& step, program::User& user, Answer& answer, const Strings& accepted) {
    return std::visit(StepTaker(user, answer, accepted), step);
}

}  // namespace grader::check::dialogue
