#include "grader/report/data/replacement.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "grader/base/error.hpp"

namespace grader::report {

// The draft is named as `write_file` names its own.
Replacement::Replacement(const fs::path& path)
    : path_(path),
      draft_path_(path.parent_path() / fmt::format(".grader-{}.part", ::gettid())),
      old_(path, std::ios::binary),
      draft_(draft_path_, std::ios::binary) {
    check(draft_.is_open());
}

Replacement::~Replacement() {
    ::unlink(draft_path_.c_str());
}

void Replacement::add(std::string_view piece) {
    const auto size = static_cast<std::streamsize>(piece.size());
    if (same_) {
        std::string old_piece(piece.size(), '\0');
        same_ = old_.read(old_piece.data(), size) && old_piece == piece;
    }
    check(draft_.write(piece.data(), size).good());
}

void Replacement::finish() {
    if (same_ && old_.peek() == std::ifstream::traits_type::eof()) {
        return;
    }
    draft_.close();
    check(!draft_.fail() && std::rename(draft_path_.c_str(), path_.c_str()) == 0);
}

void Replacement::remove_drafts(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(".grader-") && name.ends_with(".part")) {
            fs::remove(entry.path(), ignored);
        }
    }
}

void Replacement::check(bool written) const {
    if (!written) {
        throw InputError(fmt::format("{}: cannot write this file: {}", path_.string(),
                                     std::generic_category().message(errno)));
    }
}

}  // namespace grader::report
