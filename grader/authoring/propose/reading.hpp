#pragma once

#include "grader/authoring/propose/objects/class_rules.hpp"
#include "grader/authoring/propose/talk/cases.hpp"

namespace grader::authoring::proposing {

/// A scheme, read against the study of a model answer. Its lines are read together, so that each
/// thing that the model does is checked by one of them.
class SchemeReading {
public:
    /// The study must outlive it. `line` has the scheme, and the line that is being worked on.
    SchemeReading(const Code& code, const std::vector<Trial>& trials, const Cases& cases,
                  const SchemeLine& line);
    SchemeReading(const SchemeReading&) = delete;
    SchemeReading& operator=(const SchemeReading&) = delete;
    ~SchemeReading() = default;

    const Code& code() const { return code_; }
    const Cases& cases() const { return cases_; }
    const ClassRules& classes() const { return classes_; }
    std::size_t place() const { return place_; }
    const Title& title() const { return titles_[place_]; }

    /// By id, for each line that has a confident proposal.
    std::map<std::string, Proposal> proposals(Session& session) const;
    /// For the line that is being worked on, the likeliest first.
    Ideas suggestions() const;
    /// The idea as that line's check, with the keys that keep one fault from costing twice.
    Proposal tried(Session& session, const Idea& idea, std::size_t line) const;

private:
    Ideas ideas_for(std::size_t line, const Title& title) const;
    Ideas sure_ideas(std::size_t line) const;
    Strings needs_of(const Idea& idea, std::size_t line) const;

    const Code& code_;
    const Cases& cases_;
    bool has_classes_;
    Strings ids_;
    std::vector<Title> titles_;  ///< The last has no words.
    std::size_t place_;
    ClassRules classes_;
    Ideas sums_;
    std::vector<Ideas> sure_;  ///< By line, the likeliest first.
};

}  // namespace grader::authoring::proposing
