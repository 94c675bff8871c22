#pragma once

#include <set>
#include <string>
#include <string_view>

#include "grader/base/file.hpp"

namespace grader::report {

struct ListingStyle {
    std::string language;  ///< For a file whose extension does not tell.
    std::set<int> flagged;  ///< Lines to stand out, from 1.
    std::string anchor;     ///< Each flagged line gets the id ANCHOR-NUMBER.
};

/// A card with the file's name and its numbered, highlighted lines.
std::string draw_listing(const File& file, const ListingStyle& style);

}  // namespace grader::report
