#pragma once

#include "grader/check/check.hpp"
#include "grader/kinds/source/classes/trace.hpp"
#include "grader/kinds/source/questions.hpp"

namespace grader::check {

/// `class` with the keys beside it, and `demonstrates`.
std::vector<SourceQuestion> read_class_questions(yaml::Fields& fields, const Scope& scope);

/// A constructor takes each of `kept` and `passed_up`. It stores the first or hands them to the
/// parent's, and hands on the second.
Finding ask_constructor(Answer& answer, const OwnClass& owner, const Strings& kept,
                        const Strings& passed_up);

Finding ask_extends(Answer& answer, const OwnClass& owner, const std::string& parent);
Finding ask_field(Answer& answer, const OwnClass& owner, const std::string& name);
Finding ask_private(Answer& answer, const OwnClass& owner, const std::string& name);
Finding ask_all_private(const OwnClass& owner);
Finding ask_static(Answer& answer, const OwnClass& owner, const std::string& name);
Finding ask_method(Answer& answer, const OwnClass& owner, const std::string& name);
Finding ask_overrides(Answer& answer, const OwnClass& owner, const std::string& name);
Finding ask_calls_parent(Answer& answer, const OwnClass& owner, const std::string& name);

/// A call that a demonstration must make, and that must be turned down.
struct Refusal {
    std::string method;  ///< Or a class, for its constructor. Empty for any call.
    bool by_exception = false;
    std::optional<double> above;  ///< A number that is written in the call must be greater.
    bool with_message = false;    ///< The exception's own message must be printed.
};

/// At least one of these calls is turned down, and the user is told.
Finding ask_refused(Answer& answer, std::vector<Site> calls, const Refusal& wanted,
                    const Setup& setup);

struct Demonstration {
    Strings creates;
    Strings calls;
    std::map<std::string, long> times;  ///< For those of them that once is not enough for.
    bool prints = false;
    Strings printed;  ///< Classes whose objects it prints, and methods whose results it does.
    std::map<std::string, long> times_printed;
    bool loops = false;
    Strings totals;
    std::optional<Refusal> refusal;
};

Finding ask_demonstrates(Answer& answer, const Demonstration& wanted, const Setup& setup);

}  // namespace grader::check
