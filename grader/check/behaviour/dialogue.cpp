#include "grader/check/behaviour/dialogue.hpp"

#include <algorithm>

#include "grader/check/behaviour/step.hpp"

namespace grader::check {
namespace {

using dialogue::Never;
using dialogue::Send;
using dialogue::Step;

class Dialogue : public Check {
public:
    Dialogue(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          files_(fields.optional("writes"), Comparison::read(fields)),
          steps_(dialogue::read_steps(fields.required("dialogue"), scope.context)) {}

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
                const auto wrong = dialogue::take_step(step, talk, facts_of(answer.context()));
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
