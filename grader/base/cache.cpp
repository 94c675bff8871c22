#include "grader/base/cache.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"

namespace grader {
namespace {

/// Keys share 4,096 slots, newest winning, so the cache has a bound and needs no sweeping.
fs::path slot_of(const std::string& folder, const std::string& key) {
    return cache_folder() / folder / key.substr(0, 3);
}

std::string take_piece(std::string_view& rest) {
    std::size_t size = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), size);
    rest.remove_prefix(rest.find(':') + 1);
    std::string piece(rest.substr(0, size));
    rest.remove_prefix(piece.size());
    return piece;
}

}  // namespace

bool shortcuts_allowed() {
    const char* refusal = std::getenv("GRADER_NO_SHORTCUTS");
    return refusal == nullptr || *refusal == '\0' || std::string_view(refusal) == "0";
}

std::optional<Files> Cache::recall(const std::string& key) const {
    std::string entry;
    try {
        std::error_code ignored;
        if (shortcuts_allowed() && fs::is_regular_file(slot_of(folder_, key), ignored)) {
            entry = read_file(slot_of(folder_, key), largest_entry);
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (!entry.starts_with(key) || entry.size() < 2 * key.size()) {
        return std::nullopt;
    }
    std::string_view rest = std::string_view(entry).substr(2 * key.size());
    if (fingerprint(rest) != entry.substr(key.size(), key.size())) {
        return std::nullopt;
    }
    Files files;
    while (contains(rest, ":")) {
        files.push_back({take_piece(rest), take_piece(rest)});
    }
    return files;
}

void Cache::remember(const std::string& key, const Files& files) const {
    std::string body;
    for (const File& file : files) {
        body += fmt::format("{}:{}{}:{}", file.path.size(), file.path, file.content.size(),
                            file.content);
    }
    const std::string entry = key + fingerprint(body) + body;
    if (entry.size() > largest_entry || !shortcuts_allowed()) {
        return;
    }
    const fs::path folder = cache_folder() / folder_;
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    fs::permissions(folder, fs::perms::owner_all, ignored);
    try {
        write_file(slot_of(folder_, key), entry);
    } catch (const InputError&) {
        return;  // The cache only saves time.
    }
}

}  // namespace grader
