#pragma once

#include "grader/authoring/propose/objects/behaviours.hpp"

namespace grader::authoring::proposing {

/// What a main program must do with its objects. A name stands once for each time that it is
/// wanted.
struct Demonstration {
    Strings creates;
    Strings calls;
    Strings prints;   ///< Methods whose results, or classes whose objects, it prints.
    Strings refused;  ///< Methods or classes that it shows turning something down.
    Strings totals;
    bool prints_something = false;
    bool catches = false;  ///< Only an exception will do for a refusal.
    bool with_message = false;
    bool is_of_too_much = false;  ///< A refusal of nothing, or less, will not do.
    bool loops = false;
};

/// What a line says that the main program does, as far as the model's does it too.
Demonstration demonstration_in(const Code& code, const std::vector<Conduct>& conducts,
                               const Title& title);

Idea idea_of(const Demonstration& wanted);

}  // namespace grader::authoring::proposing
