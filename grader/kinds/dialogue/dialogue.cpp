#include "grader/kinds/dialogue/dialogue.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/dialogue/by_meaning.hpp"

namespace grader::check {
namespace {

using dialogue::Never;
using dialogue::Reading;
using dialogue::Refuses;
using dialogue::Send;
using dialogue::Step;
using program::User;

class Dialogue : public Check {
public:
    Dialogue(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          under_once_(scope.under_once),
          files_(fields.optional("writes"), Comparison::read(fields)),
          plain_{dialogue::read_steps(fields.required("dialogue"), scope.context)},
          by_meaning_(plain_.steps, scope.context, setup_) {}

    /// Only a mark that the plain reading would miss is judged by meaning.
    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        Finding finding = by_meaning(answer);
        const std::vector<Utterance>& seen = finding.evidence.conversation;
        if (finding.is_yes() || seen.empty()) {
            return finding;
        }
        Reading further{plain_.steps, {Strings{}}};
        if (text::read_prompt(seen.front().text).is_aside()) {
            further.in_passing = {replies_to_opening(answer)};
        }
        if (starts_with_a_name(answer.context())) {
            further.steps.erase(further.steps.begin());
        } else if (further.in_passing[0].empty()) {
            return finding;
        }
        const Finding later = hold(answer, further);
        return later.is_yes() ? later : finding;
    }

private:
    /// The usual value of the input `name`, typed only to get past it.
    bool starts_with_a_name(const Context& context) const {
        const auto* send =
            plain_.steps.size() > 1 ? std::get_if<Send>(&plain_.steps.front()) : nullptr;
        return send != nullptr && send->line &&
               std::ranges::any_of(conversation::inputs_of(context), [&](const auto& input) {
                   return input.name == "name" && input.is_good(*send->line);
               });
    }

    /// What a person types to get past a name, a start menu or "Ready?".
    Strings replies_to_opening(Answer& answer) const {
        Strings replies;
        User user(answer.sandbox(), answer.run_of(answer.build().program, setup_));
        while (user.may_reply() && (user.prompt().is_aside() || user.prompt().is_pause())) {
            replies.push_back(user.prompt().reply);
            user.reply_in_passing();
        }
        return replies;
    }

    Finding by_meaning(Answer& answer) const {
        Finding plain = hold(answer, plain_);
        const auto reading =
            plain.is_yes() ? std::nullopt : by_meaning_.read(answer, plain.evidence.conversation);
        if (!reading) {
            return plain;
        }
        const Finding second = reading->steps.empty() ? plain : hold(answer, *reading);
        return second.is_no() && !reading->gaps.empty() ? second.in_doubt(reading->gaps.front())
                                                        : second;
    }

    Finding hold(Answer& answer, const Reading& reading) const {
        // These come first, as starting one run ends another.
        std::vector<Strings> accepted;
        for (std::size_t index = 0; index < reading.steps.size(); ++index) {
            accepted.push_back(replies_to_good_lines(answer, reading, index));
        }
        sandbox::Run run = answer.run_of(answer.build().program, setup_);
        run.collect = files_.names();
        User user(answer.sandbox(), run);
        Finding finding = converse(answer, user, reading, accepted);
        if (finding.is_yes()) {
            finding.evidence.conversation = user.record();
        }
        return finding;
    }

    /// For `refuses: {unlike: LINES}`: what the program prints for each in place of the bad line.
    Strings replies_to_good_lines(Answer& answer, const Reading& reading, std::size_t index) const {
        const auto* refuses = std::get_if<Refuses>(&reading.steps[index]);
        if (refuses == nullptr) {
            return {};
        }
        std::vector<Send> sends;
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            if (const auto* send = std::get_if<Send>(&reading.steps[earlier])) {
                sends.push_back(*send);
            }
        }
        Strings replies;
        for (const std::string& good : refuses->unlike) {
            sends.back().line = good;
            User user(answer.sandbox(), answer.run_of(answer.build().program, setup_));
            if (std::ranges::all_of(sends, [&](const Send& send) {
                    return take(send, answer, user, reading, {}).is_yes();
                })) {
                while (user.is_paused_before(good)) {
                    user.reply_in_passing("");
                }
                if (!answer.mishap(user.turn(), setup_.limits)) {
                    replies.push_back(user.text());
                }
            }
        }
        return replies;
    }

