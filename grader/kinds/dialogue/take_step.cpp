#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/combine/slips.hpp"
#include "grader/kinds/dialogue/refusal.hpp"
#include "grader/kinds/dialogue/step.hpp"

namespace grader::check::dialogue {
namespace {

class StepTaker {
public:
    using Wrong = std::optional<Finding>;

    StepTaker(Talk& talk, const Facts& facts, const Strings& accepted)
        : talk_(talk), facts_(facts), accepted_(accepted) {}

    Wrong operator()(const Send& send) const {
        if (talk_.turn().waits()) {
            talk_.send(send.line);
            return std::nullopt;
        }
        if (!send.line) {
            return std::nullopt;
        }
        return wrong(
            "your program ended, but it should have asked for input. The next thing to "
            "type was " +
            in_quotes(*send.line) + ".");
    }

    Wrong operator()(const Expect& expect) const {
        static const RE2 about_pausing(R"((?i)press|hit|enter|return|key|continue)");
        if (const std::string prompt = talk_.pause_prompt();
            !prompt.empty() && expect.text.found_in(prompt) &&
            RE2::PartialMatch(expect.text.text(), about_pausing)) {
            talk_.leave_pause_to_rubric();
        }
        return expect.text.found_in(talk_.text())
                   ? Wrong()
                   : not_printed(expect.text.described(), expect.text.text());
    }

    Wrong operator()(const Never& never) const {
        return never.text.found_in(talk_.text())
                   ? wrong(fmt::format("your program printed {}, which it should not.",
                                       never.text.described()))
                   : Wrong();
    }

    Wrong operator()(const ExpectedNumber& number) const {
        if (std::ranges::any_of(text::numbers_in(talk_.text()),
                                [&](double seen) { return number.allows(seen); })) {
            return std::nullopt;
        }
        return not_printed("the number " + number.described(), number.described());
    }

    Wrong operator()(const ExpectedPieces& pieces) const {
        return pieces.found_in(talk_.text())
                   ? Wrong()
                   : not_printed("a line with " + pieces.described(), pieces.described());
    }

    Wrong operator()(const Refuses& refuses) const {
        const Finding::Outcome outcome = judge_refusal(talk_, refuses.unlike, accepted_);
        if (outcome == Finding::Outcome::yes) {
            return std::nullopt;
        }
        Finding finding = *wrong(
            outcome == Finding::Outcome::no
                ? "your program should have refused that, with a message in your own words."
                : "your program should refuse that. Your teacher will look at whether it does.");
        finding.outcome = outcome;
        finding.evidence.seen = shorten(trim(talk_.text()), 1500);
        return finding;
    }

    Wrong operator()(const Waits& waits) const {
        if (talk_.turn().waits() == waits.wanted) {
            return std::nullopt;
        }
        return wrong(waits.wanted ? "your program ended, but it should have asked for input."
                                  : "your program was still waiting for input.");
    }

    Wrong operator()(const ExpectedExit& exit) const {
        const auto how = exit.difference(talk_.turn());
        return how ? wrong(*how) : Wrong();
    }

    Wrong operator()(const Says& says) const {
        const text::Likeness likeness = facts_.says(*says.message, lines_of(talk_.text()));
        if (likeness == text::Likeness::yes) {
            return std::nullopt;
        }
        const Finding missing =
            *not_printed(in_quotes(says.message->example), says.message->example);
        return likeness == text::Likeness::near ? Finding::cannot_tell(missing.evidence) : missing;
    }

    Wrong operator()(const Shows& shows) const {
        const Strings lines = lines_of(talk_.text());
        const auto readings = facts_.readings(*shows.fact, lines);
        if (readings && readings->contains(shows.items)) {
            return std::nullopt;
        }
        const std::string items = items_in_words(shows.items);
        const Finding missing =
            *not_printed(items + " under " + in_quotes(shows.fact->example), items);
        const bool under_another_heading =
            !readings && std::ranges::any_of(
                             facts_.groups(*shows.fact, lines),
                             [&](const auto& group) { return group.second.contains(shows.items); });
        return under_another_heading ? Finding::cannot_tell(missing.evidence) : missing;
    }

private:
    Wrong wrong(const std::string& how) const {
        return Finding::no({when_typed(talk_.typed()) + ", " + how});
    }

    Wrong not_printed(const std::string& described, const std::string& expected) const {
        const std::string_view seen = trim(talk_.text());
        Wrong finding = wrong(fmt::format("your program should have printed {}, but it {}.",
                                          described, seen.empty() ? "printed nothing" : "did not"));
        finding->evidence.expected = shorten(expected, 1500);
        finding->evidence.seen = shorten(seen, 1500);
        return finding;
    }

    Talk& talk_;
    const Facts& facts_;
    const Strings& accepted_;
};

}  // namespace

std::optional<Finding> take_step(const Step& step, Talk& talk, const Facts& facts,
                                 const Strings& accepted) {
    return std::visit(StepTaker(talk, facts, accepted), step);
}

std::string slip_of(const Step& step, const Talk& talk, const OwnWords& own) {
    const Strings lines = talk.fresh_lines();
    const bool works_out = own.works_out(lines, join(talk.typed(), " "),
                                         !std::holds_alternative<ExpectedNumber>(step));
    const bool has_replied = !lines.empty() && !talk.typed().empty();
    bool attempted = false;
    if (const auto* expect = std::get_if<Expect>(&step)) {
        // It has the words, and chose others.
        attempted = works_out || (has_replied && own.has_phrase(expect->text.text()));
    } else if (const auto* says = std::get_if<Says>(&step)) {
        attempted = works_out || (has_replied && own.has_phrase(says->message->example));
    } else if (std::holds_alternative<ExpectedNumber>(step) ||
               std::holds_alternative<ExpectedPieces>(step) ||
               std::holds_alternative<Shows>(step) || std::holds_alternative<Never>(step)) {
        attempted = works_out || (has_replied && std::holds_alternative<Never>(step));
    }
    return attempted ? wrong_answer : Finding::unforgivable;
}

}  // namespace grader::check::dialogue
