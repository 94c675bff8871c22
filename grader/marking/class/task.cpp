#include "grader/marking/class/task.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/marking/class/student_times.hpp"

namespace grader::marking {
namespace {

/// Why a student was marked again.
enum class Cause { hand_in, main_file, rubric, retry, tools };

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
    const bool nameless =
        task.person.name.empty() || task.person.name == id || (!task.load && earlier);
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

store::Succession succession_to(const std::string& code, const Task& task, const Earlier& earlier) {
    store::Succession succession = earlier ? earlier->succession : store::Succession{};
    if (earlier && earlier->code == code) {
        return succession;
    }
    succession.origin = task.origin;
    std::erase(succession.replaced, code);
    if (earlier && earlier->result.status != Status::missing && !earlier->code.empty()) {
        succession.replaced.push_back(earlier->code);
    }
    return succession;
}

store::Entry entry_for(const Task& task, const Submission& submission, const Earlier& earlier,
                       const ClassList& list) {
    store::Entry entry;
    if (!task.load && earlier) {
        entry = *earlier;
    } else {
        entry = {.intake_notes = submission.notes,
                 .other_ids = task.person.other_ids,
                 .handed_in = time_of(task.person.handed_in),
                 .said_late = task.person.late,
                 .own_deadline = time_of(task.person.deadline)};
    }
    entry.code = fingerprint(submission.files);
    entry.succession = succession_to(entry.code, task, earlier);
    entry.asked_main = submission.main_file;
    if (!task.load || !earlier) {
        return entry;
    }
    const bool same_time = entry.handed_in && entry.handed_in == earlier->handed_in;
    if (earlier->code == entry.code) {
        entry.time_is_older = earlier->time_is_older && same_time && !list.given;
    } else {
        entry.time_is_older =
            same_time && !list.changed && earlier->result.status == Status::marked;
    }
    // From a source that gives no time, the same work was still handed in when it was.
    if (!entry.handed_in) {
        entry.handed_in = earlier->code == entry.code ? earlier->handed_in : std::nullopt;
        entry.own_deadline = entry.own_deadline ? entry.own_deadline : earlier->own_deadline;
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

std::string describe_cause(Cause cause) {
    switch (cause) {
    case Cause::hand_in:
        return "the hand-in changed";
    case Cause::main_file:
        return "another main file was chosen";
    case Cause::retry:
        return "it could be marked this time";
    case Cause::tools:
        return "the grader or this machine's tools changed";
    case Cause::rubric:
        break;
    }
    return "the rubric changed";
}

constexpr const char* not_marked_this_time = "it could not be marked this time";

/// The student's work could not be read. An empty `code` keeps any older copy in the record from
/// being marked in its place.
TaskOutcome unread(const Task& task, const Earlier& earlier, const std::string& fault) {
    store::Entry entry = earlier.value_or(store::Entry{});
    entry.code.clear();
    entry.result = {
        .id = task.person.id, .name = task.person.name, .status = Status::error, .error = fault};
    return {.work = store::MarkedWork{std::move(entry)},
            .student = {task.person.id, task.delivered, not_marked_this_time},
            .marked = true};
}

}  // namespace

TaskOutcome do_task(const Task& task, const Marker& marker, const store::Record& record,
                    const std::string& main_file, const ClassList& list) {
    const Earlier earlier = record.entry(task.person.id);
    store::Record::Reached student{task.person.id, task.delivered};
    if (!task.load && earlier && earlier->code.empty()) {
        // Their work never reached the record, and is not in this download.
        return {.student = student};
    }
    Submission submission;
    try {
        submission = submission_for(task, earlier, record, main_file);
    } catch (const std::exception& fault) {
        return unread(task, earlier, fault.what());
    }
    store::Entry entry = entry_for(task, submission, earlier, list);
    entry.rubric_version = marker.scheme().version;
    const Cause cause = earlier ? cause_of(*earlier, entry) : Cause::hand_in;
    const bool reusable = earlier && (cause == Cause::rubric || cause == Cause::tools);
    entry.result = marker.mark(submission, reusable ? &earlier->result : nullptr);
    if (entry == earlier && main_file == record.chosen_main_file(task.person.id)) {
        return {.student = student, .marked = cause == Cause::retry};
    }
    student.why =
        entry.result.status == Status::error ? not_marked_this_time : describe_cause(cause);
    const bool marked = !reusable || entry.result.criteria != earlier->result.criteria;
    store::MarkedWork work{std::move(entry)};
    if (!earlier || earlier->code != work.entry.code) {
        work.files = std::move(submission.files);
    }
    return {std::move(work), student, marked};
}

}  // namespace grader::marking
