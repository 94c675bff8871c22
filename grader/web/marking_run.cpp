#include "grader/web/marking_run.hpp"

#include "grader/base/error.hpp"
#include "grader/report/data/results.hpp"
#include "grader/web/wording.hpp"

namespace grader::web {

MarkingRun::MarkingRun(std::string rubric, marking::ClassJob job, std::shared_ptr<Uploads> uploads)
    : thread_([this, rubric = std::move(rubric), job = std::move(job),
               uploads = std::move(uploads)] { mark(rubric, job, *uploads); }) {}

void MarkingRun::mark(const std::string& rubric, const marking::ClassJob& job,
                      const Uploads& uploads) {
    const auto note_progress = [this](const marking::Progress& progress) {
        const std::scoped_lock lock(mutex_);
        state_.begun = true;
        state_.progress = progress;
        changed_.notify_all();
    };
    marking::RunReport outcome;
    std::string failure;
    try {
        std::vector<std::string> private_paths(job.paths.begin(), job.paths.end());
        private_paths.push_back(job.folder);
        const marking::Marker marker(rubric, private_paths);
        outcome = marking::mark_class(marker, job, note_progress, &cancelled_);
        report::redraw(store::Record(job.folder));
    } catch (const intake::Refusal& refusal) {
        failure = in_desk_words(refusal);
    } catch (const std::exception& error) {
        failure = in_desk_words(uploads.in_own_names(error.what()));
    }
    for (std::string& note : outcome.notes) {
        note = in_desk_words(uploads.in_own_names(note));
    }
    const std::scoped_lock lock(mutex_);
    state_.over = true;
    state_.report = std::move(outcome);
    state_.failure = failure;
    changed_.notify_all();
}

void MarkingRun::await_start() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return state_.begun || state_.over; });
    if (!state_.begun && !state_.failure.empty()) {
        throw InputError(state_.failure);
    }
}

void MarkingRun::await_end() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return state_.over; });
    if (!state_.failure.empty()) {
        throw InputError(state_.failure);
    }
}

bool MarkingRun::await_end(std::chrono::seconds patience) {
    if (std::unique_lock lock(mutex_);
        !changed_.wait_for(lock, patience, [&] { return state_.over; })) {
        return false;
    }
    await_end();
    return true;
}

MarkingRun::State MarkingRun::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

}  // namespace grader::web
