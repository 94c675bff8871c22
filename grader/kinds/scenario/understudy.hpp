#pragma once

#include <memory>

#include "grader/kinds/scenario/run.hpp"

namespace grader::check::scenario {

class Search;

/// The rubric's reference, in a sandbox of its own. It shows what a method that a scenario only
/// leans on should have done.
class Understudy {
public:
    Understudy(const Context& context, const Plan& plan);
    ~Understudy();
    Understudy(const Understudy&) = delete;
    Understudy& operator=(const Understudy&) = delete;

    /// None unless the reference passes these steps.
    const Takes& takes(const Scenario& scenario, const Steps& steps);

private:
    sandbox::Sandbox sandbox_;
    Answer reference_;
    std::unique_ptr<Search> search_;
    std::map<const Steps*, Takes> takes_;
};

}  // namespace grader::check::scenario
