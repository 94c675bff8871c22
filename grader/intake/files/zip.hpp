#pragma once

#include <memory>
#include <string>

#include "grader/base/file.hpp"

struct archive;

namespace grader::intake {

/// Makes a zip with UTF-8 names a file at a time, so that only the packed bytes are held.
/// The same files give the same bytes.
class ZipWriter {
public:
    ZipWriter();
    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;

    void add(const File& file);
    std::string finish();

private:
    void check(std::ptrdiff_t status) const;

    std::string bytes_;
    std::unique_ptr<archive, int (*)(archive*)> writer_;
};

std::string zip_of(const Files& files);

}  // namespace grader::intake
