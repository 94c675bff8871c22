#include "grader/kinds/conversation/unwritten.hpp"

#include <algorithm>

#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/early_ending.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/judge/shown.hpp"
#include "grader/kinds/conversation/play.hpp"
#include "grader/kinds/conversation/unsaid.hpp"
#include "grader/text/questions.hpp"

namespace grader::check::conversation {
namespace {

/// The one input that a conversation is about, if the program ended without asking for it.
std::optional<std::string> never_asked(const Played& played, const Plan& plan) {
    const Step& step = plan.steps.back();
    if (step.size() != 1 || !played.stopped() ||
        std::ranges::count(played.exchanges, step.begin()->first, &Exchange::input) > 0) {
        return std::nullopt;
    }
    return step.begin()->first;
}

/// The entry of a menu that the plan ends with.
const text::Choice* last_action(const Plan& plan, const Inputs& inputs) {
    for (const Input& input : inputs) {
        const auto given = plan.steps.back().find(input.name);
        if (input.is_menu && given != plan.steps.back().end() && !given->second.empty()) {
            const auto choice =
                std::ranges::find(input.choices, given->second.back(), &text::Choice::name);
            return choice == input.choices.end() ? nullptr : &*choice;
        }
    }
    return nullptr;
}

/// It answers an action with "Coming soon", or with silence where it has nothing else to say.
bool is_a_stub(const Answer& answer, const Played& played, const text::Choice& action) {
    if (played.exchanges.empty() || played.exchanges.back().value != action.name) {
        return false;
    }
    return text::holds_one_of(played.last_said(), "unfinished") ||
           (text::words_of(played.last_said()).empty() && !has_more_to_say(answer) &&
            (!played.untyped.empty() || !prints_bare_data(answer)));
}

/// A question that is in the code, and never asked, is a fault that a small edit may repair.
bool is_a_skipped_question(const Answer& answer, const Fault& fault) {
    return std::ranges::any_of(inputs_of(answer.context()), [&](const Input& input) {
        return fault.name == "input " + input.name && has_unasked_question(answer, input.asked);
    });
}

bool lacks_a_number(const Answer& answer, const Evidence& evidence) {
    // A reply such as "Not found" may be the wrong branch of code that is all there.
    const auto is_said = [&](const std::string& meaning) {
        return strength_of(meaning, evidence.seen) != Strength::none;
    };
    return parse_number(evidence.expected) && without_numbers(evidence.seen) == evidence.seen &&
           (!has_printed_a_number(answer) ||
            std::ranges::none_of(Strings{"invalid", "not_found", "wrong", "lost"}, is_said));
}

bool gives_no_reply(const Played& played) {
    const bool asks_the_same = played.ending == Played::Ending::asking &&
                               !played.exchanges.empty() &&
                               played.exchanges.back().input == played.asking_for;
    return trim(played.last_said()).empty() && !asks_the_same;
}

/// It ended at its first try, or printed nothing that could be what is wanted. Where a result is
/// missing altogether, the answer is unfinished, and so is whatever else it does not show.
bool came_to_nothing(const Answer& answer, const Played& played, const Evidence& evidence) {
    bool& is_unfinished = answer.shared<bool>("unfinished", [] { return false; });
    const bool ends_at_once =
        played.stopped() && !played.untyped.empty() &&
        std::ranges::count(played.exchanges, played.untyped.front().first, &Exchange::input) <= 1;
    if (ends_at_once || lacks_a_number(answer, evidence)) {
        is_unfinished = is_unfinished || !ends_at_once;
        return true;
    }
    const bool has_left_out_more =
        is_unfinished || std::ranges::any_of(answer.ledger.findings, [](const Finding& earlier) {
            return earlier.is_no() && earlier.faults.front().kind == Fault::Kind::absent &&
                   !earlier.evidence.conversation.empty() &&
                   (!earlier.evidence.expected.empty() ||
                    earlier.faults.front().name.starts_with("input "));
        });
    const bool is_a_number = parse_number(evidence.expected).has_value();
    return (!is_a_number && gives_no_reply(played)) ||
           (has_left_out_more && !prints_bare_data(answer) && (!is_a_number || played.stopped()));
}

/// It ran to its end and gave every result that its code can give, and this is not among them.
bool is_a_missing_result(const Answer& answer, const Played& played, const Evidence& evidence) {
    return played.stopped() && played.untyped.empty() &&
           contains(evidence.message, "program does not show the ") &&
           has_given_every_result(answer, played);
}

/// One wording that holds the right value in two runs, where those differ, gives that value.
void settle_wordings(Findings& parts) {
    const auto is_of_a_label = [](const Finding& one) {
        return one.is_unsure() && !one.evidence.expected.empty() &&
               std::ranges::count(one.evidence.unknowns, Unknown::Kind::label, &Unknown::kind) == 1;
    };
    const Findings before = parts;
    for (Finding& part : parts) {
        if (is_of_a_label(part) && std::ranges::any_of(before, [&](const Finding& other) {
                return is_of_a_label(other) && other.evidence.unknowns == part.evidence.unknowns &&
                       other.evidence.expected != part.evidence.expected &&
                       other.evidence.conversation != part.evidence.conversation;
            })) {
            part = Finding::yes(
                {.conversation = part.evidence.conversation, .expected = part.evidence.expected});
        }
    }
}

}  // namespace

CheckPointer noticing_unwritten(CheckPointer check, const Plan& plan) {
    return check_from([check = std::move(check), plan](Answer& answer) {
        Finding finding = check->judge(answer);
        if (!finding.is_no() || answer.variant().is_try()) {
            return finding;
        }
        Fault& fault = finding.faults.front();
        if (fault.kind != Fault::Kind::unmet && fault.kind != Fault::Kind::absent) {
            return finding;
        }
        const Played& played = play(answer, plan);
        if (played.record != finding.evidence.conversation) {
            return finding;
        }
        note_early_ending(answer, played);
        const text::Choice* action = last_action(plan, inputs_of(answer.context()));
        const bool is_spent = !has_more_to_say(answer);
        if (action != nullptr &&
            (is_a_stub(answer, played, *action) || (is_spent && ends_after_one_turn(played)))) {
            finding.faults = {Fault::absent("action " + action->name)};
        } else if (is_a_skipped_question(answer, fault)) {
            fault.kind = Fault::Kind::unmet;
        } else if (is_spent && came_to_nothing(answer, played, finding.evidence)) {
            fault.kind = Fault::Kind::absent;
            if (const auto input = never_asked(played, plan);
                input && !fault.name.starts_with("input ")) {
                fault = Fault::absent("input " + *input);
            }
        } else if (is_spent && is_a_missing_result(answer, played, finding.evidence)) {
            fault.kind = Fault::Kind::absent;
        }
        return finding;
    });
}

CheckPointer minding_what_is_stored(CheckPointer check, const std::string& title,
                                    const Context& context) {
    std::vector<Fault> hiding;
    for (const Input& input : inputs_of(context)) {
        for (const text::Choice& action : input.choices) {
            if (input.is_menu && std::ranges::none_of(action.spellings, [&](auto& word) {
                    return text::mentions(title, word, {}) > 1;
                })) {
                hiding.push_back(Fault::absent("action " + action.name));
            }
        }
    }
    if (hiding.empty() || !text::holds_one_of(title, "storing")) {
        return check;
    }
    return check_from([check = std::move(check), hiding](Answer& answer) {
        const Finding finding = check->judge(answer);
        const auto is_hiding = [&](auto& fault) { return std::ranges::count(hiding, fault) > 0; };
        return finding.is_no() && std::ranges::all_of(finding.faults, is_hiding)
                   ? finding.in_doubt(
                         "But that action is not written, so your teacher will read "
                         "what your program stores.")
                   : finding;
    });
}

CheckPointer all_that_it_asks(Checks parts) {
    return check_from([parts = std::move(parts)](Answer& answer) {
        const auto is_paid_for = [&](const Fault& fault) {
            return fault.name.starts_with("input ") &&
                   std::ranges::any_of(answer.ledger.findings, [&](const Finding& earlier) {
                       return earlier.is_no() &&
                              std::ranges::any_of(earlier.faults, [&](auto& paid) {
                                  return paid.name == fault.name;
                              });
                   });
        };
        Findings all;
        Findings asked;
        for (const CheckPointer& part : parts) {
            all.push_back(part->judge(answer));
        }
        settle_wordings(all);
        for (const Finding& finding : all) {
            if (!finding.is_no() || !std::ranges::all_of(finding.faults, is_paid_for)) {
                asked.push_back(finding);
            }
        }
        // One part may hold of any program, such as that it does not crash.
        const auto runs = std::ranges::count_if(
            asked, [](const Finding& one) { return !one.evidence.conversation.empty(); });
        const Findings& counted = runs > 1 ? asked : all;
        Finding whole = counted.front();
        std::for_each(counted.begin() + 1, counted.end(),
                      [&](const Finding& one) { whole.add(one); });
        return whole;
    });
}

}  // namespace grader::check::conversation
