#pragma once

#include <string>

namespace paths {

/// The boat's capacity as the program last sets it, if that is 3; otherwise 2.
int capacity_in(const std::string& source);

/// A verdict for the grader: "no" if a whole path is typed into the program.
std::string was_searched_for(std::string source);

}  // namespace paths
