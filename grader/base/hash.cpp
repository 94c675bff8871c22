#include "grader/base/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace grader {

std::string fingerprint(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string fingerprint(const Files& files) {
    std::string parts;
    for (const File& file : files) {
        parts += fingerprint(file.path) + fingerprint(file.content);
    }
    return fingerprint(parts);
}

}  // namespace grader
