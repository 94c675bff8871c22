#include "grader/check/behaviour/dialogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/expected.hpp"
#include "grader/check/facts/facts.hpp"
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
struct Says {
    const Fact* message = nullptr;
};
struct Shows {
    const Fact* fact = nullptr;
    match::Items items;
};
using Step = std::variant<Send, Expect, Never, Number, Waits, ExpectedExit, Says, Shows>;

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

Shows read_shown(const yaml::Value& entry, const Context& context) {
    Shows shows{read_fact_name(entry.name(), entry, context, false)};
    for (const yaml::Value& item :
         shows.fact != nullptr ? entry.items() : std::vector<yaml::Value>{}) {
        const bool is_number = shows.fact->kind == Fact::Kind::number;
        const std::string word = is_number ? format_number(item.number()) : fold_case(item.text());
        if (!is_number && std::ranges::count(shows.fact->items, word) == 0) {
            item.fault_unknown("item", word, shows.fact->items);
        }
        shows.items.insert(word);
    }
    return shows;
}

void read_step(const yaml::Value& item, const Context& context, std::vector<Step>& steps) {
    const Strings keys{"send",  "eof",  "expect", "never", "number",
                       "waits", "exit", "says",   "shows"};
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
    } else if (const yaml::Value says = item.at("says")) {
        steps.emplace_back(Says{read_fact_name(says.text(), says, context, true)});
    }
    for (const yaml::Value& entry : item.at("shows").entries()) {
        steps.emplace_back(read_shown(entry, context));
    }
}

/// Takes one step at a time, and says what is wrong if one fails.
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

class Dialogue : public Check {
public:
    Dialogue(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup), files_(fields.optional("writes"), Comparison::read(fields)) {
        const yaml::Value list = fields.required("dialogue");
        for (const yaml::Value& item : list.items()) {
            read_step(item, scope.context, steps_);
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
    /// Anyone would press the key at "press any key", so a step that fails there is tried after it.
    std::optional<Finding> take(const Step& step, const Answer& answer,
                                terminal::Conversation& talk) const {
        constexpr int most_keys = 3;
        std::optional<Finding> first_wrong;
        for (int keys = 0;; ++keys) {
            if (auto mishap = answer.mishap(talk.turn(), setup_.limits)) {
                return first_wrong ? first_wrong : mishap;
            }
            const auto* send = std::get_if<Send>(&step);
            const bool pauses =
                talk.turn().state == sandbox::State::waiting_for_key && keys < most_keys;
            const bool in_the_way = pauses && send != nullptr && send->line != "" &&
                                    contains(lower(talk.text()), "any key");
            if (!in_the_way) {
                const auto wrong = std::visit(StepTaker(talk, facts_of(answer.context())), step);
                first_wrong = first_wrong ? first_wrong : wrong;
                if (!wrong || !pauses || std::holds_alternative<Never>(step)) {
                    return wrong ? first_wrong : wrong;
                }
            }
            talk.send({""});
        }
    }

    Finding converse(const Answer& answer, terminal::Conversation& talk) const {
        for (const Step& step : steps_) {
            if (auto wrong = take(step, answer, talk)) {
                return *wrong;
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
