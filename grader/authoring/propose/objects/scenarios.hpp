#pragma once

#include "grader/authoring/propose/objects/behaviours.hpp"

namespace grader::authoring::proposing {

/// What a scenario looks at, after a call.
struct Looks {
    bool result = false;
    bool printed = false;
    bool fields = true;
    /// Of those, only the ones that the line names, as another line is about the rest.
    bool only_named = false;
    std::string only_field;
};

/// Writes calls, and what came of them, as scenarios or as a function's table.
class ScenarioWriter {
public:
    /// All must outlive it. `scheme` has the words of every line.
    ScenarioWriter(const Code& code, const Conduct& conduct, const Title& title,
                   const Title& scheme)
        : code_(code), conduct_(conduct), title_(title), scheme_(scheme) {}

    /// False if there is nothing to look at. With `follows`, a fault that an earlier line on this
    /// routine has paid for costs nothing here.
    bool add(const Trial& trial, const Looks& looks, bool follows = false);
    /// A refusal of a negative number, and of 0 in its place.
    void add_zero_beside(const Trial& negative, const Looks& looks);
    /// A new object has these fields as the model's has.
    void add_making(const Trial& trial, const Strings& fields);
    /// A change to one object is not seen in another.
    void add_separateness(const Trial& change, const Trial& making);
    /// Neither object is changed.
    void add_untouched(const Trial& trial);

    const std::vector<Part>& parts() const { return parts_; }
    /// The name that `follows` uses.
    std::string once() const;

private:
    Strings pieces_in(const Trial& trial, const std::string& text) const;
    Strings words_told_by(const Trial& trial) const;
    std::string wanted_of(const Trial& trial, const Looks& looks) const;
    std::string wanted_of_refusal(const Trial& trial, const Looks& looks) const;
    Strings fields_after(const Trial& trial, const Looks& looks) const;
    void add_steps(const Trial& trial, const Strings& steps, bool follows);

    const Code& code_;
    const Conduct& conduct_;
    const Title& title_;
    const Title& scheme_;
    std::vector<Part> parts_;
    std::set<std::string> seen_;
    const Trial* last_ = nullptr;  ///< The one that the last part ends with.
};

}  // namespace grader::authoring::proposing
