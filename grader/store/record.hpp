#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/file.hpp"
#include "grader/intake/roster.hpp"
#include "grader/intake/warning.hpp"
#include "grader/store/change.hpp"
#include "grader/store/correction.hpp"
#include "grader/store/student_view.hpp"

namespace grader::store {

/// How a student came by their present files, so that an older download can be told from a newer.
struct Succession {
    std::string origin;                 ///< The fingerprint of the paths that they were read from.
    std::vector<std::string> replaced;  ///< The fingerprints of the work before them.

    bool operator==(const Succession&) const = default;
};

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
    std::optional<Time> own_deadline;  ///< By the platform.
    bool time_is_older = false;        ///< `handed_in` was the time of the work that this replaced.
    Succession succession;

    bool operator==(const Entry&) const = default;
};

struct MarkedWork {
    Entry entry;
    std::optional<Files> files;  ///< Nothing keeps those that the record has.
};

/// How much of its class a record holds.
struct Coverage {
    std::vector<std::string> shares;  ///< Such as "2/8"; none for a whole class.
    bool unfinished = false;          ///< Some run has not yet reached all its students.
};

/// A student whom a run has yet to reach.
struct Awaited {
    intake::Person person;
    bool needs_download = false;  ///< The record does not hold the work that is to be marked.
};

/// A student as a run needs to know them.
struct Enrolment {
    intake::Person person;  ///< With any name that the teacher gave.
    std::string code;
    bool only_listed = false;  ///< `missing`, and no teacher has touched them.
    bool gone = false;         ///< Removed, or merged into another.
    bool corrected = false;    ///< Their work must come through `Record::receive`.
    std::optional<Time> handed_in;
    Succession succession;
};

/// Work that does not simply replace a student's files.
struct Delivery {
    /// How far the name that it came under is to be trusted.
    enum class Claim {
        own,         ///< It is a student's id.
        remembered,  ///< It goes where the last of this name was given, and otherwise waits.
        none         ///< It waits.
    };

    intake::Person person;
    Claim claim = Claim::none;
    Files files;
    Strings notes;
    Strings could_be;
};

/// What an undo took back: decisions, a correction, or nothing.
struct Undone {
    std::vector<Decision> decisions;
    std::optional<CorrectionMade> correction;
};

/// A comment that is kept for use again.
struct BankedComment {
    std::string text;
    std::string criterion;  ///< Empty if it suits any.
    int uses = 0;
};

/// A results folder's `marks.db`. Threads may share one, and processes may each open their own:
/// no answer is out of date, and each call is one transaction. A failure, such as a full disk or an
/// unknown student, throws InputError and changes nothing. `id` is always the real id.
class Record {
public:
    /// Opens the record that the folder holds, and brings an older format up to date.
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

    struct Dates {
        Time first_marked = 0;
        Time last_changed = 0;  ///< By a marking, a decision or a correction.
    };
    Dates dates() const;

    ClassRules rules() const;
    /// Marks that move go into the history.
    void set_rules(const ClassRules& rules);

    /// The roster's file, byte for byte.
    std::optional<File> roster() const;
    void set_roster(const std::optional<File>& roster);

    Coverage coverage() const;
    void set_coverage(const Coverage& coverage);

    /// What the last run that read a download or a class list warned of. Under anonymous marking
    /// they are about nobody.
    std::vector<intake::Warning> warnings() const;
    void set_warnings(const std::vector<intake::Warning>& warnings);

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
    /// The same for text that is no one student's.
    std::string shown_text(const std::string& text) const;
    /// More names for anonymous marking to hide, such as an earlier class's `known_names`.
    void hide_names(const Strings& names);
    /// Every name and id that this class has known.
    Strings known_names() const;
    /// The real id of the student with this id, alias or name. The error suggests a near one.
    std::string find_student(const std::string& text) const;

