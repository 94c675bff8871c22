#include "grader/web/review_queue.hpp"

#include <algorithm>

#include "grader/base/hash.hpp"
#include "grader/base/unicode.hpp"

namespace grader::web {
namespace {

/// The text's words and symbols, without its letter case, spacing and punctuation.
std::string plain_wording(const std::string& text) {
    std::string plain = fold_case(text);
    std::ranges::replace_if(
        plain,
        [](char letter) {
            return contains("\n\t,;:!?\"", {&letter, 1});
        },
        ' ');
    Strings words = split(replace_all(plain + " ", ". ", " "), ' ');
    std::erase(words, "");
    return join(words, " ");
}

/// A message tells how this one program was driven, and then ends with what is in doubt.
std::string last_sentence(const std::string& message) {
    const std::string text = replace_all(std::string(trim(message)), "\n", " ");
    const std::size_t stop = text.rfind(". ");
    return stop == std::string::npos ? text : text.substr(stop + 2);
}

/// Where the doubt is about something that the program printed, only that counts, and not the code
/// behind it. Evidence that quotes nothing, such as "a person judges this", is the same for
/// everyone: such answers are alike only if their files are.
std::string likeness_of(const Evidence& evidence, const std::string& files_fingerprint) {
    if (!evidence.seen.empty()) {
        return fingerprint(Files{{"doubt", last_sentence(evidence.message)},
                                 {"expected", evidence.expected},
                                 {"seen", plain_wording(evidence.seen)},
                                 {"report", evidence.report}});
    }
    return fingerprint(Files{{"message", evidence.message},
                             {"expected", evidence.expected},
                             {"report", evidence.report},
                             {"files", files_fingerprint}});
}

/// Students whom the teacher has told apart before are not asked about together.
std::string earlier_marks(const store::CriterionView& criterion) {
    return criterion.returned ? format_number(criterion.returned->marks.value_or(0)) : "";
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
                doubts.push_back(
                    {place, criterion.id,
                     likeness_of(criterion.evidence, files) + earlier_marks(criterion)});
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
                asked.push_back({doubt.criterion, doubt.likeness});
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
