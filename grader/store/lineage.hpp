#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/store/decision.hpp"

namespace grader::store {

/// By the ids of `from`. A criterion is plainly the one with its title, or else the one with its
/// id. Any other may be one of those that are new in its section.
std::map<std::string, Descent> descents(const Scheme& from, const Scheme& to);

/// Follows criteria from earlier versions of a rubric to today's. One thread may use it at a time.
class Lineage {
public:
    Lineage() = default;
    /// `versions` gives them all, oldest first. It is called only if an earlier one is asked about.
    Lineage(Scheme today, std::function<std::vector<Scheme>()> versions);

    Descent descent_of(const std::string& version, const std::string& criterion) const;

private:
    std::map<std::string, Descent> trace(const std::string& version) const;

    Scheme today_;
    std::function<std::vector<Scheme>()> versions_;
    mutable std::map<std::string, std::map<std::string, Descent>> by_version_;
};

}  // namespace grader::store
