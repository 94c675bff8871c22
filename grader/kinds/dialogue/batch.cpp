#include "grader/kinds/dialogue/batch.hpp"

#include "grader/base/unicode.hpp"
#include "grader/check/code/origins.hpp"
#include "grader/kinds/dialogue/expected.hpp"
#include "grader/kinds/dialogue/own_words.hpp"
#include "grader/kinds/dialogue/typed_run.hpp"
#include "grader/program/conversation.hpp"
#include "grader/text/escapes.hpp"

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
        sandbox::Run run = answer.piped_run(setup_, input_);
        run.collect = files_.names();
        const program::Conversation talk(answer.sandbox(), run);
        Finding finding = answer.mishap(talk.turn(), setup_.limits).value_or(Finding{});
        if (finding.is_yes()) {
            finding = compare(answer, talk.turn());
        }
        if (finding.is_no() && works_when_typed(answer, run, talk.turn())) {
            finding = Finding::yes({.expected = shown_as_expected()});
        }
        if (under_once_ && finding.is_forgivable() && !input_.empty() &&
            !answer.asks_for_input(setup_)) {
            finding.faults = {{}};
        }
        finding.evidence.conversation = talk.record();
        return finding;
    }

private:
    std::string shown_as_expected() const {
        return output_ && !output_->is_exact() ? shorten(output_->shown(), 1500) : "";
    }

    /// Two Scanners, `System.console()` and a closing pause all fail on pipes alone.
    bool works_when_typed(Answer& answer, sandbox::Run run, const sandbox::Turn& piped) const {
        const bool crashed = contains(piped.channel, languages::crash_marker);
        const bool is_exact = comparison_.match == Comparison::Match::exact;
        using enum sandbox::State;
        const bool hoarded = piped.state == out_of_memory || piped.state == too_much_disk ||
                             piped.state == too_many_processes;
        // A terminal would mix standard error in with the output.
        if (hoarded || !piped.errors.empty() || (is_exact && !crashed)) {
            return false;
        }
        if (piped.state == out_of_time) {
            run.limits.cpu_seconds /= 4;  // Most such programs never end, wherever they run.
        }
        std::optional<TypedRun> typed = run_typed(answer.sandbox(), std::move(run));
        if (!typed || answer.mishap(typed->ending, setup_.limits)) {
            return false;
        }
        if (compare(answer, typed->ending).is_yes()) {
            return true;
        }
        typed->ending.output = typed->without_pause;
        return !is_exact && compare(answer, typed->ending).is_yes();
    }

    Finding compare(Answer& answer, const sandbox::Turn& turn) const {
        Finding finding;
        if (auto wrong = output_ ? output_->difference(turn.output, "Your output") : std::nullopt) {
            const OwnWords& own = OwnWords::of(answer);
            const std::string shown = text::plain_text(turn.output);
            wrong->report = shorten(trim(turn.errors), 600);
            finding =
                wrong_answer(*wrong, own.works_out(lines_of(shown), input_, true) ||
                                         (!trim(shown).empty() && own.has_phrase(output_->text())))
                    .named(turn.output);
        }
        if (under_once_) {
            trace_output(answer, finding);
        }
        if (finding.is_yes()) {
            finding.evidence.expected = shown_as_expected();
        }
        finding.add(files_.judge(turn.collected, setup_.files));
        if (const auto wrong = exit_.difference(turn)) {
            finding.add(
                wrong_answer({"At the end, " + *wrong}).named("exit " + std::to_string(turn.code)));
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
