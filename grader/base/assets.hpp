#pragma once

#include <map>
#include <string_view>

namespace grader {

using AssetTable = std::map<std::string_view, std::string_view>;

/// Every file in an `assets/` folder under `grader/`, built into the program.
const AssetTable& all_assets();

/// One of them, by its path under `grader/`, such as "report/assets/page.css".
inline std::string_view asset(std::string_view path) {
    return all_assets().at(path);
}

}  // namespace grader
