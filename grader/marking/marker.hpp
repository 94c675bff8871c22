#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/result/student_result.hpp"
#include "grader/result/submission.hpp"

namespace grader::rubric {
struct Rubric;
}

namespace grader::marking {

/// Marks answers by one rubric. Many threads may use it at once.
class Marker {
public:
    /// `rubric` is a YAML file, a folder or a bundled id; InputError lists all its faults.
    /// `private_paths`, such as the class and the results, are kept from students' programs.
    explicit Marker(const std::string& rubric, std::vector<std::string> private_paths = {});
    ~Marker();

    const rubric::Rubric& rubric() const { return *rubric_; }
    const Scheme& scheme() const;

    /// The rubric's YAML file, as an absolute path.
    std::string rubric_path() const;

    /// Never throws: a fault of ours gives `Status::error`. `earlier`, if given, is this
    /// student's result for the very same files and main file; what still holds of it is kept
    /// without running anything.
    StudentResult mark(const Submission& submission, const StudentResult* earlier = nullptr) const;

private:
    std::unique_ptr<const rubric::Rubric> rubric_;
    std::vector<std::string> private_paths_;
};

}  // namespace grader::marking
