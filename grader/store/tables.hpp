#pragma once

#include <chrono>

#include "grader/store/database.hpp"
#include "grader/store/disguise.hpp"
#include "grader/store/record.hpp"

namespace grader::store {

/// Milliseconds since 1970, UTC.
inline std::int64_t now_in_milliseconds() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

/// The steps that a Record's calls share. Each runs inside the caller's transaction.
class Record::Tables : public Database {
public:
    using Database::Database;

    /// How much of a student to read.
    enum class Depth { verdicts, messages, evidence };

    /// What every student's view is worked out from.
    struct Terms {
        Scheme scheme;
        ClassRules rules;
    };

    /// False for a file with nothing in it yet. Throws for one that is not ours, or is too new.
    bool is_started();
    std::optional<std::string> setting(const std::string& name);
    void set_setting(const std::string& name, std::string_view value);

    /// Kept until the record changes: the rules may hold a time for each student, so decoding them
    /// for each student would take the square of the class's size.
    std::shared_ptr<const Terms> terms();
    std::int64_t change_count();

    std::optional<Entry> entry(const std::string& id, Depth depth);
    StudentView view(const std::string& id, Depth depth, const Terms& terms);
    std::vector<Decision> decisions_on(const std::string& id);
    Strings paths_of(const std::string& id);
    Disguise disguise_of(const std::string& id);
    /// Sorted as they are shown.
    std::vector<std::string> ids(const Terms& terms);
    /// Gives the student a new revision. Throws if there is no such student.
    void touch(const std::string& id);
    [[noreturn]] void fail_unknown(const std::string& id);

private:
    std::shared_ptr<const Terms> terms_;
    std::int64_t terms_change_count_ = 0;
};

}  // namespace grader::store
