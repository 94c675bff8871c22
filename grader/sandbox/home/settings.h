#pragma once

// What the warden and home.so must agree on.

#define HOME_LIBRARY "home.so"
#define HOME_USER "student"

// In a program's environment where the kernel tells the warden of no system calls. It is 1 if
// home.so is then to skip pauses, and otherwise 0.
#define UNWATCHED_VARIABLE "GRADER_UNWATCHED"

// Skipped pauses that add up to more seconds than this, or are more in number, never end.
enum { longest_pause = 600, most_pauses = 20000 };
