#pragma once

#include <optional>

#include "grader/base/lists.hpp"
#include "grader/check/context.hpp"
#include "grader/check/ledger.hpp"
#include "grader/program/variant.hpp"

namespace grader::check {

/// A copy of an answer in which faults were mended or left out, so that they hide no other marks.
struct Correction {
    program::Variant copy;
    Findings losses;  ///< One for each fault.
    Charges charges;  ///< None for code that was left out: the copy loses the marks that need it.
};

/// One program as checks see it. Whatever is costly is worked out once, when first asked for.
class Answer {
public:
    Answer(const Context& context, sandbox::Sandbox& sandbox, const languages::Language& language,
           languages::Sources sources);
    /// A changed copy, to be judged in its own right.
    Answer(const Context& context, program::Variant variant);

    const Context& context() const { return context_; }
    /// The program as it is judged. Changed copies are made from this.
    const program::Variant& variant() const { return variant_; }
    sandbox::Sandbox& sandbox() const { return variant_.sandbox(); }
    const languages::Language& language() const { return variant_.language(); }
    const languages::Sources& sources() const { return variant_.sources(); }
    const languages::Build& build() const { return variant_.build(); }

    /// From now on this is judged instead. All that was shared is dropped.
    void replace(program::Variant variant) {
        shared_.clear();
        variant_ = std::move(variant);
    }

    /// Enters a correction in the ledger, with a note for each fault that it does not charge.
    void enter(const Correction& correction) {
        append(notes_, ledger.enter(correction.losses, correction.charges));
    }

    /// The proof that code is absent, from the paths of the files that were searched for it. It
    /// holds only if they are all of the answer's files in its language.
    Proof searched(const Strings& paths) const;

    /// What any check that must run the program finds, if it cannot be run.
    std::optional<Finding> obstacle() const;

    /// A run of `program` on a terminal. If that is its own, the setup's draws hold.
    sandbox::Run run_of(const languages::Program& program, const Setup& setup) const;
    /// A run of its own program on pipes.
    sandbox::Run piped_run(const Setup& setup, const std::string& input) const;
    /// Nothing shows that on pipes, so this starts it on a terminal.
    bool asks_for_input(const Setup& setup) const {
        return sandbox().start(run_of(build().program, setup)).waits();
    }

    /// What a check that reads this turn finds, if it ended in a crash or at a limit.
    std::optional<Finding> mishap(const sandbox::Turn& turn, const sandbox::Limits& limits) const;

    /// Work that several checks share: `make()` gives a Value, and runs once for each key.
    template <typename Value, typename Make>
    Value& shared(const std::string& key, Make make) const {
        Shared& slot = shared_[{typeid(Value), key}];
        if (slot.value) {
            append(notes_, slot.notes);
        } else {
            const std::size_t before = notes_made();
            slot.value = std::shared_ptr<Value>(new Value(make()));
            slot.notes = notes(before);
        }
        return *static_cast<Value*>(slot.value.get());
    }

    /// Adds a remark to the feedback that belongs to no one criterion.
    void note(const std::string& remark) { notes_.push_back(remark); }
    std::size_t notes_made() const { return notes_.size(); }
    /// Each once, leaving out those that were made only before `notes_made()` was `since`.
    Strings notes(std::size_t since = 0) const;

    Ledger ledger;
    /// `mishap` then takes a crash for an ending, so that what was printed before it is judged.
    bool overlooks_crashes = false;

private:
    struct Shared {
        std::shared_ptr<void> value;
        Strings notes;  ///< Made again for each check that uses the value, which may be kept alone.
    };

    const Context& context_;
    program::Variant variant_;
    mutable std::map<std::pair<std::type_index, std::string>, Shared> shared_;
    mutable Strings notes_;
};

/// One of the rubric's own programs, such as a reference. Throws GraderFault if it is not code.
Answer rubric_program(const Context& context, sandbox::Sandbox& sandbox, const Submission& program);

}  // namespace grader::check
