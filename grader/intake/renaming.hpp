#pragma once

#include "grader/intake/files/item.hpp"

namespace grader::intake {

/// Gives back the names that a platform numbered, as Canvas turns a second `Main.java` into
/// `Main-1.java`. Items are in the order of their upload, and the last of one name counts.
void restore_names(Items& items, Strings& notes);

}  // namespace grader::intake
