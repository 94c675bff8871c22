#pragma once

#include "grader/program/mend/meaning/repair.hpp"

namespace grader::mend {

/// How one subprogram (or the top level) uses one plain name.
struct Usage {
    std::vector<syntax::Node> writes;  ///< Declarations with a value too.
    std::vector<syntax::Node> reads;
    const syntax::Parameter* parameter = nullptr;
    const syntax::Variable* local = nullptr;
    bool declared_outer = false;  ///< `global` or `nonlocal`.
    bool handed_back = false;     ///< Returned, or copied into a field.
};

Usage usage_of(const Subject& subject, const syntax::Subprogram* user, const std::string& name);

/// Whether a Python identifier is being given a value, defined or imported where it stands.
bool is_binding(const syntax::Node& name);

/// The `b` of `a.b` or of `f(b=1)`, which is not the variable of that name.
bool is_member_or_label(const syntax::Node& name);

}  // namespace grader::mend
