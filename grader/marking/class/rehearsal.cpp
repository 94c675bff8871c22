#include "grader/marking/class/rehearsal.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>

#include "grader/base/error.hpp"

namespace grader::marking {
namespace {

/// Reads each student's change once, as soon as the copy has them.
class Comparer {
public:
    /// Before the copy is marked.
    explicit Comparer(const store::Record& copy) : copy_(copy) {
        const Scheme scheme = copy.scheme();
        for (const Scheme::Section& section : scheme.sections) {
            for (const Scheme::Criterion& criterion : section.criteria) {
                places_.emplace(criterion.id, places_.size());
            }
        }
        for (store::StudentSummary& student : copy.summaries()) {
            if (student.status == Status::marked) {
                waiting_.emplace(student.id, std::move(student));
            }
        }
        rehearsal.progress.total = waiting_.size();
    }

    void catch_up() {
        for (const store::StudentSummary& student : copy_.summaries()) {
            const auto before = waiting_.find(student.id);
            if (before != waiting_.end() && !student.outdated) {
                compare(before->second, copy_.student(student.id));
                waiting_.erase(before);
                ++rehearsal.progress.done;
            }
        }
        std::ranges::stable_sort(rehearsal.shifts, {}, &Shift::gain);
    }

    Rehearsal rehearsal;

private:
    void compare(const store::StudentSummary& before, const store::StudentView& after) {
        Shift shift{before, static_cast<const store::StudentSummary&>(after)};
        for (const store::SectionView& section : after.sections) {
            for (const store::CriterionView& now : section.criteria) {
                const auto place = places_.find(now.id);
                note(shift, place == places_.end() ? store::Mark{} : before.marks.at(place->second),
                     now);
            }
        }
        shift.why = after.status == Status::error ? after.error : shift.why;
        if (before.total != after.total || before.pending != after.pending ||
            !(shift.gained.empty() && shift.lost.empty() && shift.doubted.empty())) {
            rehearsal.shifts.push_back(std::move(shift));
        }
    }

    static void note(Shift& shift, const store::Mark& then, const store::CriterionView& now) {
        if (now.verdict == Verdict::review) {
            if (then.verdict != Verdict::review) {
                shift.doubted.push_back(now.id);
                shift.why = shift.why.empty() ? now.evidence.message : shift.why;
            }
        } else if (now.earned > then.earned) {
            shift.gained.push_back(now.id);
        } else if (now.verdict != Verdict::earned &&
                   (now.earned < then.earned || then.verdict == Verdict::review)) {
            shift.why = shift.lost.empty() ? now.evidence.message : shift.why;
            shift.lost.push_back(now.id);
        }
    }

    const store::Record& copy_;
    std::map<std::string, std::size_t> places_;
    std::map<std::string, store::StudentSummary> waiting_;
};

}  // namespace

double Shift::gain() const {
    const double more = after.total.value_or(0) - before.total.value_or(0);
    const double more_at_most = more + after.pending - before.pending;
    return more > 0 ? more : std::min(more_at_most, doubted.empty() ? more : 0);
}

Rehearsal rehearse(const fs::path& rubric, const fs::path& results,
                   const std::function<bool(const Rehearsal&)>& show) {
    std::string name = fs::temp_directory_path() / "grader-rehearsal-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw GraderFault("cannot make the folder " + name + "; set TMPDIR to one with room");
    }
    const std::shared_ptr<void> removal(nullptr, [&](void*) {
        std::error_code ignored;
        fs::remove_all(name, ignored);
    });
    const Marker marker(rubric, {results, name});
    const store::Record record(results);
    if (record.scheme().version == marker.scheme().version) {
        return {.is_same_rubric = true};
    }
    record.copy_to(fs::path(name) / "marks.db");
    const store::Record copy(name);
    Comparer comparer(copy);
    std::atomic<bool> cancelled = false;
    std::size_t compared = 0;
    const auto follow = [&](const Progress& progress) {
        // Reading the whole class at each step would slow a large one.
        if (progress.done > compared + progress.total / 50) {
            compared = progress.done;
            comparer.catch_up();
        }
        cancelled = cancelled || !show(comparer.rehearsal);
    };
    mark_class(marker, {.folder = name, .replace_rubric = true}, follow, &cancelled);
    comparer.catch_up();
    return comparer.rehearsal;
}

}  // namespace grader::marking
