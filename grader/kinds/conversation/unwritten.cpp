#include "grader/kinds/conversation/unwritten.hpp"

#include <algorithm>

#include "grader/check/code/files.hpp"
#include "grader/check/combine.hpp"
#include "grader/kinds/conversation/judge/meanings.hpp"
#include "grader/kinds/conversation/judge/shown.hpp"
#include "grader/kinds/conversation/play.hpp"

namespace grader::check::conversation {
namespace {

using syntax::Effect;
using syntax::Role;

Contents& printed_by(const Answer& answer) {
    return answer.shared<Contents>("printed", [] { return Contents{}; });
}

/// The words of the texts that it prints or asks with.
const Contents& messages_of(const Answer& answer) {
    return answer.shared<Contents>("messages", [&] {
        Contents messages;
        for (const SourceFile& file : source_files(answer)) {
            for (const syntax::Node& text : file.outline.tree().root().find({Role::string})) {
                const syntax::Node user = text.enclosing(
                    {Role::expression_statement, Role::declaration, Role::return_statement});
                if (!user ||
                    !(user.is(Role::return_statement) || file.outline.does(Effect::prints, user) ||
                      file.outline.does(Effect::reads_input, user))) {
                    continue;
                }
                std::string wording(text.text());
                for (const syntax::Node& code : text.find({Role::interpolation})) {
                    wording = replace_all(wording, code.text(), " ");
                }
                messages.add(wording);
            }
        }
        return messages;
    });
}

bool has_more_to_say(const Answer& answer) {
    const Contents& printed = printed_by(answer);
    return source_files(answer).empty() ||
           std::ranges::any_of(messages_of(answer).words, [&](const std::string& word) {
               return word.size() > 2 && !printed.words.contains(word);
           });
}

/// The one input that a conversation is about, if the program ended without asking for it.
std::optional<std::string> never_asked(const Played& played, const Plan& plan) {
    const Step& step = plan.steps.back();
    if (step.size() != 1 || !played.stopped() ||
        std::ranges::count(played.exchanges, step.begin()->first, &Exchange::input) > 0) {
        return std::nullopt;
    }
    return step.begin()->first;
}

/// It ended at its first try, or printed nothing that could be what is wanted.
bool came_to_nothing(const Played& played, const Evidence& evidence) {
    if (played.stopped() && !played.untyped.empty() &&
        std::ranges::count(played.exchanges, played.untyped.front().first, &Exchange::input) <= 1) {
        return true;
    }
    // A reply such as "Not found" may be the wrong branch of code that is all there.
    if (parse_number(evidence.expected)) {
        return without_numbers(evidence.seen) == evidence.seen &&
               std::ranges::all_of(Strings{"invalid", "not_found", "wrong", "lost"},
                                   [&](auto& meaning) {
                                       return strength_of(meaning, evidence.seen) == Strength::none;
                                   });
    }
    const bool asks_the_same = played.ending == Played::Ending::asking &&
                               !played.exchanges.empty() &&
                               played.exchanges.back().input == played.asking_for;
    return trim(played.last_said()).empty() && !asks_the_same;
}

}  // namespace

void note_printed(const Answer& answer, const Played& played) {
    constexpr std::size_t longest_noted = 20'000;
    if (!answer.variant().is_try()) {
        printed_by(answer).add(played.text().substr(0, longest_noted));
    }
}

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
        if (played.record == finding.evidence.conversation &&
            came_to_nothing(played, finding.evidence) && !has_more_to_say(answer)) {
            fault.kind = Fault::Kind::absent;
            if (const auto input = never_asked(played, plan);
                input && !fault.name.starts_with("input ")) {
                fault = Fault::absent("input " + *input);
            }
        }
        return finding;
    });
}

CheckPointer all_that_it_asks(Checks parts) {
    return check_from([parts = std::move(parts)](Answer& answer) {
        const auto is_paid_for = [&](const Fault& fault) {
            return fault.kind == Fault::Kind::absent && fault.name.starts_with("input ") &&
                   std::ranges::any_of(answer.ledger.findings, [&](const Finding& earlier) {
                       return earlier.is_no() &&
                              std::ranges::any_of(earlier.faults, [&](auto& paid) {
                                  return paid.is_same_as(fault);
                              });
                   });
        };
        Findings all;
        Findings asked;
        for (const CheckPointer& part : parts) {
            const Finding& finding = all.emplace_back(part->judge(answer));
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
