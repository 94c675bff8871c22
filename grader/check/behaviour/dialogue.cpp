#include "grader/check/behaviour/dialogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/expected.hpp"
#include "grader/check/wording.hpp"
#include "grader/terminal/conversation.hpp"

namespace grader::check {
namespace {

struct Send {
    std::optional<std::string> line;
};
struct Expect {
    ExpectedText text;
};
struct Never {
    ExpectedText text;
};
struct Number {
    double value = 0;
    double within = 0;
};
struct Waits {
    bool wanted = true;
};
using Step = std::variant<Send, Expect, Never, Number, Waits, ExpectedExit>;

Number read_number(const yaml::Value& value) {
    if (!value.is_map()) {
        return {value.number()};
    }
    yaml::Fields fields(value);
    const Number number{fields.required("value").number(), fields.optional("within").number()};
    if (number.within < 0) {
        value.at("within").fault("`within` must be 0 or more");
    }
    return number;
}

void read_step(const yaml::Value& item, std::vector<Step>& steps) {
    const Strings keys{"send", "eof", "expect", "never", "number", "waits", "exit"};
    yaml::Fields fields(item);
    const auto given = std::ranges::count_if(
        keys, [&](const std::string& key) { return static_cast<bool>(fields.optional(key)); });
    if (given > 1) {
        item.fault("a step does one thing; start each with `- ` on a line of its own");
    } else if (given == 0 && item.entries().empty()) {
        fields.missing(keys, "this step is empty; use one of: " + join(keys, ", "));
    }
    if (const yaml::Value send = item.at("send")) {
        const Strings lines = lines_of(send.content());
        for (const std::string& line : lines.empty() ? Strings{""} : lines) {
            steps.emplace_back(Send{line});
        }
    } else if (const yaml::Value eof = item.at("eof")) {
        if (!eof.flag(true)) {
            eof.fault("`eof` can only be `true`; remove this step to leave the input open");
        }
        steps.emplace_back(Send{});
    } else if (const yaml::Value expect = item.at("expect")) {
        steps.emplace_back(Expect{ExpectedText::read_part(expect)});
    } else if (const yaml::Value never = item.at("never")) {
        steps.emplace_back(Never{ExpectedText::read_part(never)});
    } else if (const yaml::Value number = item.at("number")) {
        steps.emplace_back(read_number(number));
    } else if (const yaml::Value waits = item.at("waits")) {
        steps.emplace_back(Waits{waits.flag(true)});
    } else if (const yaml::Value exit = item.at("exit")) {
        steps.emplace_back(ExpectedExit(exit));
    }
}

/// Takes one step at a time, and says what is wrong if one fails.
class StepTaker {
public:
    using Wrong = std::optional<Evidence>;

    explicit StepTaker(terminal::Conversation& talk) : talk_(talk) {}

    Wrong operator()(const Send& send) const {
        if (talk_.turn().waits()) {
            talk_.send({send.line});
            return std::nullopt;
        }
        if (!send.line) {
            return std::nullopt;
        }
        return wrong("your program ended, but it should have asked for input. The next thing to "
                     "type was " + in_quotes(*send.line) + ".");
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

private:
    Wrong wrong(const std::string& how) const {
        return Evidence{when_typed(talk_.typed()) + ", " + how};
    }

    Wrong not_printed(const std::string& described, const std::string& expected) const {
        const std::string_view seen = trim(talk_.text());
        Wrong evidence = wrong(fmt::format(
            "your program should have printed {}, but it printed {}{}", described,
            seen.empty() ? "nothing" : in_quotes(seen),
            talk_.turn().waits() ? ", and was still waiting for input." : "."));
        evidence->expected = shorten(expected, 1500);
        evidence->seen = shorten(seen, 1500);
        return evidence;
    }

    terminal::Conversation& talk_;
};

class Dialogue : public Check {
public:
    Dialogue(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup), files_(fields.optional("writes"), Comparison::read(fields)) {
        const yaml::Value list = fields.required("dialogue");
        for (const yaml::Value& item : list.items()) {
            read_step(item, steps_);
        }
        if (list.items().empty()) {
            list.fault("this dialogue is empty; add steps such as `- expect: Hello`");
        }
    }

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        sandbox::Run run = answer.run_of(answer.build().program, setup_);
        run.collect = files_.names();
        terminal::Conversation talk(answer.sandbox(), run);
        Finding finding = converse(answer, talk);
        finding.evidence.conversation = talk.record();
        return finding;
    }

private:
    Finding converse(const Answer& answer, terminal::Conversation& talk) const {
        for (const Step& step : steps_) {
            // Anyone would press the key in "press any key to close".
            if (std::holds_alternative<ExpectedExit>(step) &&
                talk.turn().state == sandbox::State::waiting_for_key) {
                talk.send({""});
            }
            if (auto mishap = answer.mishap(talk.turn(), setup_.limits)) {
                return *mishap;
            }
            if (auto wrong = std::visit(StepTaker(talk), step)) {
                return Finding::no(*wrong);
            }
        }
        if (!files_.empty()) {
            if (auto mishap = answer.mishap(talk.turn(), setup_.limits)) {
                return *mishap;
            }
            const auto wrong = files_.difference(talk.finish());
            return wrong ? Finding::no(*wrong) : Finding::yes();
        }
        const auto is_never = [](const Step& step) { return std::holds_alternative<Never>(step); };
        if (std::ranges::all_of(steps_, is_never) && trim(talk.text()).empty()) {
            return Finding::no({"Your program printed nothing."});
        }
        return Finding::yes();
    }

    Setup setup_;
    ExpectedFiles files_;
    std::vector<Step> steps_;
};

}  // namespace

CheckPointer read_dialogue(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Dialogue>(fields, scope);
}

}  // namespace grader::check
