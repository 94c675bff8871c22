#pragma once

#include "grader/kinds/scenario/bench.hpp"
#include "grader/kinds/scenario/choices.hpp"
#include "grader/kinds/scenario/orders.hpp"
#include "grader/kinds/scenario/plan.hpp"

namespace grader::check::scenario {

/// Lists what a scenario's name may stand for, the likeliest first. If anything has that very name,
/// nothing else is listed; nor is what stands for another of the rubric's names.
class Lister {
public:
    Lister(const Bench& bench, const Plan& plan, const Settled& settled)
        : bench_(bench), plan_(plan), settled_(settled) {}

    Options classes(const std::string& name) const;
    /// With `any_size`, a constructor that takes too few arguments is given those that it can take.
    Options constructors(const std::string& type, const Expression& making, const Values& arguments,
                         bool any_size) const;
    /// With no `type`, the program's plain functions and static methods.
    Options methods(const std::string& type, const Expression& call, const Values& arguments,
                    bool only_static) const;
    /// Fields first, and then properties and methods that take nothing.
    Options readers(const std::string& type, const std::string& name, const Values& fields,
                    bool only_static, bool only_fields = false) const;
    /// The members that stand for `str`, `==` and the like.
    Options signs(const std::string& type, const std::string& sign, std::size_t operands) const;
    /// The methods that may show an object in place of its text form.
    Options describers(const std::string& type) const;
    /// For `either`: the value of the size that the program's own code gives there, or else all.
    Options values(const std::string& callee, std::size_t place, const Expression& either) const;

    /// A member with that name, whatever it takes.
    const languages::Member* named(const std::string& type, const std::string& name) const;
    /// Whether the program has code that may stand for one of the plan's members.
    bool may_have(const std::string& member) const;

    /// The rubric's names for a class of the program's and for its ancestors, as far as is known.
    Strings rubric_classes_of(const std::string& type) const;
    syntax::Closeness closeness(const std::string& written, const std::string& name) const;

private:
    bool is_taken(const std::string& type, const std::string& written, const std::string& name,
                  bool takes_values) const;
    void name_as_parent_does(const std::string& type, Parameters& parameters) const;
    Strings parameter_names(const Expression& call, std::size_t count) const;
    std::vector<const syntax::Call*> own_calls(const std::string& callee) const;

    const Bench& bench_;
    const Plan& plan_;
    const Settled& settled_;
};

}  // namespace grader::check::scenario
