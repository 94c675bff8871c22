#include "grader/intake/files/item.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/names.hpp"

namespace grader::intake {
namespace {

bool is_skipped(const fs::path& place, const std::vector<fs::path>& skip) {
    return std::ranges::any_of(skip, [&](const fs::path& other) {
        std::error_code absent;
        return fs::equivalent(place, other, absent);
    });
}

/// The fault is the machine's, so it surfaces when the student is loaded, as an `error`.
Item unlistable(const std::string& path, const fs::path& place, const std::error_code& error) {
    const auto message =
        fmt::format("{}: cannot read this folder: {}", place.string(), error.message());
    return {.path = path + "/?",
            .read = [message]() -> std::string { throw GraderFault(message); }};
}

std::error_code walk(const fs::path& folder, const std::string& prefix,
                     const std::vector<fs::path>& skip, Items& items) {
    std::error_code error;
    for (fs::directory_iterator next(folder, error), end; !error && next != end;
         next.increment(error)) {
        const std::string name = next->path().filename();
        Item item{
            .path = prefix + (is_utf8(name) ? name : convert_encoding(name, "CP1252", "UTF-8")),
            .kind = Item::Kind::refused};
        std::error_code vanished;
        const fs::file_status status = next->symlink_status(vanished);
        if (fs::is_symlink(status)) {
            item.refusal = link_refusal;
        } else if (is_skipped(next->path(), skip)) {
            continue;
        } else if (fs::is_directory(status)) {
            item.kind = Item::Kind::folder;
        } else if (fs::is_regular_file(status)) {
            item = item_on_disk(item.path, next->path());
        } else {
            item.refusal = special_refusal;
        }
        screen(item);
        items.push_back(item);
        if (item.kind == Item::Kind::folder) {
            if (const auto failure = walk(next->path(), item.path + "/", skip, items)) {
                items.push_back(unlistable(item.path, next->path(), failure));
            }
        }
    }
    return error;
}

}  // namespace

Item item_in_memory(std::string path, std::string content) {
    const auto held = std::make_shared<const std::string>(std::move(content));
    return {.path = std::move(path), .size = held->size(), .read = [held] { return *held; }};
}

Item item_on_disk(std::string path, const fs::path& place) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(place, error);
    const auto read = [name = place.string()] {
        try {
            return read_file(name, largest_file);
        } catch (const InputError& failure) {
            throw GraderFault(failure.what());
        }
    };
    return {.path = std::move(path), .size = error ? 0 : size, .read = read};
}

void screen(Item& item) {
    if (const std::size_t length = clutter_length(item.path); length > 0) {
        item.path.resize(length);
        item.kind = Item::Kind::clutter;
    } else if (item.size > largest_file) {
        item.kind = Item::Kind::refused;
        item.refusal = fmt::format("is over the limit of {} MB a file", largest_file / megabyte);
    } else if (std::cmp_greater(std::ranges::count(item.path, '/'), deepest_folder) ||
               item.path.size() > 2000) {
        item.kind = Item::Kind::refused;
        item.refusal = fmt::format("is past the limit of {} folders, or 2000 letters, in a path",
                                   deepest_folder);
    }
}

Items list_folder(const fs::path& folder, const std::vector<fs::path>& skip) {
    Items items;
    if (const std::error_code error = walk(fs::absolute(folder), "", skip, items)) {
        throw InputError(
            fmt::format("{}: cannot read this folder: {}", folder.string(), error.message()));
    }
    std::ranges::sort(items, {}, &Item::path);
    return items;
}

}  // namespace grader::intake
