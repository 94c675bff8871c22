#include "grader/kinds/dialogue/batch.hpp"

#include "grader/base/unicode.hpp"
#include "grader/kinds/combine/slips.hpp"
#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check {
namespace {

class Batch : public Check {
public:
    Batch(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          names_slips_(scope.under_once),
          input_(fields.optional("stdin").content()),
          comparison_(Comparison::read(fields)),
          files_(fields.optional("writes"), comparison_),
          exit_(fields.optional("exit")) {
        if (const yaml::Value output = fields.optional("stdout")) {
            output_ = ExpectedText::read_whole(output, comparison_);
        } else if (files_.empty() && !fields.optional("exit")) {
            fields.missing({"stdout"}, "`stdin` needs `stdout`, `writes` or `exit` beside it");
        }
    }

    Finding judge(Answer& answer) const override {
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        sandbox::Run run = answer.run_of(answer.build().program, setup_);
        run.input = input_;
        run.collect = files_.names();
        const program::Conversation talk(answer.sandbox(), run);
        Finding finding = answer.mishap(talk.turn(), setup_.limits).value_or(Finding{});
        const bool ran_well = finding.is_yes();
        if (ran_well) {
            finding = compare(talk.turn());
        }
        finding.slips.clear();
        if (names_slips_ && finding.is_no()) {
            finding.slips = ran_well ? slips_in(answer, talk) : std::set{slip_of_crash(finding)};
            if (!input_.empty() && !asks_for_input(answer)) {
                finding.slips = {Finding::unforgivable};
            }
        }
        finding.evidence.conversation = talk.record();
        if (!input_.empty()) {
            const auto typed =
                std::string_view(input_).substr(0, input_.find_last_not_of('\n') + 1);
            finding.evidence.conversation.insert(finding.evidence.conversation.begin(),
                                                 {true, shorten(typed, 1500)});
        }
        return finding;
    }

private:
    /// On pipes nothing shows whether the input was read.
    bool asks_for_input(Answer& answer) const {
        return answer.sandbox().start(answer.run_of(answer.build().program, setup_)).waits();
    }

    std::set<std::string> slips_in(Answer& answer, const program::Conversation& talk) const {
        std::set<std::string> slips;
        if (output_ && output_->difference(talk.turn().output, "")) {
            const OwnWords& own = OwnWords::of(answer);
            const bool attempted = own.works_out(lines_of(talk.text()), input_, true) ||
                                   (!trim(talk.text()).empty() && own.has_phrase(output_->text()));
            slips.insert(attempted ? wrong_answer : Finding::unforgivable);
        }
        add_slips(slips, files_.judge(talk.turn().collected, setup_.files).value_or(Finding{}));
        if (exit_.difference(talk.turn())) {
            slips.insert(Finding::unforgivable);
        }
        return slips;
    }

    Finding compare(const sandbox::Turn& turn) const {
        if (auto wrong = output_ ? output_->difference(turn.output, "Your output") : std::nullopt) {
            wrong->report = shorten(trim(turn.errors), 600);
            return Finding::no(*wrong);
        }
        if (const auto wrong = files_.judge(turn.collected, setup_.files)) {
            return *wrong;
        }
        if (const auto wrong = exit_.difference(turn)) {
            return Finding::no({"At the end, " + *wrong});
        }
        return Finding::yes();
    }

    Setup setup_;
    bool names_slips_;
    std::string input_;
    Comparison comparison_;
    std::optional<ExpectedText> output_;
    ExpectedFiles files_;
    ExpectedExit exit_;
};

}  // namespace

CheckPointer read_batch(yaml::Fields& fields, const Scope& scope) {
    return std::make_shared<Batch>(fields, scope);
}

}  // namespace grader::check
