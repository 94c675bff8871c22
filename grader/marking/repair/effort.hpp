#pragma once

#include "grader/base/pattern.hpp"
#include "grader/program/repair/idioms.hpp"
#include "grader/program/variant.hpp"

namespace grader::marking {

/// How many tries an answer has left. Builds, runs, turns and calls are counted and never timed, so
/// a search ends at the same point on any machine.
class Effort {
public:
    Effort(const program::Variant& answer, double share)
        : work_(answer.work()),
          idioms_(answer.language().idioms() != nullptr ? *answer.language().idioms() : usual()),
          run_cost_(is_slow_to_start(answer) ? idioms_.slow_run_cost : idioms_.run_cost),
          allowed_(share * idioms_.tries + used()) {}

    const repair::Idioms& costs() const { return idioms_; }
    double run_cost() const { return run_cost_; }
    double left() const { return allowed_ - kept_ - used(); }
    bool is_spent() const { return left() <= 0; }
    /// With what was set aside.
    double all_left() const { return left() + kept_; }
    void spend(double tries) { spent_ += tries; }
    /// Sets aside this share of what is left, in place of any that was set aside before.
    void keep_back(double share) { kept_ = share * std::max(0.0, allowed_ - used()); }

    /// What a copy that never ends takes, until it is stopped.
    static double endless(const program::Variant& copy) {
        return copy.is_try() ? endless_try : 2000;
    }
    static constexpr double endless_try = 250;

private:
    static const repair::Idioms& usual() {
        static const repair::Idioms idioms;
        return idioms;
    }
    bool is_slow_to_start(const program::Variant& answer) const {
        return !idioms_.slow_start.empty() &&
               partial_match(answer.sources().main().content, syntax::compiled(idioms_.slow_start));
    }
    double used() const {
        return spent_ + static_cast<double>(work_.builds) * idioms_.build_cost +
               static_cast<double>(work_.runs) * run_cost_;
    }

    const program::Work& work_;
    const repair::Idioms& idioms_;
    double run_cost_;
    double spent_ = 0;
    double kept_ = 0;
    double allowed_;
};

}  // namespace grader::marking
