#include "grader/kinds/dialogue/dialogue.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/kinds/dialogue/step.hpp"

namespace grader::check {
namespace {

using dialogue::Never;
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
          steps_(dialogue::read_steps(fields.required("dialogue"), scope.context)) {}

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        // These come first, as starting one run ends another.
        std::vector<Strings> accepted;
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            accepted.push_back(replies_to_good_lines(answer, index));
        }
        sandbox::Run run = answer.run_of(answer.build().program, setup_);
        run.collect = files_.names();
        User user(answer.sandbox(), run);
        Finding finding = converse(answer, user, accepted);
        if (finding.is_yes()) {
            finding.evidence.conversation = user.record();
        }
        return finding;
    }

private:
    /// For `refuses: {unlike: LINES}`: what the program prints for each in place of the bad line.
    Strings replies_to_good_lines(Answer& answer, std::size_t index) const {
        const auto* refuses = std::get_if<Refuses>(&steps_[index]);
        if (refuses == nullptr) {
            return {};
        }
        std::vector<Send> sends;
        for (std::size_t earlier = 0; earlier < index; ++earlier) {
            if (const auto* send = std::get_if<Send>(&steps_[earlier])) {
                sends.push_back(*send);
            }
        }
        Strings replies;
        for (const std::string& good : refuses->unlike) {
            sends.back().line = good;
            User user(answer.sandbox(), answer.run_of(answer.build().program, setup_));
            if (std::ranges::all_of(sends, [&](const Send& send) {
                    return take(send, answer, user, {}).is_yes();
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

    /// Anyone would press Enter at a pause, so a step that fails there is tried after it.
    Finding take(const Step& step, Answer& answer, User& user, const Strings& accepted) const {
        const auto* send = std::get_if<Send>(&step);
        for (;; user.reply_in_passing("")) {
            if (auto mishap = mishap_for(step, answer, user)) {
                return *mishap;
            }
            if (send != nullptr && user.is_paused_before(send->line)) {
                continue;
            }
            Finding finding = dialogue::take_step(step, user, answer, accepted);
            if (finding.is_yes() || !user.is_paused() || std::holds_alternative<Never>(step)) {
                return finding;
            }
        }
    }

    Finding converse(Answer& answer, User& user, const std::vector<Strings>& accepted) const {
        Finding whole;
        for (std::size_t index = 0; index <= steps_.size(); ++index) {
            Finding part = index < steps_.size()
                               ? take(steps_[index], answer, user, accepted[index])
                               : at_end(answer, user);
            if (part.is_yes()) {
                if (whole.is_yes() && !part.evidence.expected.empty()) {
                    std::string& wanted = whole.evidence.expected;
                    wanted = shorten(wanted + (wanted.empty() ? "" : "\n") + part.evidence.expected,
                                     1500);
                }
                continue;
            }
            if (under_once_ && index < steps_.size()) {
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

    Finding at_end(const Answer& answer, User& user) const {
        if (!files_.empty()) {
            if (auto mishap = mishap_in(answer, user.conversation(), setup_.limits)) {
                return *mishap;
            }
            while (user.prompt().is_pause() && user.is_paused()) {
                user.reply_in_passing();
            }
            return files_.judge(user.finish(), setup_.files);
        }
        const auto is_never = [](const Step& step) { return std::holds_alternative<Never>(step); };
        return std::ranges::all_of(steps_, is_never) && trim(user.text()).empty()
                   ? wrong_answer({"Your program printed nothing."}).named("silent")
                   : Finding::yes();
    }

    Setup setup_;
    bool under_once_;
    ExpectedFiles files_;
    std::vector<Step> steps_;
};

}  // namespace

CheckPointer read_dialogue(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Dialogue>(fields, scope);
}

}  // namespace grader::check
