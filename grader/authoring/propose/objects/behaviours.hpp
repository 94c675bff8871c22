#pragma once

#include "grader/authoring/propose/matching.hpp"
#include "grader/authoring/propose/objects/trials.hpp"

namespace grader::authoring::proposing {

/// One thing that a routine was seen to do, and that a line of a scheme may give a mark for.
struct Behaviour {
    enum class Kind {
        works,  ///< Along one path.
        stops,  ///< At a limit, however much more is asked.
        refuses,
    };
    /// What is wrong with the call, or on which side the limit lies.
    enum class Reason { none, low, high, unknown, repeated, empty };

    Kind kind = Kind::works;
    Reason reason = Reason::none;
    std::string of;  ///< The parameter or the field that is too low or too high.
    Trials trials;   ///< The plainest first.
    /// Each is one of its own, and one that is a single step away and is not.
    std::vector<std::pair<const Trial*, const Trial*>> edges;
    Weights weights;
};

/// How a routine behaves on the objects of one class. It points into the trials.
struct Conduct {
    const Routine* routine = nullptr;
    std::string type;
    Trials trials;  ///< The plainest first.
    std::vector<Behaviour> behaviours;
    std::set<std::string> changed;  ///< The fields that it may change.
    bool is_query = false;          ///< It changes nothing.
    bool is_getter = false;         ///< All that it does is to give a field's value.

    std::vector<const Behaviour*> that(Behaviour::Kind kind) const;
    bool refuses(const Trial& trial) const;
    bool is_text_form() const { return trials.front()->sign == "str"; }
};

/// In the order of the code. Trials that set a field which `scheme` hardly speaks of come last, as
/// a student need not have it.
std::vector<Conduct> conducts_in(const Code& code, const std::vector<Trial>& trials,
                                 const Title& scheme);

}  // namespace grader::authoring::proposing
