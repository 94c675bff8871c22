#pragma once

#include "grader/check/answer.hpp"
#include "grader/check/tolerance.hpp"

namespace grader::check {

/// An error that a call raised.
struct Raised {
    Strings types;  ///< Its own, and then those that it inherits from, as far as they are known.
    languages::Crash crash;
};

/// What a call should do, besides giving a value. Tables and scenarios share it.
struct Effects {
    /// Each is some words or a number, with others that will do as well. "" is any at all.
    using Pieces = std::vector<Strings>;

    std::optional<Strings> raises;  ///< The types that will do; empty for any.
    bool raises_itself = false;     ///< An error of the library's will not.
    Pieces prints;
    Pieces holds;  ///< In what it gives, or in its error's message.
    Pieces shows;  ///< In either.
    Pieces never;  ///< In neither.
    bool in_order = false;

    static Effects read(yaml::Fields& fields);
    bool reads_text() const {
        return !(prints.empty() && holds.empty() && shows.empty() && never.empty());
    }
    bool empty() const { return !raises && !reads_text(); }

    /// Whether the error was raised on purpose, or is of a type that was asked for by name.
    bool may_be_met_by(const Answer& answer, const Raised& raised) const;

    /// What is wrong, to follow the call in a sentence: "printed nothing; it should print 5".
    std::optional<std::string> fault_in(const std::string& given, const std::string& printed,
                                        std::optional<Tolerance> within) const;
    /// The same for the error that it raised, or for the lack of one.
    std::optional<std::string> fault_in(const Answer& answer, const Raised* raised) const;
};

/// Whether the program meant to raise it, as it does not a null pointer or an unknown name.
bool is_deliberate(const Answer& answer, const Raised& raised);

/// An error's own message.
std::string message_of(const Raised& raised);

/// How far a number may be from one written so, if the rubric does not say: `78.54` stands for
/// whatever rounds to it, and single precision will do.
Tolerance usual_tolerance(const std::string& written);

}  // namespace grader::check