    /// Records all the rulings or none, and returns their batch.
    std::int64_t decide(const std::vector<Ruling>& rulings);
    /// Takes back a batch, by default the latest that stands. Returns its decisions, if any.
    std::vector<Decision> undo(std::optional<std::int64_t> batch = {});
    /// Oldest first, undone ones too: a student's, or with no id everyone's.
    std::vector<Decision> history(const std::string& id = "") const;

    /// Whose marks moved and why, oldest first: a student's, or with no id everyone's.
    std::vector<Change> changes(const std::string& id = "") const;

    /// Records it, moves the work and its decisions, and returns its batch. A student whose files
    /// change is then awaited; `marking::correct_class` also marks them.
    std::int64_t correct(const Correction& correction);
    /// Oldest first, undone ones too.
    std::vector<CorrectionMade> corrections() const;
    /// Takes back a batch of decisions or a correction, by default the latest that stands. Refuses
    /// a correction on which a later one builds.
    Undone take_back(std::optional<std::int64_t> batch = {});
    /// A student's hand-ins, replaced ones too; with no id, those that wait for an owner.
    std::vector<KeptHandIn> hand_ins(const std::string& id = "") const;
    /// The latest kept hand-in that came under this name, and has this fingerprint if one is given.
    std::optional<KeptHandIn> find_hand_in(const std::string& name,
                                           const std::string& code = "") const;
    /// Keeps the work as a hand-in, and returns its id.
    std::int64_t receive(const Delivery& delivery);
    /// Where `receive` would put it. The record does not change.
    KeptHandIn destination(const Delivery& delivery) const;

    /// `seen` is the comment that the teacher began from. If it has changed since, in another tab,
    /// both edits are kept. Returns what is stored.
    std::string set_comment(const std::string& id, const std::string& comment,
                            const std::optional<std::string>& seen = {});
    /// The same for a line of one of `shown_files`. An empty comment removes it. With line 0,
    /// `seen` says which of the comments whose code has gone is meant.
    std::string set_line_comment(const std::string& id, const std::string& path, int line,
                                 const std::string& comment,
                                 const std::optional<std::string>& seen = {});
    /// The most used first.
    std::vector<BankedComment> comment_bank() const;
    /// Adds it, or counts one more use.
    void bank_comment(const std::string& text, const std::string& criterion = "");
    void unbank_comment(const std::string& text);

    /// One of `files` or `shown_files`, or "" to let the grader find it, for the next marking.
    void choose_main_file(const std::string& id, const std::string& path);
    std::string chosen_main_file(const std::string& id) const;

    /// Every row, those of students who have gone too, by id.
    std::vector<Enrolment> enrolments() const;
    /// Those whom a run has yet to reach. While there are any, the class is unfinished.
    std::vector<Awaited> awaited() const;
    /// Only a run that was `delivered` the student's work can end a wait for a download.
    void await(const Awaited& student, bool delivered);
    struct Reached {
        std::string id;
        bool delivered = false;
        std::string why;  ///< Their marks moved, if they did; empty if no new result says.
    };
    /// Ends the wait, and adds to the history those whose marks moved.
    void reach(const std::vector<Reached>& students);
    /// Takes a student's name, ids and, if asked, times from their row in a class list.
    void take_details(const std::string& id, const intake::Person& listed, bool with_times);

    std::optional<Entry> entry(const std::string& id) const;
    /// Adds or replaces students. Their decisions, comments and chosen main files stay.
    void save(const std::vector<MarkedWork>& works);
    /// Drops a student's row if its status is `missing`.
    void forget_missing(const std::string& id);
    /// Copies in another record's students, with all that teachers did to them. Of a student
    /// in both, the later marking is kept, and the decisions of both.
    void absorb(const Record& other);

    /// Writes a whole copy of `marks.db`.
    void copy_to(const fs::path& file) const;

private:
    class Tables;
    void bring_up_to_date();

    fs::path folder_;
    std::unique_ptr<Tables> tables_;
};

}  // namespace grader::store
