#pragma once

#include "grader/base/descriptor.hpp"
#include "grader/base/disk.hpp"

namespace grader::store {

/// One job at a time in a results folder. The system frees it when its holder dies.
/// Reading and deciding need no lock.
class FolderLock {
public:
    /// Makes the folder if need be. Throws InputError if another run is marking there, or if the
    /// reports would replace files that are not ours.
    static FolderLock for_marking(const fs::path& folder);
    /// Waits for whoever else is drawing the reports.
    static FolderLock for_drawing(const fs::path& folder);

private:
    explicit FolderLock(Descriptor file) : file_(std::move(file)) {}
    Descriptor file_;
};

}  // namespace grader::store
