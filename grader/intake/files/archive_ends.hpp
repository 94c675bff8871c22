#pragma once

#include <cstdint>
#include <string_view>

namespace grader::intake {

/// The first and last bytes of an archive, which tell what libarchive does not.
struct ArchiveEnds {
    static constexpr std::size_t length = 70'000;  ///< More than a zip's longest comment.

    std::string_view head;
    std::string_view tail;
    std::uint64_t size = 0;

    bool is_zip() const { return head.starts_with("PK"); }

    /// Throws BadArchive for one that is empty, cut short or of a kind that we do not open.
    void check() const;
};

}  // namespace grader::intake
