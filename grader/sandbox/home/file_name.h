#pragma once

#include <limits.h>

// What the caller wants to find, which decides what a path that leads nowhere stands for.
enum Wanted { a_file, a_folder, either };

// The file that a program means by a name, had it run on its author's Windows or macOS machine:
// letter case is ignored, backslashes part folders, and a full path on that machine means the file
// of that name in the working folder. The result is `given` or `room`.
const char* file_meant(const char* given, enum Wanted wanted, char room[PATH_MAX]);
