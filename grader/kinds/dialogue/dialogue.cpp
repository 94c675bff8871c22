#include "grader/kinds/dialogue/dialogue.hpp"

#include <algorithm>

#include "grader/kinds/combine/slips.hpp"
#include "grader/kinds/dialogue/step.hpp"

namespace grader::check {
namespace {

using dialogue::Never;
using dialogue::Refuses;
using dialogue::Send;
using dialogue::Step;
using dialogue::Talk;

class Dialogue : public Check {
public:
    Dialogue(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          names_slips_(scope.under_once),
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
        Talk talk(answer.sandbox(), run);
        Finding finding = converse(answer, talk, accepted);
        if (finding.is_yes()) {
            finding.evidence.conversation = talk.record();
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
            Talk talk(answer.sandbox(), answer.run_of(answer.build().program, setup_));
            if (std::ranges::none_of(sends, [&](const Send& send) {
                    return take(send, answer, talk, {}).has_value();
                })) {
                while (talk.is_paused_before(good)) {
                    talk.press_enter();
                }
                if (!answer.mishap(talk.turn(), setup_.limits)) {
                    replies.push_back(talk.text());
                }
            }
        }
        return replies;
    }

    std::optional<Finding> mishap_in(const Answer& answer, const Talk& talk) const {
        auto mishap = answer.mishap(talk.turn(), setup_.limits);
        if (mishap && names_slips_ && !talk.typed().empty()) {
            mishap->slips = {slip_of_crash(*mishap)};
        }
        return mishap;
    }

    /// Anyone would press Enter at a pause, so a step that fails there is tried after it.
    std::optional<Finding> take(const Step& step, Answer& answer, Talk& talk,
                                const Strings& accepted) const {
        const auto* send = std::get_if<Send>(&step);
        for (;; talk.press_enter()) {
            if (auto mishap = mishap_in(answer, talk)) {
                return mishap;
            }
            if (send != nullptr && talk.is_paused_before(send->line)) {
                continue;
            }
            auto wrong = dialogue::take_step(step, talk, facts_of(answer.context()), accepted);
            if (!wrong || !talk.is_paused() || std::holds_alternative<Never>(step)) {
                if (wrong && names_slips_) {
                    wrong->slips = {dialogue::slip_of(step, talk, OwnWords::of(answer))};
                }
                return wrong;
            }
        }
    }

    Finding converse(Answer& answer, Talk& talk, const std::vector<Strings>& accepted) const {
        Finding first;
        std::set<std::string> slips;
        // `once` may forgive the whole criterion, so it must know of every slip in it.
        const auto goes_on_after = [&](Finding wrong) {
            add_slips(slips, wrong);
            if (first.is_yes() || (first.is_unsure() && wrong.is_no())) {
                first = std::move(wrong);
                first.evidence.conversation = talk.record();
            }
            first.slips = names_slips_ ? slips : std::set<std::string>{};
            return names_slips_ && first.is_no() && !slips.contains(Finding::unforgivable) &&
                   !answer.mishap(talk.turn(), setup_.limits);
        };
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            const auto wrong = take(steps_[index], answer, talk, accepted[index]);
            if (wrong && !goes_on_after(*wrong)) {
                return first;
            }
        }
        if (const auto wrong = wrong_at_end(answer, talk)) {
            goes_on_after(*wrong);
        }
        return first;
    }

    std::optional<Finding> wrong_at_end(const Answer& answer, Talk& talk) const {
        if (!files_.empty()) {
            if (auto mishap = mishap_in(answer, talk)) {
                return mishap;
            }
            while (!talk.pause_prompt().empty() && talk.is_paused()) {
                talk.press_enter();
            }
            return files_.judge(talk.finish(), setup_.files);
        }
        const auto is_never = [](const Step& step) { return std::holds_alternative<Never>(step); };
        if (std::ranges::all_of(steps_, is_never) && trim(talk.text()).empty()) {
            return Finding::no({"Your program printed nothing."});
        }
        return std::nullopt;
    }

    Setup setup_;
    bool names_slips_;
    ExpectedFiles files_;
    std::vector<Step> steps_;
};

}  // namespace

CheckPointer read_dialogue(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Dialogue>(fields, scope);
}

}  // namespace grader::check
