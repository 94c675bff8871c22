#pragma once

#include "grader/authoring/propose/propose.hpp"
#include "grader/web/editor/background.hpp"

namespace grader::web {

/// A model answer, and the files that each run of it is given.
struct Model {
    Submission program;
    Files data;
};

struct Advice {
    bool busy = false;
    Strings findings;
    std::string failure;
    /// By the id and the title of the line that each was made for.
    std::map<std::pair<std::string, std::string>, authoring::Proposal> proposals;
};

/// Studies a draft's model answer, and proposes checks in the background. Threads may share it.
class Adviser {
public:
    /// Unlike the others, this is for one thread at a time.
    void consider(const Model& model, const authoring::MarkScheme& scheme);
    Advice advice() const { return work_.latest(); }
    /// Waits for the study. Throws InputError if there is no model answer, or it cannot be run.
    std::shared_ptr<const authoring::Proposer> proposer(const Model& model);
    /// Drops unfinished work, and the study with its sandbox.
    void rest();

private:
    std::mutex study_mutex_;
    std::string studied_;
    std::shared_ptr<const authoring::Proposer> proposer_;
    std::string considered_;
    Background<Advice> work_;
};

}  // namespace grader::web
