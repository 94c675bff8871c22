#pragma once

#include <cstring>

#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"

namespace grader::authoring {

/// Case 2 comes before case 10.
struct NaturalOrder {
    bool operator()(const std::string& first, const std::string& second) const {
        return strverscmp(first.c_str(), second.c_str()) < 0;
    }
};

/// Fit for an id and for a file's name.
inline std::string plain_name(const std::string& name) {
    return replace_all(replace_all(printable(name), "\n", " "), "\t", " ");
}

}  // namespace grader::authoring
