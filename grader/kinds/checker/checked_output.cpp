#include "grader/kinds/checker/checked_output.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/code/files.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/checker/checker.hpp"
#include "grader/program/code.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check {
namespace {

struct NamedCheckers {
    std::map<std::string, std::shared_ptr<const Checker>> by_name;
};

std::shared_ptr<const Checker> checker_called(const yaml::Value& use, const Context& context) {
    const auto* named = context.part<NamedCheckers>();
    if (named != nullptr && use.is_text()) {
        Strings names;
        for (const auto& [name, checker] : named->by_name) {
            if (name == use.text()) {
                return checker;
            }
            names.push_back(name);
        }
        std::error_code ignored;
        if (!fs::exists(use.document().file().parent_path() / use.text(), ignored)) {
            use.fault_unknown("checker", use.text(), names);
            return nullptr;
        }
    }
    return std::make_shared<Checker>(use);
}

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
        : checker_(checker_called(use, scope.context)), setup_(scope.setup) {}

    CheckedOutput(yaml::Fields& fields, const Scope& scope)
        : checker_(checker_called(fields.required("use"), scope.context)),
          question_(fields.optional("ask").text()),
          setup_(scope.setup),
          input_(fields.optional("stdin").content()),
          expected_(fields.optional("expected").content()),
          runs_(fields.optional("run").flag(true)) {}

    Finding judge(Answer& answer) const override {
        if (!runs_) {
            const Finding finding = ask(answer, "");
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
        Finding finding = run.mishap ? *run.mishap : ask(answer, run.output);
        finding.evidence.conversation = run.record;
        return finding;
    }

private:
    /// Questions on the same output share one run of the checker.
    Finding ask(Answer& answer, const std::string& output) const {
        const auto& code = answer.shared<std::string>("code for checkers", [&] {
            return program::without_comments(answer.language(), answer.sources().main().content);
        });
        const Verdicts& verdicts = checker_->consult(
            answer, output,
            {{"input.txt", input_}, {"expected.txt", expected_}, {"source.txt", code}});
        for (const std::string& remark : verdicts.notes()) {
            answer.note(remark);
        }
        return verdicts.on(question_);
    }

    WholeRun run_of(Answer& answer) const {
        const program::Conversation talk(answer.sandbox(), answer.piped_run(setup_, input_));
        WholeRun whole{valid_utf8(talk.turn().output), talk.record(),
                       answer.mishap(talk.turn(), setup_.limits)};
        if (whole.mishap && whole.mishap->is_no() && trim(input_).empty() &&
            answer.asks_for_input(setup_)) {
            whole.mishap->evidence.message += " It was run with no answers typed in.";
            // Blank lines say that no play is wanted, but cannot answer a question at the start.
            if (input_.empty() || !keeps_asking(answer)) {
                whole.mishap = Finding::no(Proof::run(Driven::by_guess), whole.mishap->evidence,
                                           whole.mishap->faults.front());
            }
        }
        return whole;
    }

    std::shared_ptr<const Checker> checker_;
    std::string question_;
    Setup setup_;
    std::string input_;
    std::string expected_;
    bool runs_ = true;
};

}  // namespace

void read_checkers(const yaml::Value& value, Context& context) {
    auto named = std::make_shared<NamedCheckers>();
    for (const yaml::Value& entry : value.entries()) {
        named->by_name[entry.name()] = std::make_shared<Checker>(entry);
    }
    context.keep<NamedCheckers>(std::move(named));
}

CheckPointer read_checked_output(yaml::Fields& fields, const Scope& scope) {
    const yaml::Value value = fields.required("checker");
    if (!value.is_map()) {
        return std::make_shared<CheckedOutput>(value, scope);
    }
    yaml::Fields inner(value);
    return std::make_shared<CheckedOutput>(inner, scope);
}

}  // namespace grader::check
