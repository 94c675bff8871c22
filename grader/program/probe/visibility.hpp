#pragma once

#include "grader/program/probe/rewriting.hpp"

namespace grader::probe {

/// False for the top level, which is null.
bool has_parameter(const syntax::Subprogram* inside, const std::string& name);

/// From where in a compiled program its slots can be read. `at` is a byte within `inside`.
class Visibility {
public:
    Visibility(const Dialect& dialect, const syntax::Outline& outline,
               const std::vector<Slot>& slots)
        : dialect_(dialect), outline_(outline), slots_(slots) {}

    bool sees_slots(const syntax::Subprogram* inside, std::size_t at) const;

    /// What to write before a slot's name to reach it from here: nothing, or "game." if it is a
    /// field of an object. No value if it cannot be reached.
    std::optional<std::string> way_to_slots(const syntax::Subprogram* inside, std::size_t at) const;

    /// A subprogram that is only handed copies to look at says nothing about the real ones.
    bool only_reads_copies(const syntax::Subprogram* inside) const;

private:
    /// Some compilers refuse to read a local variable before it is given a value.
    bool has_value(const syntax::Variable& variable, std::size_t at) const;
    bool in_scope(const syntax::Variable& variable, const syntax::Subprogram* inside,
                  std::size_t at) const;

    const Dialect& dialect_;
    const syntax::Outline& outline_;
    const std::vector<Slot>& slots_;
};

}  // namespace grader::probe
