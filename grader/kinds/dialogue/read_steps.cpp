#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/kinds/dialogue/step.hpp"

namespace grader::check::dialogue {
namespace {

Refuses read_refuses(const yaml::Value& value, const std::vector<Step>& earlier) {
    if (std::ranges::none_of(earlier,
                             [](const Step& step) { return std::holds_alternative<Send>(step); })) {
        value.fault("there is nothing to refuse yet; `send` the bad input first");
    }
    if (value.is_map()) {
        yaml::Fields fields(value);
        return {fields.required("unlike").texts()};
    }
    if (!value.is_text() || lower(value.text()) != "true") {
        value.fault("`refuses` must be `true`, or `{unlike: LINE}` with a line that is accepted");
    }
    return {};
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
    const Strings keys{"send",    "eof",   "expect", "never", "number", "line",
                       "refuses", "waits", "exit",   "says",  "shows"};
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
        steps.emplace_back(ExpectedNumber::read(number));
    } else if (const yaml::Value line = item.at("line")) {
        steps.emplace_back(ExpectedPieces(line));
    } else if (const yaml::Value refuses = item.at("refuses")) {
        steps.emplace_back(read_refuses(refuses, steps));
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

}  // namespace

std::vector<Step> read_steps(const yaml::Value& list, const Context& context) {
    std::vector<Step> steps;
    for (const yaml::Value& item : list.items()) {
        read_step(item, context, steps);
    }
    if (list.items().empty()) {
        list.fault("this dialogue is empty; add steps such as `- expect: Hello`");
    }
    return steps;
}

}  // namespace grader::check::dialogue
