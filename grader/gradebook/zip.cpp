#include "grader/gradebook/zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "grader/base/error.hpp"
#include "grader/intake/files/utf8_locale.hpp"

namespace grader::gradebook {
namespace {

la_ssize_t append_to_zip(archive* /*writer*/, void* zip, const void* bytes, std::size_t size) {
    static_cast<std::string*>(zip)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string zip_of(const Files& files) {
    const intake::Utf8Locale locale;
    std::string zip;
    const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                         &archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < 0) {
            const char* cause = archive_error_string(writer.get());
            throw GraderFault(std::string("cannot make the zip: ") + (cause ? cause : "no cause"));
        }
    };
    check(archive_write_set_format_zip(writer.get()));
    check(archive_write_set_bytes_in_last_block(writer.get(), 1));
    check(archive_write_open(writer.get(), &zip, nullptr, append_to_zip, nullptr));
    for (const File& file : files) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
            archive_entry_new(), &archive_entry_free);
        archive_entry_set_pathname(entry.get(), file.path.c_str());
        archive_entry_set_mode(entry.get(),
                               AE_IFREG | (file.content.starts_with("#!") ? 0755U : 0644U));
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(file.content.size()));
        check(archive_write_header(writer.get(), entry.get()));
        check(archive_write_data(writer.get(), file.content.data(), file.content.size()));
    }
    check(archive_write_close(writer.get()));
    return zip;
}

}  // namespace grader::gradebook
