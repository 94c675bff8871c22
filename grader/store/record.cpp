#include "grader/store/record.hpp"

#include <fmt/core.h>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

constexpr std::int64_t record_format = 1;
constexpr std::int64_t application_id = 0x47524452;  // "GRDR"

[[noreturn]] void fail_no_record(const fs::path& folder) {
    throw InputError(fmt::format(
        "{}: this is not a results folder: it holds no marks.db with marks in it. Name the folder "
        "that you gave to `grader mark` after -o",
        folder.string()));
}

std::int64_t number_from(Database& database, const std::string& sql) {
    Rows rows = database.query(sql);
    return rows.next() ? rows.integer(0) : 0;
}

template <typename T>
T decoded(const std::optional<std::string>& text) {
    T value;
    if (text) {
        codec::decode(*text, value);
    }
    return value;
}

}  // namespace

bool Record::Tables::is_started() {
    if (number_from(*this, "SELECT count(*) FROM sqlite_master") == 0) {
        return false;
    }
    if (const auto format = number_from(*this, "PRAGMA user_version"); format > record_format) {
        throw InputError(fmt::format(
            "{}: a newer grader wrote this record (format {}); install that version to open it",
            path().string(), format));
    }
    if (number_from(*this, "PRAGMA application_id") != application_id) {
        throw InputError(fmt::format(
            "{}: this database is not a record of marks; use another folder", path().string()));
    }
    return true;
}

std::optional<std::string> Record::Tables::setting(const std::string& name) {
    return reading([&]() -> std::optional<std::string> {
        Rows rows = query("SELECT value FROM settings WHERE name = ?", name);
        return rows.next() ? std::optional(rows.text(0)) : std::nullopt;
    });
}

void Record::Tables::set_setting(const std::string& name, std::string_view value) {
    writing([&] {
        if (setting(name) != value) {
            run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, Blob{value});
        }
    });
}

std::int64_t Record::Tables::change_count() {
    return number_from(*this, "SELECT data_version + total_changes() FROM pragma_data_version");
}

std::shared_ptr<const Record::Tables::Terms> Record::Tables::terms() {
    const std::int64_t count = change_count();
    if (terms_ && terms_change_count_ == count) {
        return terms_;
    }
    auto fresh = std::make_shared<const Terms>(
        Terms{decoded<Scheme>(setting("scheme")), decoded<ClassRules>(setting("rules"))});
    if (!is_writing()) {  // What is being written may yet be rolled back.
        terms_ = fresh;
        terms_change_count_ = count;
    }
    return fresh;
}

Record::Record(const fs::path& folder) : folder_(folder) {
    std::error_code ignored;
    if (!fs::exists(folder / "marks.db", ignored)) {
        fail_no_record(folder);
    }
    tables_ = std::make_unique<Tables>(folder / "marks.db", false);
    if (!tables_->reading([&] { return tables_->is_started(); })) {
        fail_no_record(folder);
    }
}

Record::Record(const fs::path& folder, const Scheme& scheme) : folder_(folder) {
    std::error_code ignored;  // A folder that cannot be made fails to open, with the cause.
    fs::create_directories(folder, ignored);
    tables_ = std::make_unique<Tables>(folder / "marks.db", true);
    tables_->writing([&] {
        if (!tables_->is_started()) {
            tables_->run_script(fmt::format("{} PRAGMA user_version={}; PRAGMA application_id={};",
                                            asset("store/assets/schema.sql"), record_format,
                                            application_id));
            set_scheme(scheme, "");
        }
    });
    if (const std::string held = this->scheme().id; held != scheme.id) {
        throw InputError(fmt::format(
            "{}: this folder holds the marks for `{}`, not `{}`; give another folder after -o",
            folder.string(), held, scheme.id));
    }
}

Record::Record(Record&&) noexcept = default;
Record::~Record() = default;

bool Record::exists(const fs::path& folder) {
    std::error_code ignored;
    if (!fs::exists(folder / "marks.db", ignored)) {
        return false;
    }
    Tables tables(folder / "marks.db", false);
    return tables.reading([&] { return tables.is_started(); });
}

Scheme Record::scheme() const {
    return decoded<Scheme>(tables_->setting("scheme"));
}

std::string Record::rubric_path() const {
    return tables_->setting("rubric_path").value_or("");
}

void Record::set_scheme(const Scheme& scheme, const std::string& rubric_path) {
    const std::string text = codec::encode(scheme);
    tables_->writing([&] {
        tables_->set_setting("scheme", text);
        tables_->set_setting("rubric_path", rubric_path);
        tables_->run("INSERT OR IGNORE INTO rubrics VALUES (?, ?, ?)", scheme.version, text,
                     now_in_milliseconds() / 1000);
    });
}

ClassRules Record::rules() const {
    return decoded<ClassRules>(tables_->setting("rules"));
}

void Record::set_rules(const ClassRules& rules) {
    tables_->set_setting("rules", codec::encode(rules));
}

std::optional<File> Record::roster() const {
    return tables_->reading([&]() -> std::optional<File> {
        const std::string name = tables_->setting("roster_name").value_or("");
        if (name.empty()) {
            return std::nullopt;
        }
        return File{name, tables_->setting("roster").value_or("")};
    });
}

void Record::set_roster(const std::optional<File>& roster) {
    const File file = roster.value_or(File{});
    tables_->writing([&] {
        tables_->set_setting("roster_name", file.path);
        tables_->set_setting("roster", file.content);
    });
}

std::int64_t Record::change_count() const {
    return tables_->reading([&] { return tables_->change_count(); });
}

Coverage Record::coverage() const {
    return decoded<Coverage>(tables_->setting("coverage"));
}

void Record::set_coverage(const Coverage& coverage) {
    tables_->set_setting("coverage", codec::encode(coverage));
}

void Record::together(const std::function<void()>& changes) {
    tables_->writing(changes);
}

}  // namespace grader::store
