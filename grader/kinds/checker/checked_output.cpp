#include "grader/kinds/checker/checked_output.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/checker/question.hpp"
#include "grader/kinds/source/files.hpp"
#include "grader/program/code.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check {
namespace {

struct WholeRun {
    std::string output;
    std::vector<Utterance> record;
    std::optional<Finding> mishap;
};

bool keeps_asking(Answer& answer) {
    return std::ranges::any_of(source_files(answer), [](const SourceFile& file) {
        const syntax::Outline& outline = file.outline;
        const auto asks = [&](const auto& code) {
            return outline.does(syntax::Effect::reads_input, code);
        };
        return std::ranges::any_of(syntax::loops(outline.tree().root()), asks) ||
               std::ranges::any_of(outline.subprograms(), [&](const syntax::Subprogram& one) {
                   return outline.is_recursive(one) && asks(one);
               });
    });
}

class CheckedOutput : public Check {
public:
    CheckedOutput(const yaml::Value& use, const Scope& scope)
        : question_(use, scope.context), setup_(scope.setup) {}

    CheckedOutput(yaml::Fields& fields, const Scope& scope)
        : question_(fields, scope.context),
          setup_(scope.setup),
          input_(fields.optional("stdin").content()),
          expected_(fields.optional("expected").content()),
          runs_(fields.optional("run").flag(true)) {}

    Finding judge(Answer& answer) const override {
        if (!runs_) {
            const Finding finding = question_.ask(answer, "", files_for(answer));
            const Proof read = answer.searched({answer.sources().main_file});
            return finding.is_no() ? Finding::no(read, finding.evidence,
                                                 Fault::absent(finding.faults.front().name))
                                   : finding;
        }
        if (auto obstacle = answer.obstacle()) {
            return *obstacle;
        }
        const auto& run = answer.shared<WholeRun>(fingerprint_of(setup_) + input_,
                                                  [&] { return run_of(answer); });
        Finding finding =
            run.mishap ? *run.mishap : question_.ask(answer, run.output, files_for(answer));
        finding.evidence.conversation = run.record;
        return finding;
    }

private:
    Files files_for(Answer& answer) const {
        return {{"input.txt", input_},
                {"expected.txt", expected_},
                {"source.txt", answer.shared<std::string>("code for checkers", [&] {
                     return program::without_comments(answer.language(),
                                                      answer.sources().main().content);
                 })}};
    }

    WholeRun run_of(Answer& answer) const {
        sandbox::Run run = answer.run_of(answer.build().program, setup_);
        run.input = input_;
        const program::Conversation talk(answer.sandbox(), run);
        WholeRun whole{valid_utf8(talk.turn().output), talk.record(),
                       answer.mishap(talk.turn(), setup_.limits)};
        if (!trim(input_).empty()) {
            whole.record.insert(whole.record.begin(), {true, shorten(trim(input_), 1500)});
        }
        if (whole.mishap && whole.mishap->is_no() && trim(input_).empty() &&
            answer.sandbox().start(answer.run_of(answer.build().program, setup_)).waits()) {
            whole.mishap->evidence.message += " It was run with no answers typed in.";
            // Blank lines say that no play is wanted, but cannot answer a question at the start.
            if (input_.empty() || !keeps_asking(answer)) {
                whole.mishap = Finding::no(Proof::run(Driven::by_guess), whole.mishap->evidence,
                                           whole.mishap->faults.front());
            }
        }
        return whole;
    }

    Question question_;
    Setup setup_;
    std::string input_;
    std::string expected_;
    bool runs_ = true;
};

}  // namespace

CheckPointer read_checked_output(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value value = fields.required("checker");
    if (!value.is_map()) {
        return std::make_shared<CheckedOutput>(value, scope);
    }
    yaml::Fields inner(value);
    return std::make_shared<CheckedOutput>(inner, scope);
}

}  // namespace grader::check
