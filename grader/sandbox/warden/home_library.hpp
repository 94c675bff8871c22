#pragma once

#include <string>

namespace grader::sandbox::warden {

/// Reads home.so, while the warden may still enter the folder that it is installed in.
void read_home_library();

/// Puts home.so where the next program can load it, and returns that path. It is empty if nothing
/// can be loaded from there.
std::string place_home_library();

}  // namespace grader::sandbox::warden
