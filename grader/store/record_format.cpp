#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

constexpr std::int64_t record_format = 2;
constexpr std::int64_t application_id = 0x47524452;  // "GRDR"

fs::path private_folder() {
    std::string folder = fs::temp_directory_path() / "grader-record-XXXXXX";
    if (::mkdtemp(folder.data()) == nullptr) {
        throw InputError(folder + ": cannot make a folder for a copy of a read-only record");
    }
    return folder;
}

}  // namespace

Record::Tables::~Tables() {
    if (std::error_code ignored; is_temporary) {
        fs::remove_all(path().parent_path(), ignored);
    }
}

bool Record::Tables::is_started() {
    if (number("SELECT count(*) FROM sqlite_master") == 0) {
        return false;
    }
    if (const auto format = number("PRAGMA user_version"); format > record_format) {
        throw InputError(fmt::format(
            "{}: a newer grader wrote this record (format {}); install that version to open it",
            path().string(), format));
    }
    if (number("PRAGMA application_id") != application_id) {
        throw InputError(fmt::format(
            "{}: this database is not a record of marks; use another folder", path().string()));
    }
    return true;
}

void Record::Tables::migrate() {
    const std::int64_t from = is_started() ? number("PRAGMA user_version") : 0;
    for (std::int64_t format = from + 1; format <= record_format; ++format) {
        run_script(fmt::format("{} PRAGMA user_version={}; PRAGMA application_id={};",
                               asset(fmt::format("store/assets/format_{}.sql", format)), format,
                               application_id));
    }
    if (from == 1) {
        const Strings everyone = column("SELECT id FROM students");
        for (const std::string& id : everyone) {
            const Entry student = present_entry(id);
            add_names({id, student.result.name});
            add_names(student.other_ids);
        }
        note_changes(everyone, "");
    }
}

void Record::bring_up_to_date() {
    const std::int64_t format =
        tables_->reading([&] { return tables_->number("PRAGMA user_version"); });
    if (format == record_format) {
        return;
    }
    if (::access(folder_.c_str(), W_OK) != 0 || ::access(tables_->path().c_str(), W_OK) != 0) {
        auto copy = std::make_unique<Tables>(private_folder() / "marks.db", true);
        copy->is_temporary = true;
        tables_->copy_to(*copy);
        tables_ = std::move(copy);
        tables_->writing([&] { tables_->migrate(); });
        tables_->run_script("PRAGMA query_only = true");
        return;
    }
    // The release that wrote it cannot open the new format, so it keeps a copy.
    const fs::path kept = folder_ / "backups" / fmt::format("format-{}", format);
    tables_->writing([&] {
        if (tables_->number("PRAGMA user_version") == format) {
            write_file(kept / "marks.db", "");
            Database copy(kept / "marks.db", false);
            Database(tables_->path(), false).copy_to(copy);
            tables_->migrate();
        }
    });
}

}  // namespace grader::store
