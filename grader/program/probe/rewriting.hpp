#pragma once

#include "grader/program/probe/instrument.hpp"

namespace grader::probe {

/// How the probes of languages with braces differ.
struct Dialect {
    Strings helpers;     ///< Its sources, as assets under `grader/languages/`.
    std::string prefix;  ///< Of the helper's functions.
    std::string first_line;
    std::string key_test;           ///< The method that says whether a map holds a key.
    bool maps_use_methods = false;  ///< `get` and `put`.
    bool reads_unset_variables = false;
    bool calls_only_upwards = false;  ///< A subprogram must be declared above its call.
    bool globals_are_locals = false;  ///< The top level is the body of an unwritten `Main`.
};

/// Puts a call of the helper after every statement that could change the slots.
class RewritingProbe : public Probe {
public:
    explicit RewritingProbe(Dialect dialect) : dialect_(std::move(dialect)) {}

    Instrumented instrument(const languages::Sources& sources, const syntax::Outline& outline,
                            const Plan& plan) const override;

private:
    Dialect dialect_;
};

}  // namespace grader::probe
