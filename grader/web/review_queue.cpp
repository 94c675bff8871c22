#include "grader/web/review_queue.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"

namespace grader::web {
namespace {

/// Evidence that quotes nothing of the answer, such as "a person judges this", is the same for
/// everyone and says nothing of them. Such answers are alike only if their files are.
std::string likeness_of(const Evidence& evidence, const std::string& files_fingerprint) {
    Files parts{{"message", evidence.message},
                {"expected", evidence.expected},
                {"seen", evidence.seen},
                {"report", evidence.report}};
    if (evidence.seen.empty()) {
        parts.push_back({"files", files_fingerprint});
    }
    if (evidence.source) {
        parts.push_back({"line", evidence.source->text});
    }
    return fingerprint(parts);
}

}  // namespace

std::vector<ReviewQueue::Doubt> ReviewQueue::doubts_of(const store::Record& record,
                                                       const std::string& id) {
    const store::StudentView student = record.student(id);
    const Files handed_in = record.files(id);
    // Those who are marked by hand have no files, and nothing in common.
    const std::string files = handed_in.empty() ? id : fingerprint(handed_in);
    std::vector<Doubt> doubts;
    std::size_t place = 0;
    for (const store::SectionView& section : student.sections) {
        for (const store::CriterionView& criterion : section.criteria) {
            if (criterion.verdict == Verdict::review) {
                doubts.push_back({place, criterion.id, likeness_of(criterion.evidence, files)});
            }
            ++place;
        }
    }
    return doubts;
}

std::vector<Question> ReviewQueue::questions(const store::Record& record,
                                             const std::vector<store::StudentSummary>& students) {
    const std::scoped_lock lock(mutex_);
    if (const std::string version = record.scheme().version; version != rubric_version_) {
        rubric_version_ = version;
        by_student_.clear();
    }
    std::map<std::size_t, std::vector<Question>> by_place;
    std::map<std::pair<std::size_t, std::string>, std::size_t> positions;
    for (const store::StudentSummary& student : students) {
        if (std::ranges::count(student.marks, Verdict::review, &store::Mark::verdict) == 0) {
            continue;
        }
        Doubts& doubts = by_student_[student.id];
        if (doubts.list.empty() || doubts.revision != student.revision) {
            doubts = {student.revision, doubts_of(record, student.id)};
        }
        for (const Doubt& doubt : doubts.list) {
            std::vector<Question>& asked = by_place[doubt.place];
            const auto [at, fresh] =
                positions.try_emplace({doubt.place, doubt.likeness}, asked.size());
            if (fresh) {
                asked.push_back({doubt.criterion});
            }
            asked[at->second].students.push_back(
                {student.id, student.shown_name, student.file_stem});
        }
    }
    std::vector<Question> all;
    for (auto& [place, asked] : by_place) {
        std::ranges::move(asked, std::back_inserter(all));
    }
    return all;
}

}  // namespace grader::web
