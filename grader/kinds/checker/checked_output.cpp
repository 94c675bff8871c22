#include "grader/kinds/checker/checked_output.hpp"

#include <algorithm>

#include "grader/base/unicode.hpp"
#include "grader/check/setup.hpp"
#include "grader/kinds/checker/question.hpp"
#include "grader/kinds/source/files.hpp"
#include "grader/program/conversation.hpp"

namespace grader::check {
namespace {

struct WholeRun {
    std::string output;
    std::vector<Utterance> record;
    std::optional<Finding> mishap;
};

/// The main file without comments, which could pass for code.
std::string code_of(const Answer& answer) {
    const std::string& text = answer.sources().main().content;
    const auto grammar = syntax::grammar_of(answer.language().name());
    if (!grammar) {
        return text;
    }
    const syntax::Tree tree(*grammar, text);
    std::vector<syntax::Edit> edits;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is_comment() || syntax::is_docstring(node)) {
            edits.push_back(
                {node.begin(), node.end(),
                 std::string(static_cast<std::size_t>(node.last_line() - node.line()), '\n')});
        }
    }
    return syntax::apply_edits(text, std::move(edits));
}

bool reads_input(Answer& answer) {
    return std::ranges::any_of(source_files(answer), [](const SourceFile& file) {
        return !file.outline.places(syntax::Effect::reads_input).empty();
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
            return question_.ask(answer, "", files_for(answer));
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
                {"source.txt",
                 answer.shared<std::string>("code for checkers", [&] { return code_of(answer); })}};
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
        if (whole.mishap && trim(input_).empty() && reads_input(answer)) {
            whole.mishap->evidence.message += " It was run with no answers typed in.";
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
