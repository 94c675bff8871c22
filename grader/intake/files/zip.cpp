#include "grader/intake/files/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include "grader/base/error.hpp"
#include "grader/intake/files/utf8_locale.hpp"

namespace grader::intake {
namespace {

la_ssize_t append_to_zip(archive* /*writer*/, void* zip, const void* bytes, std::size_t size) {
    static_cast<std::string*>(zip)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

ZipWriter::ZipWriter() : writer_(archive_write_new(), &archive_write_free) {
    const Utf8Locale locale;
    check(archive_write_set_format_zip(writer_.get()));
    check(archive_write_set_bytes_in_last_block(writer_.get(), 1));
    check(archive_write_open(writer_.get(), &bytes_, nullptr, append_to_zip, nullptr));
}

void ZipWriter::add(const File& file) {
    const Utf8Locale locale;
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              &archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.path.c_str());
    archive_entry_set_mode(entry.get(),
                           AE_IFREG | (file.content.starts_with("#!") ? 0755U : 0644U));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(file.content.size()));
    check(archive_write_header(writer_.get(), entry.get()));
    check(archive_write_data(writer_.get(), file.content.data(), file.content.size()));
}

std::string ZipWriter::finish() {
    check(archive_write_close(writer_.get()));
    return std::move(bytes_);
}

void ZipWriter::check(std::ptrdiff_t status) const {
    if (status < 0) {
        const char* cause = archive_error_string(writer_.get());
        throw GraderFault(std::string("cannot make the zip: ") + (cause ? cause : "no cause"));
    }
}

std::string zip_of(const Files& files) {
    ZipWriter zip;
    for (const File& file : files) {
        zip.add(file);
    }
    return zip.finish();
}

}  // namespace grader::intake
