#pragma once

#include <functional>

#include "grader/check/context.hpp"
#include "grader/languages/call/value.hpp"
#include "grader/yaml/value.hpp"

namespace grader::check {

/// What checks ask of the rubric's reference. A copy of a rubric that must not hold the
/// reference's source holds its answers instead, in the file that `reference_answers:` names.
class ReferenceAnswers {
public:
    using Ask = std::function<languages::Value()>;

    explicit ReferenceAnswers(const yaml::Value& file);

    /// While the rubric is read: notes that a check needs this answer, and how to get it from a
    /// reference. False if there is neither a reference nor a stored answer.
    static bool need(const Context& context, const std::string& question, Ask ask);

    /// Null if the rubric has a reference to ask.
    static const languages::Value* stored(const Context& context, const std::string& question);

    /// The text of a file that answers all that the rubric's checks need.
    static std::string file_for(const Context& context);

private:
    std::map<std::string, languages::Value> stored_;
    mutable std::map<std::string, Ask> needed_;
};

}  // namespace grader::check
