#pragma once

#include <chrono>

#include "grader/store/database.hpp"
#include "grader/store/disguise.hpp"
#include "grader/store/holdings.hpp"
#include "grader/store/lineage.hpp"
#include "grader/store/record.hpp"

namespace grader::store {

/// Milliseconds since 1970, UTC.
inline std::int64_t now_in_milliseconds() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

/// From seconds since 1970, UTC.
Time on_the_wall(std::int64_t utc);

/// The steps that a Record's calls share. Each runs inside the caller's transaction.
class Record::Tables : public Database {
public:
    using Database::Database;
    ~Tables();

    /// How much of a student to read.
    enum class Depth { verdicts, messages, evidence };

    /// What every student's view is worked out from.
    struct Terms {
        Scheme scheme;
        ClassRules rules;
        Lineage lineage;
    };

    /// False for a file with nothing in it yet. Throws for one that is not ours, or is too new.
    bool is_started();
    /// Brings an empty file, or one of an older format, to today's.
    void migrate();
    /// The file is a copy, in a folder that goes when this does.
    bool is_temporary = false;

    std::int64_t number(const std::string& sql);
    std::optional<std::string> setting(const std::string& name);
    void set_setting(const std::string& name, std::string_view value);
    /// Later than every batch and id so far.
    std::int64_t next_batch();

    /// Kept until the record changes: the rules may hold a time for each student, so decoding them
    /// for each student would take the square of the class's size.
    std::shared_ptr<const Terms> terms();
    std::int64_t change_count();
    /// Kept until there are more.
    std::shared_ptr<const Names> names(const Scheme& scheme);
    void add_names(const Strings& names);

    std::optional<Entry> entry(const std::string& id, Depth depth);
    /// Without evidence. Throws for a student who has gone, too.
    Entry present_entry(const std::string& id);
    /// With no disguise.
    StudentView plain_view(const std::string& id, Depth depth, const Terms& terms);
    StudentView view(const std::string& id, Depth depth, const Terms& terms);
    std::vector<Decision> decisions_on(const std::string& id, const Terms& terms);
    /// The batch, or 0.
    std::int64_t last_decision();
    std::vector<LineComment> line_comments_on(const std::string& id, Strings* rows = nullptr);
    Strings paths_of(const std::string& id);
    Files files_of(const std::string& id);
    Disguise disguise_of(const std::string& id);
    /// Sorted as they are shown.
    std::vector<std::string> ids(const Terms& terms);
    /// The name, or the alias, of a student who may have no row.
    std::string shown_name(const std::string& id, const Terms& terms);

    void save(const MarkedWork& work);
    /// Gives the student a new revision. Throws if there is no such student.
    void touch(const std::string& id);
    [[noreturn]] void fail_unknown(const std::string& id);

    bool is_anyone_awaited();
    /// Adds to the history those whose marks have moved since it last named them, but for the
    /// awaited. With no `why`, the rules or the rubric are the cause.
    void note_changes(const Strings& ids, const std::string& why);
    void note_change(const std::string& id, const std::string& why, const Terms& terms);

    /// Whether the student's files follow from the hand-ins and the corrections.
    bool is_corrected(const std::string& id);
    Delivery own_work(const std::string& id);
    /// Makes a hand-in of the files of a student who is not yet corrected.
    void keep_own_work(const std::string& id);
    std::int64_t keep(const Delivery& delivery);
    std::vector<CorrectionMade> corrections();
    Holdings holdings();
    KeptHandIn hand_in(std::int64_t id, const Holdings& holdings);
    /// Makes the students, their files and their decisions what the holdings say.
    void follow_holdings(const std::string& why);

    /// Checks it, and fills in what the record decides.
    CorrectionMade settle(const Correction& asked);
    void move_comment(const std::string& comment, const std::string& from, const std::string& to);
    std::string summary_of(const CorrectionMade& correction, const Terms& terms);

private:
    void give_files(const std::string& id, const std::vector<Part>& parts, const std::string& why);
    void settle_gift(CorrectionMade& gift);
    void settle_split(CorrectionMade& split);
    void settle_receiver(CorrectionMade& correction);

    std::shared_ptr<const Terms> terms_;
    std::int64_t terms_change_count_ = 0;
    std::shared_ptr<const Names> names_;
    std::string names_version_;
};

}  // namespace grader::store
