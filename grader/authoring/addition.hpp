#pragma once

#include "grader/base/disk.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::authoring {

/// A criterion on its way into a rubric's file, whose other lines stay as they are.
class Addition {
public:
    /// An empty `section` means the last, and an empty id one that is free. Throws InputError if
    /// the criterion could not be added, so that nobody records in vain.
    Addition(const rubric::Rubric& rubric, const std::string& section, Scheme::Criterion about);

    const std::string& id() const { return about_.id; }

    /// The limits, files and arguments that the criterion inherits.
    check::Setup setup() const;

    /// Adds it with these keys as its check, and raises the total. Throws InputError, and changes
    /// nothing, unless `program` earns it.
    void write(const std::string& check_keys, const Submission& program) const;

private:
    std::string text_with(const std::string& check_keys) const;

    fs::path file_;
    std::string section_;
    Scheme::Criterion about_;
};

}  // namespace grader::authoring
