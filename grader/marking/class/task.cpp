#include "grader/marking/class/task.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/marking/class/student_times.hpp"

namespace grader::marking {
namespace {

using Earlier = std::optional<store::Entry>;

Submission submission_for(const Task& task, const Earlier& earlier, const store::Record& record,
                          const std::string& main_file) {
    const std::string& id = task.person.id;
    Submission submission;
    if (task.load) {
        submission = task.load();
    } else if (earlier) {
        submission.files = record.files(id);
        submission.notes = earlier->intake_notes;
    }
    submission.id = id;
    const bool nameless = task.person.name.empty() || task.person.name == id;
    submission.name = !nameless ? task.person.name : earlier ? earlier->result.name : id;
    submission.main_file = main_file;
    if (!submission.main_file.empty() &&
        std::ranges::count(submission.files, submission.main_file, &File::path) == 0) {
        submission.notes.push_back("The chosen main file, " + submission.main_file +
                                   ", is not in this hand-in.");
        submission.main_file.clear();
    }
    return submission;
}

store::Entry entry_for(const Task& task, const Submission& submission, const Earlier& earlier) {
    store::Entry entry{
        .code = fingerprint(submission.files),
        .asked_main = submission.main_file,
        .intake_notes = !task.load && earlier ? earlier->intake_notes : submission.notes,
        .other_ids = task.person.other_ids,
        .handed_in = time_of(task.person.handed_in),
        .said_late = task.person.late};
    // The same work, from a source that gives no time, was still handed in when it was.
    if (earlier && earlier->code == entry.code && (!entry.handed_in || !task.load)) {
        entry.handed_in = earlier->handed_in ? earlier->handed_in : entry.handed_in;
        entry.said_late = entry.said_late || (earlier->said_late && !task.load);
    }
    return entry;
}

Cause cause_of(const store::Entry& earlier, const store::Entry& now) {
    if (earlier.result.status == Status::error) {
        return Cause::retry;
    }
    if (earlier.code != now.code) {
        return Cause::hand_in;
    }
    if (earlier.asked_main != now.asked_main) {
        return Cause::main_file;
    }
    return earlier.rubric_version == now.rubric_version ? Cause::tools : Cause::rubric;
}

/// The student's work could not be read. An empty `code` keeps any older copy in the record from
/// being marked in its place.
TaskOutcome unread(const Task& task, const Earlier& earlier, const std::string& fault) {
    store::Entry entry = earlier.value_or(store::Entry{});
    entry.code.clear();
    entry.result = {
        .id = task.person.id, .name = task.person.name, .status = Status::error, .error = fault};
    return {.work = store::MarkedWork{std::move(entry)}, .marked = true};
}

}  // namespace

TaskOutcome do_task(const Task& task, const Marker& marker, const store::Record& record,
                    const std::string& main_file) {
    const Earlier earlier = record.entry(task.person.id);
    if (!task.load && earlier && earlier->code.empty()) {
        return {};  // Their work never reached the record, and is not in this download.
    }
    Submission submission;
    try {
        submission = submission_for(task, earlier, record, main_file);
    } catch (const std::exception& fault) {
        return unread(task, earlier, fault.what());
    }
    store::Entry entry = entry_for(task, submission, earlier);
    entry.rubric_version = marker.scheme().version;
    const Cause cause = earlier ? cause_of(*earlier, entry) : Cause::hand_in;
    const bool reusable = earlier && (cause == Cause::rubric || cause == Cause::tools);
    entry.result = marker.mark(submission, reusable ? &earlier->result : nullptr);
    if (entry == earlier && main_file == record.chosen_main_file(task.person.id)) {
        return {.marked = cause == Cause::retry};
    }
    const bool marked = !reusable || entry.result.criteria != earlier->result.criteria;
    store::MarkedWork work{std::move(entry)};
    if (!earlier || earlier->code != work.entry.code) {
        work.files = std::move(submission.files);
    }
    return {std::move(work), cause, marked};
}

}  // namespace grader::marking
