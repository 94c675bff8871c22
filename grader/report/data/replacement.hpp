#pragma once

#include <fstream>
#include <string_view>

#include "grader/base/disk.hpp"

namespace grader::report {

/// A file's next content, written piece by piece so that a large one is never held in memory.
/// The file changes atomically, in `finish`, and only if it differs. Failures throw InputError.
class Replacement {
public:
    explicit Replacement(const fs::path& path);
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement();

    void add(std::string_view piece);
    void finish();

    /// Removes the half-written files of a run that was killed. Nobody may be writing there.
    static void remove_drafts(const fs::path& folder);

private:
    void check(bool written) const;

    fs::path path_;
    fs::path draft_path_;
    std::ifstream old_;
    std::ofstream draft_;
    bool same_ = true;
};

}  // namespace grader::report
