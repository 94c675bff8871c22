#include "grader/store/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "grader/base/error.hpp"
#include "grader/store/backups.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

[[noreturn]] void fail_no_record(const fs::path& folder) {
    refuse_lost_record(folder);
    throw InputError(fmt::format(
        "{}: this is not a results folder: it holds no marks.db with marks in it. Name the folder "
        "that you gave to `grader mark` after -o",
        folder.string()));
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

Time on_the_wall(std::int64_t utc) {
    const auto moment = static_cast<std::time_t>(utc);
    std::tm local{};
    return localtime_r(&moment, &local) == nullptr ? utc : utc + local.tm_gmtoff;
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

std::int64_t Record::Tables::number(const std::string& sql) {
    Rows rows = query(sql);
    return rows.next() ? rows.integer(0) : 0;
}

std::int64_t Record::Tables::next_batch() {
    std::int64_t batch = now_in_milliseconds();
    for (const char* last :
         {"max(batch) FROM decisions", "max(batch) FROM corrections", "max(batch) FROM changes",
          "max(id) FROM hand_ins", "max(id) FROM line_comments"}) {
        batch = std::max(batch, number(std::string("SELECT ") + last) + 1);
    }
    return batch;
}

std::int64_t Record::Tables::change_count() {
    return number("SELECT data_version + total_changes() FROM pragma_data_version");
}

std::shared_ptr<const Record::Tables::Terms> Record::Tables::terms() {
    const std::int64_t count = change_count();
    if (terms_ && terms_change_count_ == count) {
        return terms_;
    }
    auto fresh = std::make_shared<Terms>(
        Terms{decoded<Scheme>(setting("scheme")), decoded<ClassRules>(setting("rules"))});
    fresh->lineage = Lineage(fresh->scheme, [this] {
        std::vector<Scheme> schemes;
        for (const std::string& text : column("SELECT scheme FROM rubrics ORDER BY rowid")) {
            schemes.push_back(decoded<Scheme>(text));
        }
        return schemes;
    });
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
    bring_up_to_date();
}

Record::Record(const fs::path& folder, const Scheme& scheme) : folder_(folder) {
    if (!exists(folder)) {
        refuse_lost_record(folder);
    }
    std::error_code ignored;  // A folder that cannot be made fails to open, with the cause.
    fs::create_directories(folder, ignored);
    tables_ = std::make_unique<Tables>(folder / "marks.db", true);
    tables_->writing([&] {
        if (!tables_->is_started()) {
            tables_->migrate();
            set_scheme(scheme, "");
        }
    });
    bring_up_to_date();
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
    tables_->writing([&] {
        if (rules != this->rules()) {
            tables_->set_setting("rules", codec::encode(rules));
            tables_->note_changes(tables_->column("SELECT id FROM students"), "");
        }
    });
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
    return tables_->reading([&] {
        auto coverage = decoded<Coverage>(tables_->setting("coverage"));
        coverage.unfinished = coverage.unfinished || tables_->is_anyone_awaited();
        return coverage;
    });
}

void Record::set_coverage(const Coverage& coverage) {
    tables_->set_setting("coverage", codec::encode(coverage));
}

void Record::copy_to(const fs::path& file) const {
    Database copy(file, true);
    tables_->copy_to(copy);
}

void Record::together(const std::function<void()>& changes) {
    tables_->writing(changes);
}

}  // namespace grader::store
