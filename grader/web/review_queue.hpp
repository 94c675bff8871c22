#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "grader/store/record.hpp"

namespace grader::web {

struct Waiting {
    std::string id;
    std::string shown_name;
    std::string file_stem;
};

/// One doubtful criterion, for all the students who have the same evidence on it.
struct Question {
    std::string criterion;
    std::string likeness;  ///< Tells it from the criterion's other questions.
    std::vector<Waiting> students;
};

/// Threads may share one. It reads a student's evidence again only when they have changed.
class ReviewQueue {
public:
    /// In the rubric's order, so that the teacher holds one criterion in mind at a time.
    std::vector<Question> questions(const store::Record& record,
                                    const std::vector<store::StudentSummary>& students);

private:
    struct Doubt {
        std::size_t place = 0;  ///< The criterion's, in the rubric.
        std::string criterion;
        std::string likeness;  ///< Equal for answers that one decision suits.
    };
    struct Doubts {
        std::string revision;
        std::vector<Doubt> list;
    };

    static std::vector<Doubt> doubts_of(const store::Record& record, const std::string& id);

    std::mutex mutex_;
    std::string rubric_version_;
    std::map<std::string, Doubts> by_student_;
};

}  // namespace grader::web
