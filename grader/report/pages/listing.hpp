#pragma once

#include <map>
#include <string>

#include "grader/base/file.hpp"

namespace grader::report {

struct ListingStyle {
    std::string language;  ///< For a file whose extension does not tell.
    /// Lines to stand out, from 1, each with a label to show beside it, or none.
    std::map<int, std::string> flagged;
    std::string anchor;                ///< Each flagged line gets the id ANCHOR-NUMBER.
    std::map<int, std::string> below;  ///< HTML, other than a `<div>`, to put below a line.
};

bool is_listable(const File& file);

/// A card with the file's name and its numbered, highlighted lines.
std::string draw_listing(const File& file, const ListingStyle& style);

}  // namespace grader::report
