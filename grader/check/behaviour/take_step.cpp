#include <fmt/core.h>

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/step.hpp"
#include "grader/check/wording.hpp"

namespace grader::check::dialogue {
namespace {

class StepTaker {
public:
    using Wrong = std::optional<Finding>;

    StepTaker(terminal::Conversation& talk, const Facts& facts) : talk_(talk), facts_(facts) {}

    Wrong operator()(const Send& send) const {
        if (talk_.turn().waits()) {
            talk_.send({send.line});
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

    Wrong operator()(const Number& number) const {
        if (std::ranges::any_of(match::numbers_in(talk_.text()), [&](double seen) {
                return match::near_enough(seen, number.value, number.within);
            })) {
            return std::nullopt;
        }
        const std::string value = fmt::format("{}", number.value);
        return not_printed(
            "the number " + value +
                (number.within > 0 ? fmt::format(" (give or take {})", number.within) : ""),
            value);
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
        const match::Likeness likeness = facts_.says(*says.message, lines_of(talk_.text()));
        if (likeness == match::Likeness::yes) {
            return std::nullopt;
        }
        const Finding missing =
            *not_printed(in_quotes(says.message->example), says.message->example);
        return likeness == match::Likeness::near ? Finding::cannot_tell(missing.evidence) : missing;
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
        Wrong finding =
            wrong(fmt::format("your program should have printed {}, but it printed {}{}", described,
                              seen.empty() ? "nothing" : in_quotes(seen),
                              talk_.turn().waits() ? ", and was still waiting for input." : "."));
        finding->evidence.expected = shorten(expected, 1500);
        finding->evidence.seen = shorten(seen, 1500);
        return finding;
    }

    terminal::Conversation& talk_;
    const Facts& facts_;
};

}  // namespace

std::optional<Finding> take_step(const Step& step, terminal::Conversation& talk,
                                 const Facts& facts) {
    return std::visit(StepTaker(talk, facts), step);
}

}  // namespace grader::check::dialogue
