#include "grader/check/behaviour/batch.hpp"

#include "grader/base/unicode.hpp"
#include "grader/check/behaviour/expected.hpp"
#include "grader/terminal/conversation.hpp"

namespace grader::check {
namespace {

class Batch : public Check {
public:
    Batch(yaml::Fields& fields, const Scope& scope)
        : setup_(scope.setup),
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
        const terminal::Conversation talk(answer.sandbox(), run);
        Finding finding = answer.mishap(talk.turn(), setup_.limits).value_or(Finding{});
        if (finding.is_yes()) {
            finding = compare(talk.turn());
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
    Finding compare(const sandbox::Turn& turn) const {
        if (auto wrong = output_ ? output_->difference(turn.output, "Your output") : std::nullopt) {
            wrong->report = shorten(trim(turn.errors), 600);
            return Finding::no(*wrong);
        }
        if (const auto wrong = files_.difference(turn.collected)) {
            return Finding::no(*wrong);
        }
        if (const auto wrong = exit_.difference(turn)) {
            return Finding::no({"At the end, " + *wrong});
        }
        return Finding::yes();
    }

    Setup setup_;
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
