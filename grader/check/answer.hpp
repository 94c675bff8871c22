#pragma once

#include <optional>

#include "grader/check/context.hpp"
#include "grader/check/finding.hpp"

namespace grader::check {

/// One program as checks see it. Whatever is costly is worked out once, when first asked for.
class Answer {
public:
    Answer(const Context& context, sandbox::Sandbox& sandbox, const languages::Language& language,
           languages::Sources sources);

    const Context& context() const { return context_; }
    sandbox::Sandbox& sandbox() const { return sandbox_; }
    const languages::Language& language() const { return language_; }
    const languages::Sources& sources() const { return sources_; }

    /// From now on these are judged instead. All that was shared is dropped.
    void replace_sources(languages::Sources sources) {
        shared_.clear();
        sources_ = std::move(sources);
    }

    const languages::Build& build();
    /// Builds a changed copy, such as one with probes in it.
    languages::Build build_copy(const languages::Sources& copy) const;

    /// What any check that must run the program finds, if it cannot be run.
    std::optional<Finding> obstacle();

    /// A run of `program` on a terminal.
    sandbox::Run run_of(const languages::Program& program, const Setup& setup) const;

    /// What a check that reads this turn finds, if it ended in a crash or at a limit.
    std::optional<Finding> mishap(const sandbox::Turn& turn, const sandbox::Limits& limits) const;

    /// Work that several checks share: `make()` gives a Value, and runs once for each key.
    template <typename Value, typename Make>
    Value& shared(const std::string& key, Make make) {
        std::shared_ptr<void>& slot = shared_[{typeid(Value), key}];
        if (!slot) {
            slot = std::shared_ptr<Value>(new Value(make()));
        }
        return *static_cast<Value*>(slot.get());
    }

    /// Adds a remark to the feedback that belongs to no one criterion.
    void note(const std::string& remark);
    const Strings& notes() const { return notes_; }

    /// The `once:` names that have already cost a mark.
    std::set<std::string> charged;

private:
    const Context& context_;
    sandbox::Sandbox& sandbox_;
    const languages::Language& language_;
    languages::Sources sources_;
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<void>> shared_;
    Strings notes_;
};

/// One of the rubric's own programs, such as a reference. Throws GraderFault if it is not code.
Answer rubric_program(const Context& context, sandbox::Sandbox& sandbox, const Submission& program);

}  // namespace grader::check
