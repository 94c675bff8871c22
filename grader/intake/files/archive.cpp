#include "grader/intake/files/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>

#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/files/archive_ends.hpp"
#include "grader/intake/files/spool.hpp"
#include "grader/intake/files/utf8_locale.hpp"

namespace grader::intake {
namespace {

using Reader = std::unique_ptr<archive, decltype(&archive_read_free)>;
using Opener = std::function<int(archive*)>;
using Keeper = std::function<std::function<std::string()>(std::string)>;

[[noreturn]] void fail_reading(archive* reader) {
    const char* said = archive_error_string(reader);
    const std::string cause(trim(said != nullptr ? said : "its end is missing"));
    if (contains(lower(cause), "encrypt") || contains(lower(cause), "passphrase")) {
        throw BadArchive("is encrypted with a password");
    }
    if (contains(cause, "Unrecognized archive format")) {
        throw BadArchive("is not a zip, tar or 7z archive; other kinds are not supported");
    }
    if (contains(cause, "compression method")) {
        throw BadArchive(fmt::format("is compressed in a way that is not supported ({})", cause));
    }
    throw BadArchive(fmt::format("is damaged or truncated ({})", cause));
}

Reader open_reader(const Opener& open, bool zip) {
    Reader reader(archive_read_new(), &archive_read_free);
    if (zip) {
        archive_read_support_format_zip_seekable(reader.get());
    } else {
        archive_read_support_format_tar(reader.get());
        archive_read_support_format_7zip(reader.get());
        archive_read_support_filter_gzip(reader.get());
        archive_read_support_filter_bzip2(reader.get());
        archive_read_support_filter_xz(reader.get());
        archive_read_support_filter_zstd(reader.get());
    }
    if (open(reader.get()) != ARCHIVE_OK) {
        fail_reading(reader.get());
    }
    return reader;
}

archive_entry* next_entry(archive* reader) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status != ARCHIVE_EOF && status != ARCHIVE_OK && status != ARCHIVE_WARN) {
        fail_reading(reader);
    }
    if (status != ARCHIVE_EOF && archive_entry_is_encrypted(entry) != 0) {
        throw BadArchive("is encrypted with a password");
    }
    return status == ARCHIVE_EOF ? nullptr : entry;
}

Item describe(archive_entry* entry, bool zip) {
    const char* spelt = archive_entry_pathname(entry);
    std::string name = spelt != nullptr ? spelt : "unreadable name";
    if (!is_utf8(name)) {
        name = convert_encoding(name, zip ? "CP437" : "CP1252", "UTF-8");
    }
    std::ranges::replace(name, '\\', '/');
    Strings parts = split(name, '/');
    const bool drive = parts.size() > 1 && parts[0].size() == 2 && parts[0][1] == ':';
    parts.erase(parts.begin(), parts.begin() + (drive ? 1 : 0));
    Item item{
        .size = static_cast<std::uint64_t>(std::max<la_int64_t>(archive_entry_size(entry), 0)),
        .escaped = std::erase(parts, "..") > 0 || drive || name.starts_with('/')};
    std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
    item.path = join(parts, "/");
    if (archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry) != nullptr) {
        item.kind = Item::Kind::refused;
        item.refusal = link_refusal;
    } else if (archive_entry_filetype(entry) == AE_IFDIR || name.ends_with('/')) {
        item.kind = Item::Kind::folder;
    } else if (archive_entry_filetype(entry) != AE_IFREG) {
        item.kind = Item::Kind::refused;
        item.refusal = special_refusal;
    }
    screen(item);
    return item;
}

/// Counts what an archive holds against what it may.
struct Tally {
    Allowance limit;
    Allowance left;
    std::size_t entries = 0;

    /// A zip's clutter is never unpacked, however large, but a tar's must be, to get past it.
    void add(const Item& item, bool zip) {
        const std::uint64_t size = zip && item.kind == Item::Kind::clutter ? 0 : item.size;
        const std::size_t files = item.kind == Item::Kind::file ? 1 : 0;
        if (files > left.files || ++entries > class_allowance.files) {
            throw BadArchive(fmt::format("holds more than the limit of {} files", limit.files));
        }
        if (size > left.bytes) {
            throw BadArchive(
                fmt::format("unpacks to more than the limit of {} MB", limit.bytes / megabyte));
        }
        left = {left.bytes - size, left.files - files};
    }
};

std::string read_entry(archive* reader, const Item& item) {
    std::string content;
    std::array<char, 65536> buffer;
    while (const la_ssize_t count = archive_read_data(reader, buffer.data(), buffer.size())) {
        if (count < 0) {
            fail_reading(reader);
        }
        content.append(buffer.data(), static_cast<std::size_t>(count));
        if (content.size() > item.size) {
            throw BadArchive(fmt::format("is damaged ({} is larger than it says)", item.path));
        }
    }
    return content;
}

Items unpack(const ArchiveEnds& ends, const Opener& open, Tally& tally, const Keeper& keep) {
    ends.check();
    const Utf8Locale locale;
    const bool zip = ends.is_zip();
    if (zip) {  // Its directory is quick to read, so one past a limit is refused at once.
        const Reader reader = open_reader(open, zip);
        Tally trial = tally;
        while (archive_entry* entry = next_entry(reader.get())) {
            trial.add(describe(entry, zip), zip);
        }
    }
    Items items;
    const Reader reader = open_reader(open, zip);
    while (archive_entry* entry = next_entry(reader.get())) {
        Item item = describe(entry, zip);
        tally.add(item, zip);
        if (item.kind == Item::Kind::file) {
            item.read = keep(read_entry(reader.get(), item));
        }
        if (!item.path.empty()) {
            items.push_back(std::move(item));
        }
    }
    std::ranges::stable_sort(items, {}, &Item::path);
    return items;
}

}  // namespace

Items unpack_class(const fs::path& file) {
    const Descriptor source(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!source) {
        throw InputError(fmt::format("{}: cannot read this file: {}", file.string(),
                                     std::generic_category().message(errno)));
    }
    const std::uint64_t size = fs::file_size(file);
    const std::size_t length = std::min<std::uint64_t>(size, ArchiveEnds::length);
    const std::string head = read_at(source, 0, length);
    const std::string tail = read_at(source, size - length, length);
    const auto spool = std::make_shared<Spool>();
    Tally tally{class_allowance, class_allowance};
    return unpack(
        {head, tail, size},
        [&](archive* reader) { return archive_read_open_filename(reader, file.c_str(), 65536); },
        tally,
        [&](const std::string& content) {
            return [spool, at = spool->append(content), count = content.size()] {
                return spool->read(at, count);
            };
        });
}

Items unpack_in_memory(std::string_view bytes, Allowance& left) {
    const std::size_t length = std::min(bytes.size(), ArchiveEnds::length);
    Tally tally{student_allowance, left};
    Items items = unpack(
        {bytes.substr(0, length), bytes.substr(bytes.size() - length), bytes.size()},
        [&](archive* reader) {
            return archive_read_open_memory(reader, bytes.data(), bytes.size());
        },
        tally, [](std::string content) { return item_in_memory("", std::move(content)).read; });
    left = tally.left;
    return items;
}

}  // namespace grader::intake
