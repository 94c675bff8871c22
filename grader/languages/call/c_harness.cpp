#include "grader/languages/call/c_harness.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "grader/base/assets.hpp"

namespace grader::languages {
namespace {

/// A parameter's declaration as a `typedef`, in which an array is the pointer that it stands for.
std::string typedef_of(const syntax::Parameter& parameter, const std::string& name) {
    static const RE2 idle(R"((?s)/\*.*?\*/|\b(?:register|restrict)\b)");
    static const RE2 array(R"(\w+\s*\[[^\]]*\])");
    static const RE2 plain(R"(\w+\s*$)");
    std::string declared(parameter.node.text());
    RE2::GlobalReplace(&declared, idle, " ");
    if (!RE2::Replace(&declared, array, "(*" + name + ")") &&
        !RE2::Replace(&declared, plain, name)) {
        declared += name;
    }
    return "typedef " + declared + ";\n";
}

}  // namespace

std::string c_entry(const Callee& callee) {
    Strings arguments;
    std::string steps;
    for (std::size_t index = 0; index < callee.arguments; ++index) {
        const std::string type = fmt::format("grader_type_{}", index);
        steps += typedef_of(callee.subprogram.parameters[index], type);
        steps +=
            fmt::format("{0}* grader_{1} = grader_read(GRADER_TYPE_OF(*({0}*)0));\n", type, index);
        arguments.push_back(fmt::format("*grader_{}", index));
    }
    steps += "grader_skip_word();\n";
    for (const syntax::Variable* variable : callee.globals) {
        steps += fmt::format(
            "{{ __typeof__({0})* grader_value = grader_read(GRADER_TYPE_OF({0}));\n"
            "if (grader_value) {0} = *grader_value; }}\n",
            variable->name);
    }
    std::string entry(asset("languages/call/assets/c_entry.txt"));
    entry = replace_all(std::move(entry), "@STEPS@", steps);
    return replace_all(std::move(entry), "@CALL@",
                       "(" + callee.subprogram.name + ")(" + join(arguments, ", ") + ")");
}

}  // namespace grader::languages
