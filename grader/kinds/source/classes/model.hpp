#pragma once

#include "grader/check/code/files.hpp"
#include "grader/syntax/classes.hpp"

// An answer's classes over all of its files, and which of them a rubric's names stand for.
namespace grader::check {

/// The classes and members that a rubric's source checks name. A student's name that fits one of
/// them is never taken for another. It is filled while the rubric is read.
struct Mentioned {
    mutable Strings classes;
    mutable Strings subclasses;  ///< Those that are to extend another.
    mutable std::vector<std::pair<std::string, std::string>> heirs;  ///< Each with its parent.
    mutable Strings fields;
    mutable Strings methods;
};

struct Method {
    const SourceFile* file = nullptr;
    const syntax::Subprogram* code = nullptr;
};

struct OwnClass : syntax::Class {
    const SourceFile* file = nullptr;
    std::vector<Method> methods;           ///< Those with a body, constructors too.
    std::vector<const OwnClass*> lineage;  ///< Itself, and then all that it inherits from.

    bool is_a(const OwnClass& other) const;
    Evidence evidence(const std::string& message) const;
};

const std::vector<OwnClass>& own_classes(Answer& answer);

struct FoundClass {
    const OwnClass* found = nullptr;
    Finding otherwise;  ///< If none: that it is absent, or that it cannot be told.
};

/// By its name, or else as the only class that is left over. It notes any other name that it took.
FoundClass class_named(Answer& answer, const std::string& wanted);

/// The names among `written` that may stand for a rubric's member.
struct Candidates {
    Strings names;
    bool by_name = false;  ///< Else they are all that no other name of the rubric's accounts for.
};

Candidates members_named(const Context& context, const Strings& written, const std::string& wanted);

/// The same for fields and methods, which the rubric's scenarios may know by what they do.
Candidates members_named(Answer& answer, const Strings& written, const std::string& wanted);

/// Whether code in a method names one of its object's fields, or a part of one.
bool is_field(const syntax::Node& target, const Method& method);

/// The expressions by which a method itself changes its object.
std::vector<syntax::Node> changes_in(const Method& method);

/// Whether an expression uses one of these variables.
bool uses_any(const syntax::Node& expression, const Strings& names);

}  // namespace grader::check
