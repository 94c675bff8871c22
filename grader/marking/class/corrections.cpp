#include "grader/marking/class/corrections.hpp"

#include <algorithm>
#include <exception>

#include "grader/intake/intake.hpp"
#include "grader/marking/class/class_run.hpp"
#include "grader/store/folder_lock.hpp"

namespace grader::marking {
namespace {

/// Returns why they could not be marked, if they could not.
std::string mark_awaited(const store::Record& record) {
    ClassJob job{.folder = record.folder()};
    for (const store::Awaited& student : record.awaited()) {
        if (!student.needs_download) {
            job.only.push_back(student.person.id);
        }
    }
    if (job.only.empty()) {
        return "";
    }
    try {
        const Marker marker(record.rubric_path(), {fs::absolute(record.folder())});
        if (marker.scheme().version != record.scheme().version) {
            return "the rubric has changed since the class was marked";
        }
        mark_class(marker, job);
        return "";
    } catch (const std::exception& fault) {
        return fault.what();
    }
}

Corrected change_class(const fs::path& folder, const auto& change) {
    store::Record record(folder);
    const std::size_t earlier = record.changes().size();
    Corrected done;
    {
        const auto lock = store::FolderLock::for_marking(folder);
        record.together([&] { done = change(record); });
    }
    if (done.correction) {
        done.not_marked = mark_awaited(record);
    }
    const std::vector<store::Change> all = record.changes();
    done.changes.assign(all.begin() + static_cast<std::ptrdiff_t>(std::min(earlier, all.size())),
                        all.end());
    return done;
}

}  // namespace

Corrected correct_class(const fs::path& folder, store::Correction correction,
                        const fs::path& work) {
    return change_class(folder, [&](store::Record& record) {
        if (!work.empty()) {
            const Submission read = intake::read_answer(work);
            correction.hand_in = record.receive(
                {.person = {read.id, read.id}, .files = read.files, .notes = read.notes});
        }
        record.correct(correction);
        return Corrected{record.corrections().back()};
    });
}

Corrected take_back(const fs::path& folder, std::optional<std::int64_t> batch) {
    // Decisions may be taken back while a run is under way.
    store::Record record(folder);
    const std::vector<store::Decision> decisions = record.history();
    std::int64_t last_decision = 0;
    for (const store::Decision& decision : decisions) {
        last_decision = decision.undone ? last_decision : decision.batch;
    }
    const bool is_correction = std::ranges::any_of(record.corrections(), [&](const auto& made) {
        return !made.undone && (batch ? made.batch == *batch : made.batch > last_decision);
    });
    if (!is_correction) {
        return {.decisions = record.undo(batch)};
    }
    return change_class(folder, [&](store::Record& locked) {
        store::Undone undone = locked.take_back(batch);
        return Corrected{std::move(undone.correction), std::move(undone.decisions)};
    });
}

}  // namespace grader::marking
