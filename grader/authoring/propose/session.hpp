#pragma once

#include "grader/authoring/propose/idea.hpp"

namespace grader::authoring::proposing {

/// The model answer in a sandbox, which belongs to the thread that made it.
class Session {
public:
    /// Throws InputError if it is no program.
    Session(const Submission& model, const Files& data);

    check::Answer& model() { return model_; }
    /// The copy that announces its branches, or the model itself if that does not build.
    check::Answer& announcing(const Code& code);
    const check::Setup& setup() const { return setup_; }

    /// The idea as a proposal, with only the parts that the model passes. It has no keys if that
    /// leaves out the first, or if an empty program passes too.
    Proposal tried(const Idea& idea);

private:
    /// Whether it wants a result of draws that it does not choose.
    bool rests_on_luck(const Part& part);
    check::Finding finding_on(const program::Variant& program, const Part& part,
                              const std::vector<Proposal::Entry>& entries);

    check::Context context_;
    sandbox::Sandbox sandbox_;
    check::Answer model_;
    std::optional<check::Answer> announcing_;
    std::optional<program::Variant> empty_;
    check::Setup setup_;
    std::map<std::pair<const program::Variant*, std::string>, check::Finding> findings_;
};

/// Top-level keys that hold these entries.
std::string top_keys_of(const std::vector<Proposal::Entry>& entries);

}  // namespace grader::authoring::proposing
