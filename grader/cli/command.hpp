#pragma once

#include <string>
#include <variant>
#include <vector>

namespace grader::cli {

enum class Exit {
    done = 0,
    rubric_fault = 1,
    under_the_mark = 1,
    bad_input = 2,
    not_all_marked = 3
};

/// A command's arguments as plain data, so that only `command_line.cpp` compiles CLI11.
struct Argument {
    std::string names;  ///< "RUBRIC" for a positional one; "-o,--output" for an option.
    /// Where the value goes. A bool makes it a flag.
    std::variant<std::string*, std::vector<std::string>*, int*, double*, bool*> value;
    std::string help;
    bool required = false;
    std::string value_name;  ///< "DIR", in the help.
};

class Command {
public:
    virtual ~Command() = default;
    virtual std::string name() const = 0;
    virtual std::string summary() const = 0;
    virtual std::vector<Argument> arguments() = 0;
    /// May throw InputError (exit 2) or GraderFault (exit 3).
    virtual Exit run() = 0;
};

}  // namespace grader::cli
