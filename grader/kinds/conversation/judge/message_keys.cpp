#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/check/setup.hpp"
#include "grader/check/wording.hpp"
#include "grader/kinds/conversation/judge/messages.hpp"
#include "grader/kinds/conversation/judge/reading.hpp"
#include "grader/kinds/conversation/judge/wordings.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/facts/facts.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

Message message_of(const Fact& fact, const Facts& facts) {
    return {"", in_quotes(fact.example), [fact, &facts](const std::string& sentence) {
                const text::Likeness likeness = facts.says(fact, sentence);
                return likeness == text::Likeness::yes    ? Strength::sure
                       : likeness == text::Likeness::near ? Strength::weak
                                                          : Strength::none;
            }};
}

/// A meaning, a fact, `something`, or else the words themselves.
Message read_message(const yaml::Value& value, const Context& context) {
    const std::string name = value.text("something");
    const Facts& facts = facts_of(context);
    const auto fact = std::ranges::find(facts.all, name, &Fact::name);
    if (fact != facts.all.end() && read_fact_name(name, value, context, true) != nullptr) {
        return message_of(*fact, facts);
    }
    if (name == "something") {
        return {"", "anything about it"};
    }
    if (is_among(name, names_of_meanings())) {
        return Message::of_meaning(name);
    }
    const Strings words = text::words_of(name);
    if (words.empty() || (!value.is_quoted() && !contains(name, " "))) {
        Strings known = names_of_meanings();
        known.emplace_back("something");
        std::ranges::transform(facts.all, std::back_inserter(known), &Fact::name);
        value.fault("`" + name + "` is no meaning or fact; use one of " + join(known, ", ") +
                    ", or put the words in quotes");
    }
    return message_of({.example = name, .wordings = {words}}, facts);
}

/// `unlike:` is written as `given:` is, or holds `given` and the keys of a run.
Plan read_contrast(const yaml::Value& unlike, const Scope& scope, Plan plan) {
    const Inputs& inputs = inputs_of(scope.context);
    plan.last_try.clear();
    const auto is_run_key = [&](const yaml::Value& entry) {
        return is_among(entry.name(), {"given", "chance", "files", "args", "limits", "last_try"}) &&
               std::ranges::count(inputs, entry.name(), &Input::name) == 0;
    };
    if (!unlike.is_map() || std::ranges::none_of(unlike.entries(), is_run_key)) {
        plan.steps = read_given(unlike, scope.context);
        return plan;
    }
    yaml::Fields fields(unlike);
    if (const yaml::Value given = fields.optional("given")) {
        plan.steps = read_given(given, scope.context);
    }
    plan.last_try = read_last_try(fields.optional("last_try"), plan, scope.context);
    plan.setup = read_setup(fields, plan.setup);
    return plan;
}

/// From the reply to the last value that `given:` names.
Heard hear(Answer& answer, const Plan& plan) {
    const Played& played = play(answer, plan);
    const Focus focus = focus_of(played, plan);
    return {&played,          focus.last_given,
            &code_of(answer), focus.is_cut_short,
            !focus.is_given,  label_words(join(plan.setup.chance.words, " "))};
}

/// A message that is given in both conversations is wrong in the second, which may have paid.
Finding says_unlike(const Answer& answer, const Heard& heard, const Message& message,
                    const Heard& other, bool is_last_try) {
    Finding finding = says(heard, message, &other);
    // A last try that is not seen to win is a loss, and may rightly be told so.
    if (finding.is_no() && is_last_try && message.meaning == "lost") {
        Heard whole = heard;
        whole.is_cut_short = false;  // It ended at its last try too.
        if (const Finding won = says(other, Message::of_meaning("won"), &whole); !won.is_yes()) {
            const Finding plain = says(heard, message);
            return plain.is_yes() && won.is_unsure() ? won : plain;
        }
    }
    if (!finding.is_no() || !says(heard, message).is_yes()) {
        return finding;
    }
    const bool has_paid = std::ranges::any_of(answer.ledger.findings, [&](const Finding& earlier) {
        return earlier.is_no() && earlier.evidence.conversation == other.played->record;
    });
    return has_paid ? heard.played->yes()
                    : other.played->no(
                          {"your program says " + message.described + " here too, and should not."},
                          Fault::wrong("says " + message.described));
}

}  // namespace

Checks read_message_checks(yaml::Fields& fields, const Scope& scope, const Plan& plan) {
    const yaml::Value said = fields.optional("says");
    const yaml::Value unlike = fields.optional("unlike");
    std::optional<Plan> contrast;
    if (unlike) {
        contrast = read_contrast(unlike, scope, plan);
        if (!said) {
            unlike.fault("`unlike` goes with `says`; add `says: something`");
        } else if (contrast->key() == plan.key()) {
            unlike.fault("this is the same conversation; give one that should not get the message");
        }
    }
    Checks checks;
    for (const yaml::Value& item : said.items()) {
        if (item.is_text() && item.text() == "something" && !unlike) {
            item.fault("add `unlike`, with a conversation in which nothing is to be said");
        }
        checks.push_back(check_from([plan, contrast, name = item.text(),
                                     message = read_message(item, scope.context)](Answer& answer) {
            const Heard heard = hear(answer, plan);
            if (!contrast) {
                return accepting_wordings(says(heard, message), name, heard, answer.context());
            }
            const Heard other = hear(answer, *contrast);
            return accepting_wordings(
                says_unlike(answer, heard, message, other, !contrast->last_try.empty()), name,
                heard, answer.context());
        }));
    }
    for (const yaml::Value& item : fields.optional("never_says").items()) {
        checks.push_back(check_from([plan, name = item.text(),
                                     message = read_message(item, scope.context)](Answer& answer) {
            const Heard heard = hear(answer, plan);
            return minding_wordings(never_says(heard, message), name, heard, answer.context());
        }));
    }
    return checks;
}

}  // namespace grader::check::conversation
