#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/store/record.hpp"

/// Each call changes the record, and then marks the students whose files it changed, by the rubric
/// that marked the class. The caller then draws the reports. InputError means that nothing changed,
/// as when a run is under way.
namespace grader::marking {

struct Corrected {
    /// The correction that was made or taken back; its `batch` is the ticket for `take_back`.
    std::optional<store::CorrectionMade> correction;
    std::vector<store::Decision> decisions;  ///< Or the decisions that were taken back.
    std::vector<store::Change> changes;
    /// Why those students could not be marked now. The class is then unfinished until a run.
    std::string not_marked;
};

/// `work`, if given, is a file, folder or archive: the hand-in that the correction gives.
Corrected correct_class(const fs::path& folder, store::Correction correction,
                        const fs::path& work = {});

/// Takes back a correction or a batch of decisions, by default the latest of either.
Corrected take_back(const fs::path& folder, std::optional<std::int64_t> batch = {});

}  // namespace grader::marking
