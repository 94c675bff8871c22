#pragma once

#include <map>

#include "grader/authoring/propose/title.hpp"
#include "grader/check/answer.hpp"
#include "grader/syntax/classes.hpp"

namespace grader::authoring::proposing {

/// Indexes of branches.
using Taken = std::set<std::size_t>;

/// One way through an `if`, a `switch` or a `try`.
struct Branch {
    std::string file;
    long line = 0;  ///< Of its test.
    long last_line = 0;
    std::string owner;
    std::string subprogram;
    Terms terms;
    bool is_in_a_loop = false;
    Strings sets;  ///< The variables that it gives a value.
    Terms hints;   ///< What a scheme may say of its signs.
    /// For the way past an `if` with no `else`: the branch that it leaves out.
    std::optional<std::size_t> skips;
};

/// A statement that reads input.
struct Reading {
    std::string variable;   ///< Empty if it sets none.
    bool is_retry = false;  ///< It stands in a loop that tests that variable.
};

/// A function, a method or a constructor.
struct Routine {
    struct Parameter {
        std::string name;
        std::string type;
        syntax::ValueType holds = syntax::ValueType::unknown;
    };

    std::string name;
    std::string owner;
    std::string file;
    long line = 0;
    long last_line = 0;
    std::vector<Parameter> parameters;
    std::set<double> numbers;
    Terms terms;
    std::set<std::string> names;  ///< All that it mentions, itself or through what it calls.
    bool is_constructor = false;
    bool is_entry = false;
    bool is_static = false;
    bool reads_input = false;
    bool hands_up = false;  ///< It calls its parent's version.
};

struct Type {
    struct Field {
        std::string name;  ///< Without the marks of privacy.
        bool is_private = false;
        bool is_static = false;
    };

    std::string name;
    std::string file;
    long line = 0;
    Strings parents;
    std::vector<Field> fields;
};

/// What the source of a model answer says, as plain data.
struct Code {
    std::vector<Branch> branches;
    std::vector<Reading> readings;
    std::vector<Routine> routines;
    std::vector<Type> types;
    std::set<double> limits;   ///< The numbers that it compares anything with.
    std::set<double> numbers;  ///< All of them.
    Strings texts;
    /// By variable: those that it is worked out from.
    std::map<std::string, std::set<std::string>> feeds;
    std::set<std::string> carried;  ///< The variables that are worked out from themselves.
    /// By variable: the texts that it is compared with, or looked up among.
    std::map<std::string, Strings> compared;
    /// By a question's wording: the variable that the statement which holds it sets.
    std::map<std::string, std::string> asked_into;
    /// Each statement that prints: the terms of its texts, and its variables in order.
    std::vector<std::pair<Terms, Strings>> printed;
    /// The classes that the main program makes, and the methods that it calls, each time.
    Strings demonstrated;
    /// By the same names: the arguments of each such call, as they are written.
    std::map<std::string, std::vector<Strings>> examples;
    /// By file: statements that announce each branch and reading as it is reached.
    std::map<std::string, std::vector<syntax::Edit>> announcements;

    const Type* type_called(const std::string& name) const;
    /// The class's own, or else its nearest parent's. A constructor has no name.
    const Routine* routine_of(const std::string& type, const std::string& name) const;
};

Code read_code(const check::Answer& model);

/// What a copy with the announcements printed.
struct Announced {
    std::string text;  ///< Without them.
    Taken taken;
    std::optional<std::size_t> reading;  ///< The last.
};

Announced read_announced(const Code& code, const std::string& output);

std::optional<double> literal_number(const syntax::Node& node);
std::string unquoted(const syntax::Node& literal);

/// `balance` for `_Account__balance`.
std::string plain_member(const std::string& name);

}  // namespace grader::authoring::proposing
