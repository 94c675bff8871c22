#pragma once

#include "grader/syntax/outline.hpp"
#include "grader/text/phrases.hpp"

namespace grader::probe {

/// Where a program keeps one of the values that a rubric asks about.
struct Slot {
    /// A `member` is a name, whose value is the collection that holds it.
    enum class Kind { plain, field, element, entry, member };
    Kind kind = Kind::plain;
    std::string variable;
    std::string key;  ///< An element's index, or an entry's key.
    int line = 0;

    /// As the student would write it.
    std::string spelled() const;
};

struct Slots {
    std::vector<Slot> all;  ///< One for each name, or none.
    /// Whether their names say which is which. If not, only what they do can.
    bool in_order = true;
    Strings absent;  ///< With no slots: the names that no variable has.
};

/// Finds the variables that stand for `names`: under those names or like ones, as the entries of a
/// dictionary or the elements of a list, or as just so many variables that start alike.
Slots find_slots(const syntax::Outline& outline, const Strings& names,
                 const text::Vocabulary& vocabulary);

}  // namespace grader::probe
