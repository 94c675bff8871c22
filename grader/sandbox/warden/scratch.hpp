#pragma once

#include "grader/sandbox/run.hpp"

/// The sandbox's writable folders.
namespace grader::sandbox::warden {

/// Sets `site.scratch`. Unless the warden is alone, that is a new folder, which goes at the end.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();
};

/// Calls every such folder /tmp in what a program wrote, so that no result depends on its name.
void disguise_scratch(Turn& turn);

/// Empties them. False if a program left something that cannot be removed.
bool wipe_scratch();

void write_files(const Files& files);

/// Regular files only: a link is never followed.
Files collect_files(const std::vector<std::string>& patterns);

/// The count may stop once it has passed `enough`.
std::int64_t scratch_used(std::int64_t enough = 1024 * megabyte);

}  // namespace grader::sandbox::warden
