#pragma once

#include <mutex>

#include "grader/check/check.hpp"
#include "grader/languages/common/frameworks.hpp"

namespace grader::check {

/// `suite`: tests of the teacher's own file must pass.
CheckPointer read_suite(yaml::Fields& fields, const Scope& scope);

/// Among the faults of a test that is left to the teacher, as the reference does not pass it.
inline Fault fault_of_the_suite() {
    return {Fault::Kind::wrong, "suite"};
}

/// The language whose frameworks run this file; null if there is none.
const languages::Language* suite_language(const std::string& path);

/// The tests of one file that are run together, because their criteria give them the same limits
/// and files, and are all hidden or all not.
struct SuiteGroup {
    const languages::Language* language = nullptr;
    File file;
    std::vector<languages::Extra> needs;
    Setup setup;
    bool hidden = false;
    Strings tests;
    const SuiteGroup* visible = nullptr;  ///< Of a hidden group: its twin.

    std::mutex mutex;
    std::optional<std::map<std::string, Finding>> on_reference;
};

/// A part of the context, filled while the rubric is read.
struct Suites {
    struct Listing {
        std::vector<languages::SuiteTest> tests;
        std::vector<languages::Extra> needs;
    };

    mutable std::map<std::string, Listing> listings;  ///< By the file's fingerprint.
    mutable std::map<std::string, SuiteGroup> groups;

    /// The tests of a file that a criterion names which is not hidden.
    Strings visible_tests(const File& file) const;
};

}  // namespace grader::check
