#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/check/wording.hpp"
#include "grader/kinds/game/criteria/game_checks.hpp"
#include "grader/kinds/game/criteria/reading.hpp"
#include "grader/kinds/game/criteria/telling.hpp"

namespace grader::check::game {
namespace {

Finding opens_with(Study& study, const Fact& fact) {
    const std::string absent =
        fmt::format("At the start, your program should say {}", in_quotes(fact.example));
    if (study.obstacle()) {
        const auto says_it = [&](const syntax::StringLiteral& string) {
            return study.facts().says(fact, string.text) == text::Likeness::yes;
        };
        if (study.obstacle()->is_no() && std::ranges::any_of(strings_for(study, fact), says_it)) {
            return Finding::yes();
        }
        // In code too broken to parse, the words may be there with no quotes round them.
        const bool in_the_text =
            is_garbled(study.anatomy()) &&
            study.facts().says(fact, lines_of(study.anatomy().outline->tree().text())) !=
                text::Likeness::no;
        return by_reading(study, in_the_text || !strings_for(study, fact).empty(), absent);
    }
    // It may run over several lines, but neither a question nor a display is part of it.
    static const RE2 question(R"([^.!\n]*(\?|\bor\b)[^.!\n]*)");
    std::string statements;
    for (const std::string& line : lines_of(study.opening().text)) {
        const std::string heading = line.substr(0, line.find(':'));
        const bool is_display =
            text::words_of(heading).size() <= 7 && study.facts().has_a_label(heading);
        statements += is_display ? "" : line + "\n";
    }
    RE2::GlobalReplace(&statements, question, " ");
    Evidence evidence{absent, study.opening().conversation, fact.example};
    switch (study.facts().says(fact, statements)) {
    case text::Likeness::yes:
        return Finding::yes({.conversation = evidence.conversation});
    case text::Likeness::near:
        evidence.message += " Your teacher will decide whether your own words say the same.";
        return Finding::cannot_tell(evidence);
    default:
        return study.opening().mishap && !strings_for(study, fact).empty()
                   ? by_reading(study, true, absent)
                   : Finding::no(evidence);
    }
}

Finding asks_for_a_choice(Study& study) {
    const bool stores = stores_input(study.anatomy());
    if (!study.obstacle() && study.asks()) {
        return stores ? Finding::yes({.conversation = study.opening().conversation})
                      : Finding::no({"Your program asks for a choice, but does not keep the answer "
                                     "in a variable."});
    }
    const auto typed = [](const Utterance& utterance) { return utterance.typed; };
    if (stores && study.anatomy().outline && study.obstacle() && study.obstacle()->is_no()) {
        return Finding::yes();
    }
    return by_reading(
        study,
        (stores || is_garbled(study.anatomy())) &&
            (study.obstacle() || std::ranges::none_of(study.opening().conversation, typed)),
        "Your program never asks for a choice.");
}

/// The slots' first values as their declarations give them, for a program that shows none.
Strings declared_values(const Anatomy& anatomy) {
    Strings values;
    for (const probe::Slot& slot : anatomy.slots.all) {
        const auto& variables = anatomy.outline->variables();
        const syntax::Node value =
            std::ranges::find(variables, slot.variable, &syntax::Variable::name)->value;
        if (!syntax::is_integer(value) && !syntax::is_string(value)) {
            return {};
        }
        values.push_back(syntax::is_integer(value)
                             ? "i" + std::string(value.text())
                             : "s" + syntax::string_literals(value).front().text);
    }
    return values;
}

Finding starts_with_integers(Study& study) {
    const Anatomy& anatomy = study.anatomy();
    const std::string wanted = study.rules().describe(study.table().start);
    const bool seen = !study.obstacle() && study.codec();
    const Strings values = seen ? study.starting_values() : declared_values(anatomy);
    if (values.empty()) {
        const bool partly = anatomy.slots.absent.size() < study.rules().variables.size() &&
                            anatomy.slots.all.empty();
        if (partly && !anatomy.slots.absent.empty() &&
            (study.obstacle() || study.played().size() <= study.rules().choices.size())) {
            return Finding::no({fmt::format("There is no variable for {}. Start with {}.",
                                            in_words(anatomy.slots.absent), wanted)});
        }
        return by_reading(study, has_logic(anatomy) || !anatomy.slots.all.empty(),
                          "Your program should start with " + wanted + ".");
    }
    for (std::size_t variable = 0; variable < study.table().start.size(); ++variable) {
        const std::size_t slot = seen ? study.codec()->slot_of(variable) : variable;
        if (values.at(slot) != "i" + std::to_string(study.table().start[variable])) {
            return Finding::no(
                {.message = fmt::format("`{}` starts as {}; it should be the integer {}.",
                                        anatomy.slots.all[slot].spelled(),
                                        spelled_value(values[slot]), study.table().start[variable]),
                 .source = anatomy.line(anatomy.slots.all[slot].line)});
        }
    }
    return Finding::yes({.source = anatomy.line(anatomy.slots.all.front().line)});
}

class Start : public Check {
public:
    Start(const yaml::Value& value, const Scope& scope) : setup_(scope.setup) {
        rules_for(value, scope.context);
        yaml::Fields fields(value);
        if (const yaml::Value says = fields.optional("says")) {
            says_ = read_fact_name(says.text(), says, scope.context, true);
        }
        asks_ = fields.optional("asks").flag();
        const yaml::Value variables = fields.optional("variables");
        variables.one_of({"integers"});
        integers_ = static_cast<bool>(variables);
        if (!value.at("says") && !asks_ && !integers_) {
            fields.missing({"says", "asks", "variables"},
                           "add `says: FACT`, `asks: true` or `variables: integers`");
        }
    }

    Finding judge(Answer& answer) const override {
        Study& study = Study::of(answer, setup_);
        Finding finding = says_ != nullptr ? opens_with(study, *says_) : Finding::yes();
        if (finding.is_yes() && integers_) {
            finding = starts_with_integers(study);
        }
        return finding.is_yes() && asks_ ? asks_for_a_choice(study) : finding;
    }

private:
    Setup setup_;
    const Fact* says_ = nullptr;
    bool asks_ = false;
    bool integers_ = false;
};

}  // namespace

CheckPointer read_start(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Start>(fields.required("start"), scope);
}

}  // namespace grader::check::game
