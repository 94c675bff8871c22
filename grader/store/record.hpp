#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"
#include "grader/store/student_view.hpp"

namespace grader::store {

/// One student as a marking run leaves them.
struct Entry {
    StudentResult result;
    std::string code;            ///< The fingerprint of the files.
    std::string asked_main;      ///< The teacher's choice of main file when it was marked.
    std::string rubric_version;  ///< The `Scheme::version` that marked it.
    std::vector<std::string> intake_notes;
    std::vector<std::string> other_ids;
    std::optional<Time> handed_in;
    bool said_late = false;

    bool operator==(const Entry&) const = default;
};

struct MarkedWork {
    Entry entry;
    std::optional<Files> files;  ///< Nothing keeps those that the record has.
};

/// How much of its class a record holds.
struct Coverage {
    std::vector<std::string> shares;  ///< Such as "2/8"; none for a whole class.
    bool unfinished = false;          ///< The last run is still going, or was cut short.
};

/// A results folder's `marks.db`. Threads may share one, and processes may each open their own:
/// no answer is out of date, and each call is one transaction. A failure, such as a full disk or an
/// unknown student, throws InputError and changes nothing. `id` is always the real id.
class Record {
public:
    /// Opens the record that the folder holds.
    explicit Record(const fs::path& folder);
    /// Opens it, or starts one with this scheme. Refuses a folder of another rubric id.
    Record(const fs::path& folder, const Scheme& scheme);
    Record(Record&&) noexcept;
    ~Record();

    static bool exists(const fs::path& folder);
    const fs::path& folder() const { return folder_; }

    Scheme scheme() const;
    /// Where the rubric was when it last marked.
    std::string rubric_path() const;
    void set_scheme(const Scheme& scheme, const std::string& rubric_path);

    /// Rises whenever the record changes, whoever changes it. For caches of this object's answers.
    std::int64_t change_count() const;

    ClassRules rules() const;
    void set_rules(const ClassRules& rules);

    /// The roster's file, byte for byte.
    std::optional<File> roster() const;
    void set_roster(const std::optional<File>& roster);

    Coverage coverage() const;
    void set_coverage(const Coverage& coverage);

    /// Makes one transaction of all the calls that `changes` makes.
    void together(const std::function<void()>& changes);

    /// The whole class, sorted by `shown_id`. Quick: it reads no evidence and no source.
    std::vector<StudentSummary> summaries() const;
    /// The same students, one at a time; of the evidence, only `message` is filled in.
    /// `visit` must not change the record.
    void each_student(const std::function<void(const StudentView&)>& visit) const;
    StudentView student(const std::string& id) const;
    /// The files that were marked.
    Files files(const std::string& id) const;
    /// The same for show: under anonymous marking they are disguised, as the student's view is.
    Files shown_files(const std::string& id) const;
    /// Any other text that came from the student's work, for show.
    std::string shown_text(const std::string& id, const std::string& text) const;
    /// The real id of the student with this id, alias or name. The error suggests a near one.
    std::string find_student(const std::string& text) const;

    /// Records all the rulings or none, and returns their batch.
    std::int64_t decide(const std::vector<Ruling>& rulings);
    /// Takes back a batch, by default the latest that stands. Returns its decisions, if any.
    std::vector<Decision> undo(std::optional<std::int64_t> batch = {});
    /// Oldest first, undone ones too: a student's, or with no id everyone's.
    std::vector<Decision> history(const std::string& id = "") const;

    void set_comment(const std::string& id, const std::string& comment);
    /// One of `files` or `shown_files`, or "" to let the grader find it, for the next marking.
    void choose_main_file(const std::string& id, const std::string& path);
    std::string chosen_main_file(const std::string& id) const;

    std::optional<Entry> entry(const std::string& id) const;
    /// Adds or replaces students. Their decisions, comments and chosen main files stay.
    void save(const std::vector<MarkedWork>& works);
    /// Drops a student's row if its status is `missing`.
    void forget_missing(const std::string& id);
    /// Copies in another record's students, with all that teachers did to them. Of a student
    /// in both, the later marking is kept, and the decisions of both.
    void absorb(const Record& other);

private:
    class Tables;
    fs::path folder_;
    std::unique_ptr<Tables> tables_;
};

}  // namespace grader::store
