#pragma once

#include <nlohmann/json_fwd.hpp>

#include "grader/languages/language.hpp"
#include "grader/program/probe/slots.hpp"

namespace grader::probe {

/// What a probe is to look at in a program's main file.
struct Plan {
    std::vector<Slot> slots;
    std::vector<const syntax::Subprogram*> subprograms;  ///< Their calls and results are reported.
    bool with_calls = true;  ///< Whether the probe is to be able to call them as well.
};

struct Instrumented {
    languages::Sources sources;
    Strings callable;  ///< The subprograms that an Order can call.
};

/// A language's way to watch and set a program's variables.
class Probe {
public:
    virtual ~Probe() = default;

    /// A copy that obeys an Order and reports Events, and otherwise behaves as the original does.
    /// Every line keeps its number. `outline` is the main file's.
    virtual Instrumented instrument(const languages::Sources& sources,
                                    const syntax::Outline& outline, const Plan& plan) const = 0;

    virtual bool reads_members() const { return false; }
};

/// A call of `subprogram` that hands it the slots, if what it needs can be told.
std::optional<std::string> call_text(const syntax::Subprogram& subprogram,
                                     const syntax::Outline& outline, const Plan& plan);

/// For a probe that finds slots as the program runs: what holds one, and its key there. A
/// variable of its own has no key, a field is held by `self`, and a member by nothing.
nlohmann::json place_of(const Slot& slot, const std::string& self);

}  // namespace grader::probe
