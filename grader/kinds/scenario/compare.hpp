#pragma once

#include "grader/kinds/scenario/steps.hpp"

// Values here are opened: an object's text is its class, and its items are its fields' values.
namespace grader::check::scenario {

enum class Agreement {
    different,
    unclear,  ///< One is in another form, such as an object where its name is wanted.
    same,
};

struct Strictness {
    std::optional<Tolerance> within;
    bool is_exact = false;
    bool any_order = false;
};

Agreement compare(const languages::Value& given, const languages::Value& wanted,
                  Strictness how = {});

/// Whether it is, or has anywhere in it, something that is the same as `part`.
bool has_within(const languages::Value& whole, const languages::Value& part);

/// Whether chance would hardly give it, as it might nothing, 0, 1 or a truth value.
bool is_telling(const languages::Value& value);

/// `left SIGN right` for values that are no objects. Nothing if the sign does not suit them.
std::optional<languages::Value> work_out(const std::string& sign, const Values& operands);

}  // namespace grader::check::scenario