    /// A crash may be overlooked for what was printed, but not for what was left out, or an ending.
    std::optional<Finding> mishap_for(const Step& step, const Answer& answer,
                                      const User& user) const {
        const bool needs_whole_turn = std::holds_alternative<Never>(step) ||
                                      std::holds_alternative<dialogue::Waits>(step) ||
                                      std::holds_alternative<ExpectedExit>(step);
        const Answer strict(answer.context(), answer.variant());
        return mishap_in(needs_whole_turn ? strict : answer, user.conversation(), setup_.limits);
    }

    /// What is typed next in passing, before this `send` or to see more of the turn.
    static std::optional<std::string> passing_reply(const User& user, const Reading& reading,
                                                    const Send* send) {
        const std::size_t turn = user.typed().size();
        if (turn >= reading.in_passing.size()) {
            const bool pauses =
                send != nullptr ? user.is_paused_before(send->line) : user.is_paused();
            return pauses ? std::optional<std::string>("") : std::nullopt;
        }
        return user.turn().waits() && user.replies_in_turn() < reading.in_passing[turn].size()
                   ? std::optional(reading.in_passing[turn][user.replies_in_turn()])
                   : std::nullopt;
    }

    /// Anyone would press Enter at a pause, so a step that fails there is tried after it.
    Finding take(const Step& step, Answer& answer, User& user, const Reading& reading,
                 const Strings& accepted) const {
        const auto* send = std::get_if<Send>(&step);
        while (true) {
            if (auto mishap = mishap_for(step, answer, user)) {
                return *mishap;
            }
            if (send == nullptr || !passing_reply(user, reading, send)) {
                Finding finding = dialogue::take_step(step, user, answer, accepted);
                if (finding.is_yes() || std::holds_alternative<Never>(step) ||
                    !passing_reply(user, reading, send)) {
                    return finding;
                }
            }
            user.reply_in_passing(passing_reply(user, reading, send).value_or(""));
        }
    }

    Finding converse(Answer& answer, User& user, const Reading& reading,
                     const std::vector<Strings>& accepted) const {
        const std::vector<Step>& steps = reading.steps;
        Finding whole;
        for (std::size_t index = 0; index <= steps.size(); ++index) {
            Finding part = index < steps.size()
                               ? take(steps[index], answer, user, reading, accepted[index])
                               : at_end(answer, user, reading);
            if (part.is_yes()) {
                if (whole.is_yes() && !part.evidence.expected.empty()) {
                    std::string& wanted = whole.evidence.expected;
                    wanted = shorten(wanted + (wanted.empty() ? "" : "\n") + part.evidence.expected,
                                     1500);
                }
                continue;
            }
            if (under_once_ && index < steps.size()) {
                trace_output(answer, part);
            }
            part.evidence.conversation = user.record();
            whole.add(std::move(part));
            // `once` may forgive the whole criterion, so it must know of every fault in it.
            if (!under_once_ || !whole.is_forgivable() ||
                answer.mishap(user.turn(), setup_.limits)) {
                break;
            }
        }
        return whole;
    }

    Finding at_end(const Answer& answer, User& user, const Reading& reading) const {
        if (!files_.empty()) {
            if (auto mishap = mishap_in(answer, user.conversation(), setup_.limits)) {
                return *mishap;
            }
            while (const auto line = user.prompt().is_pause() || !reading.in_passing.empty()
                                         ? passing_reply(user, reading, nullptr)
                                         : std::nullopt) {
                user.reply_in_passing(*line);
            }
            return files_.judge(user.finish(), setup_.files);
        }
        const auto is_never = [](const Step& step) { return std::holds_alternative<Never>(step); };
        return std::ranges::all_of(reading.steps, is_never) && trim(user.text()).empty()
                   ? wrong_answer({"Your program printed nothing."}).named("silent")
                   : Finding::yes();
    }

    Setup setup_;
    bool under_once_;
    ExpectedFiles files_;
    Reading plain_;
    dialogue::ByMeaning by_meaning_;
};

}  // namespace

CheckPointer read_dialogue(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Dialogue>(fields, scope);
}

}  // namespace grader::check
