#include "grader/intake/files/archive_ends.hpp"

#include "grader/intake/files/archive.hpp"

namespace grader::intake {
namespace {

std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) {
        value = value << 8U | static_cast<unsigned char>(bytes[at]);
    }
    return value;
}

/// A zip that is cut short may end with the directory of a zip inside it, which libarchive would
/// take for its own. Only the real directory ends where its closing record says.
bool zip_is_whole(const ArchiveEnds& ends) {
    constexpr std::size_t record_size = 22;
    constexpr std::size_t zip64_locator_size = 20;
    const std::size_t at = ends.tail.rfind("PK\5\6");
    if (at == std::string_view::npos || at + record_size > ends.tail.size()) {
        return false;
    }
    const std::uint64_t tail_start = ends.size - ends.tail.size();
    if (at >= zip64_locator_size && ends.tail.substr(at - zip64_locator_size, 4) == "PK\6\7") {
        return little_endian(ends.tail.substr(at - 12, 8)) ==
               tail_start + ends.tail.rfind("PK\6\6", at);
    }
    return little_endian(ends.tail.substr(at + 12, 4)) +
               little_endian(ends.tail.substr(at + 16, 4)) ==
           tail_start + at;
}

bool is_cut_tar(const ArchiveEnds& ends) {
    constexpr std::size_t block = 512;
    constexpr std::size_t magic_at = 257;
    return ends.size >= block && ends.head.substr(magic_at, 5) == "ustar" &&
           ends.tail.find_first_not_of('\0', ends.tail.size() - block) != std::string_view::npos;
}

}  // namespace

void ArchiveEnds::check() const {
    if (size == 0) {
        throw BadArchive("is empty");
    }
    if (head.starts_with("Rar!")) {
        throw BadArchive("is a RAR archive, which is not supported");
    }
    if (is_zip() ? !zip_is_whole(*this) : is_cut_tar(*this)) {
        throw BadArchive("is truncated: its end is missing");
    }
}

}  // namespace grader::intake
