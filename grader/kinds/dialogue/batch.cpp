#include "grader/kinds/dialogue/batch.hpp"

#include "grader/base/unicode.hpp"
#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/source/origins.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check {
namespace {

class Batch : public Check {
public:
    Batch(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
          under_once_(scope.under_once),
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
        if (finding.is_yes()) {
            finding = compare(answer, talk);
        }
        if (under_once_ && finding.is_forgivable() && !input_.empty() && !asks_for_input(answer)) {
            finding.faults = {{}};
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

    Finding compare(Answer& answer, const program::Conversation& talk) const {
        const sandbox::Turn& turn = talk.turn();
        Finding finding;
        if (auto wrong = output_ ? output_->difference(turn.output, "Your output") : std::nullopt) {
            const OwnWords& own = OwnWords::of(answer);
            wrong->report = shorten(trim(turn.errors), 600);
            finding = wrong_answer(
                *wrong, own.works_out(lines_of(talk.text()), input_, true) ||
                            (!trim(talk.text()).empty() && own.has_phrase(output_->text())));
        }
        if (under_once_) {
            trace_output(answer, finding);
        }
        if (finding.is_yes() && output_ && !output_->is_exact()) {
            finding.evidence.expected = shorten(output_->shown(), 1500);
        }
        finding.add(files_.judge(turn.collected, setup_.files));
        if (const auto wrong = exit_.difference(turn)) {
            finding.add(wrong_answer({"At the end, " + *wrong}));
        }
        return finding;
    }

    Setup setup_;
    bool under_once_;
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
