#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace grader::store {

class Database;

/// A value that is bound as bytes, not as text.
struct Blob {
    std::string_view bytes;
};

/// A statement under way.
class Rows {
public:
    template <typename... Values>
    Rows(Database& database, sqlite3_stmt* statement, const Values&... values)
        : database_(database), statement_(statement) {
        (bind(values), ...);
    }
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows();

    bool next();
    bool is_null(int column) const;
    std::string text(int column) const;
    std::int64_t integer(int column) const;
    double real(int column) const;
    /// A column that holds a JSON list of text.
    Strings list(int column) const;

private:
    void bind(std::string_view text);
    void bind(Blob blob);
    void bind(std::int64_t number);
    void bind(std::optional<double> number);
    void bind(std::optional<std::int64_t> number);
    void bind(const Strings& list);

    Database& database_;
    sqlite3_stmt* statement_;
    int bound_ = 0;
};

/// A SQLite file. Every failure is an InputError with the cause and the cure.
class Database {
public:
    Database(fs::path path, bool create);

    /// Values fill the statement's `?`s. One SQL text may be under way only once at a time.
    template <typename... Values>
    Rows query(const std::string& sql, const Values&... values) {
        return Rows(*this, prepared(sql), values...);
    }
    template <typename... Values>
    void run(const std::string& sql, const Values&... values) {
        query(sql, values...).next();
    }
    /// The first column of every row.
    template <typename... Values>
    Strings column(const std::string& sql, const Values&... values) {
        Strings all;
        for (Rows rows = query(sql, values...); rows.next();) {
            all.push_back(rows.text(0));
        }
        return all;
    }
    void run_script(const std::string& sql);
    /// Replaces all that `other` holds, in one transaction.
    void copy_to(Database& other);

    /// Runs `work` in a transaction, or in the one that this thread has open.
    template <typename Work>
    auto reading(Work work) {
        const Transaction transaction(*this, "BEGIN");
        return work();
    }
    template <typename Work>
    void writing(Work work) {
        Transaction transaction(*this, "BEGIN IMMEDIATE");
        work();
        transaction.commit();
    }

    bool is_writing() const;

    /// Keeps other threads out between transactions.
    std::unique_lock<std::recursive_mutex> hold() { return std::unique_lock(mutex_); }
    const fs::path& path() const { return path_; }
    void check(int status) const;

private:
    /// Rolls back unless it is committed.
    class Transaction {
    public:
        Transaction(Database& database, const char* begin);
        ~Transaction();
        void commit();

    private:
        Database& database_;
        std::unique_lock<std::recursive_mutex> lock_;
        bool outermost_;
    };
    struct Close {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    sqlite3_stmt* prepared(const std::string& sql);

    fs::path path_;
    std::recursive_mutex mutex_;
    std::unique_ptr<sqlite3, Close> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace grader::store
