#pragma once

#include <optional>
#include <string>

#include "grader/base/file.hpp"

namespace grader {

/// False with GRADER_NO_SHORTCUTS=1, when everything is done in the plain way. No result may
/// differ.
bool shortcuts_allowed();

/// A folder of the cache, which keeps files under fingerprints. No sandbox sees it: it holds
/// students' work.
class Cache {
public:
    static constexpr std::size_t largest_entry = 2U << 20U;

    explicit Cache(std::string folder) : folder_(std::move(folder)) {}

    /// Nothing if it has since been lost or damaged.
    std::optional<Files> recall(const std::string& key) const;

    /// Does nothing if the files are too large, or the cache cannot be written.
    void remember(const std::string& key, const Files& files) const;

private:
    std::string folder_;
};

}  // namespace grader
