#include "grader/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <cerrno>
#include <nlohmann/json.hpp>
#include <thread>

#include "grader/base/error.hpp"

namespace grader::store {
namespace {

/// Tries often, for a minute. SQLite's own handler backs off, and so starves beside a busy run.
int wait_for_other_process(void* /*unused*/, int tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return tries < 30'000 ? 1 : 0;
}

std::string explain_failure(int status, int system_error, const char* own_words) {
    const bool from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    if (status == SQLITE_FULL ||
        (from_system && (system_error == ENOSPC || system_error == EDQUOT))) {
        return "the disk is full. What was recorded before is safe; free some space and run the "
               "command again";
    }
    if (status == SQLITE_BUSY) {
        return "another program is keeping this file locked; close it and try again";
    }
    if (status == SQLITE_NOTADB || status == SQLITE_CORRUPT) {
        return "this file is damaged, or is not a record of marks; bring back a backup with "
               "`grader restore`, or "
               "mark into another folder";
    }
    if (status == SQLITE_READONLY) {
        return "this file or its folder is read-only; work on a copy, or change the permissions";
    }
    return fmt::format("cannot use the record: {}",
                       from_system && system_error != 0
                           ? std::generic_category().message(system_error)
                           : own_words);
}

/// SQLite takes a null pointer for NULL, and an empty view may have one.
const char* never_null(std::string_view text) {
    return text.empty() ? "" : text.data();
}

}  // namespace

Rows::~Rows() {
    sqlite3_reset(statement_);
    sqlite3_clear_bindings(statement_);
}

bool Rows::next() {
    const int status = sqlite3_step(statement_);
    database_.check(status);
    return status == SQLITE_ROW;
}

bool Rows::is_null(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::string Rows::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_, column));
    return bytes == nullptr ? std::string() : std::string(bytes, size);
}

std::int64_t Rows::integer(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Rows::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

Strings Rows::list(int column) const {
    try {
        return nlohmann::json::parse(text(column)).get<Strings>();
    } catch (const nlohmann::json::exception&) {
        database_.check(SQLITE_CORRUPT);
        throw;
    }
}

void Rows::bind(const Strings& list) {
    bind(nlohmann::json(list).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void Rows::bind(std::optional<std::int64_t> number) {
    ++bound_;
    database_.check(number ? sqlite3_bind_int64(statement_, bound_, *number)
                           : sqlite3_bind_null(statement_, bound_));
}

void Rows::bind(std::string_view text) {
    database_.check(sqlite3_bind_text64(statement_, ++bound_, never_null(text), text.size(),
                                        SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(Blob blob) {
    database_.check(sqlite3_bind_blob64(statement_, ++bound_, never_null(blob.bytes),
                                        blob.bytes.size(), SQLITE_TRANSIENT));
}

void Rows::bind(std::int64_t number) {
    database_.check(sqlite3_bind_int64(statement_, ++bound_, number));
}

void Rows::bind(std::optional<double> number) {
    ++bound_;
    database_.check(number ? sqlite3_bind_double(statement_, bound_, *number)
                           : sqlite3_bind_null(statement_, bound_));
}

// The default rollback journal is kept: unlike a write-ahead log it works on network disks, and
// leaves a record that is one file.
Database::Database(fs::path path, bool create) : path_(std::move(path)) {
    sqlite3* connection = nullptr;
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    // An absolute path is never taken for a `file:` address.
    const int status = sqlite3_open_v2(fs::absolute(path_).c_str(), &connection, flags, nullptr);
    connection_.reset(connection);
    check(status);
    sqlite3_busy_handler(connection, wait_for_other_process, nullptr);
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::copy_to(Database& other) {
    const auto held = hold();
    sqlite3_backup* copy =
        sqlite3_backup_init(other.connection_.get(), "main", connection_.get(), "main");
    const int status =
        copy == nullptr ? sqlite3_errcode(other.connection_.get()) : sqlite3_backup_step(copy, -1);
    sqlite3_backup_finish(copy);
    other.check(status);
}

bool Database::is_writing() const {
    return sqlite3_txn_state(connection_.get(), nullptr) == SQLITE_TXN_WRITE;
}

void Database::check(int status) const {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        throw InputError(
            fmt::format("{}: {}", path_.string(),
                        explain_failure(status, sqlite3_system_errno(connection_.get()),
                                        sqlite3_errmsg(connection_.get()))));
    }
}

sqlite3_stmt* Database::prepared(const std::string& sql) {
    auto& known = statements_[sql];
    if (!known) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
        known.reset(statement);
    }
    return known.get();
}

void Database::Close::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Database::Transaction::Transaction(Database& database, const char* begin)
    : database_(database),
      lock_(database.mutex_),
      outermost_(sqlite3_get_autocommit(database.connection_.get()) != 0) {
    if (outermost_) {
        database_.run(begin);
    }
}

Database::Transaction::~Transaction() {
    sqlite3* connection = database_.connection_.get();
    if (outermost_ && sqlite3_get_autocommit(connection) == 0) {
        sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Database::Transaction::commit() {
    if (outermost_) {
        database_.run("COMMIT");
    }
}

}  // namespace grader::store
