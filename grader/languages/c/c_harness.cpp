#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/languages/common/paths.hpp"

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

/// The header that goes after the function's own file. As a system header, it draws no warning
/// under a rubric's flags.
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
    std::string entry(asset("languages/c/assets/c_entry.txt"));
    entry = replace_all(std::move(entry), "@STEPS@", steps);
    return replace_all(std::move(entry), "@CALL@",
                       "(" + callee.subprogram.name + ")(" + join(arguments, ", ") + ")");
}

class CHarness : public Harness {
public:
    CHarness() : Harness({.plain_arrays = true}) {}

    Harnessed calling(Sources sources, const Callee& callee) const override {
        std::ranges::find(sources.files, callee.file, &File::path)->content +=
            "\n\n#include <grader_c_entry.h>\n";
        sources.helpers.push_back({"grader_c_entry.h", c_entry(callee)});
        sources.helpers.push_back(language_asset("c/assets/grader_c_call.h"));
        sources.helpers.push_back(language_asset("c/assets/grader_c_call.c"));
        // The program then starts in the harness, whether or not it has a `main` of its own.
        return {std::move(sources), {"-Wl,--wrap=main"}, {}};
    }
};

}  // namespace

const Harness& c_harness() {
    static const CHarness harness;
    return harness;
}

}  // namespace grader::languages
