#pragma once

#include "grader/authoring/propose/code.hpp"
#include "grader/kinds/scenario/expression.hpp"

// Values to call a model answer's routines with.
namespace grader::authoring::proposing {

/// A value, an object or a list of objects that is made for the purpose, or a variable.
struct Argument {
    languages::Value value;
    std::string type;
    std::vector<Argument> parts;
    std::string variable;
    std::string name;        ///< Of the parameter or the field that it is for.
    bool is_a_rate = false;  ///< Students may take it as a percentage or as a fraction.
};
using Arguments = std::vector<Argument>;

Argument number_argument(double number, const std::string& name);

/// As a scenario writes them.
std::string written(const languages::Value& value);
std::string written(const Arguments& arguments);

/// Throws InputError for anything but plain values, new objects, and lists of either.
Arguments arguments_in(const check::scenario::Expression& call);

/// "account" for SavingsAccount.
std::string variable_for(const std::string& type);

/// Guesses arguments from their types, their names, and the calls in the main program.
class Sampler {
public:
    explicit Sampler(const Code& code) : code_(code) {}

    /// The `turn`th of several different sets. `own` is the class of the object.
    Arguments samples(const std::string& own, const Routine& routine, std::size_t turn,
                      bool is_an_item = false) const;
    /// Another guess for a routine that could not be called so; false if there is none left.
    bool try_another(const Routine& routine);

private:
    Argument sample(const std::string& own, const Routine& routine, std::size_t place,
                    std::size_t turn, bool is_an_item) const;
    Argument object(const std::string& type, std::size_t turn, bool is_an_item) const;
    std::string class_for(const std::string& own, const Routine::Parameter& parameter) const;
    std::optional<languages::Value> example(const Routine& routine, std::size_t place,
                                            std::size_t turn) const;

    const Code& code_;
    /// 1 takes the main program's own values, and N + 2 the other type for parameter N.
    std::map<const Routine*, std::size_t> guesses_;
};

}  // namespace grader::authoring::proposing
