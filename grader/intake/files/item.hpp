#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::intake {

constexpr std::uint64_t megabyte = std::uint64_t{1} << 20U;
constexpr std::uint64_t largest_file = 64 * megabyte;
constexpr std::size_t deepest_folder = 40;
constexpr int deepest_archive = 4;

struct Allowance {
    std::uint64_t bytes = 0;
    std::size_t files = 0;
};

constexpr Allowance class_allowance{4096 * megabyte, 500'000};
constexpr Allowance student_allowance{128 * megabyte, 5'000};

/// Something in a folder or an archive, not yet read.
struct Item {
    enum class Kind { file, folder, clutter, refused };

    std::string path;  ///< UTF-8, relative, with no `..`.
    Kind kind = Kind::file;
    std::uint64_t size = 0;
    std::function<std::string()> read;  ///< For a file. Safe to call from many threads.
    std::string refusal;                ///< Such as "is a link, and links are never followed".
    bool escaped = false;               ///< Its path was absolute, or held `..`.
    /// What it was probably called before the platform numbered it as a second upload.
    std::string unnumbered_path;
};

using Items = std::vector<Item>;

Item item_in_memory(std::string path, std::string content);

/// A file on disk, or its refusal if it is too large.
Item item_on_disk(std::string path, const fs::path& place);

/// Refuses the item if it is too large or too deep, and marks it if it is clutter.
void screen(Item& item);

/// Everything under the folder but `skip`. Links are listed as refused.
Items list_folder(const fs::path& folder, const std::vector<fs::path>& skip = {});

constexpr std::string_view link_refusal = "is a link, and links are never followed";
constexpr std::string_view special_refusal = "is not an ordinary file";

}  // namespace grader::intake
