#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "grader/languages/c/c.hpp"
#include "grader/languages/c/class_tables.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

std::string entry_from(const std::string& name, const std::string& steps, const std::string& call) {
    const File entry = language_asset("c/assets/" + name);
    return replace_all(replace_all(entry.content, "@STEPS@", steps), "@CALL@", call);
}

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

/// The header that goes after a C function's own file. As a system header, it draws no warning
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
    return entry_from("c_entry.txt", steps,
                      "(" + callee.subprogram.name + ")(" + join(arguments, ", ") + ")");
}

/// "maths::" for a node in `namespace maths`.
std::string namespaces_around(const syntax::Node& node) {
    std::string prefix;
    for (syntax::Node above = node.parent(); above; above = above.parent()) {
        if (above.is("namespace_definition") && above.field("name")) {
            prefix = std::string(above.field("name").text()) + "::" + prefix;
        }
    }
    return "::" + prefix;
}

std::string qualified(const syntax::Subprogram& subprogram) {
    std::string name = namespaces_around(subprogram.node);
    if (!subprogram.owner.empty()) {
        name += subprogram.owner + (subprogram.is_static ? "::" : "().");
    }
    return name + subprogram.name;
}

/// The code that goes after a C++ function's own file.
std::string cpp_entry(const Callee& callee) {
    Strings arguments;
    std::string steps;
    std::string left = fmt::format("\"=l{} \"", callee.arguments);
    for (std::size_t index = 0; index < callee.arguments; ++index) {
        left += fmt::format(" + grader_call::left_in(grader_{})", index);
        const std::string_view declared = callee.subprogram.parameters[index].node.text();
        steps += fmt::format("grader_call::Parameter<void({0})>::Holder grader_{1}(grader_in);\n",
                             declared.substr(0, declared.find('=')), index);
        arguments.push_back(fmt::format("grader_{}.get()", index));
    }
    steps += "grader_in.next();\n";
    for (const syntax::Variable* variable : callee.globals) {
        steps += fmt::format("grader_call::read(grader_in, {}{}{});\n",
                             namespaces_around(variable->declaration),
                             variable->owner.empty() ? "" : variable->owner + "::", variable->name);
    }
    return replace_all(entry_from("cpp_entry.txt", steps,
                                  qualified(callee.subprogram) + "(" + join(arguments, ", ") + ")"),
                       "@LEFT@", left);
}

class GccHarness : public Harness {
public:
    using Harness::Harness;

    Harnessed calling(Sources sources, const Callee& callee) const override {
        std::string& code = std::ranges::find(sources.files, callee.file, &File::path)->content;
        if (traits().plain_arrays) {
            code += "\n\n#include <grader_c_entry.h>\n";
            sources.helpers.push_back({"grader_c_entry.h", c_entry(callee)});
            sources.helpers.push_back(language_asset("c/assets/grader_c_call.h"));
            sources.helpers.push_back(language_asset("c/assets/grader_c_call.c"));
        } else {
            code += cpp_entry(callee);
            sources.helpers.push_back(language_asset("c/assets/grader_call.h"));
        }
        // The program then starts in the harness, whether or not it has a `main` of its own.
        return {std::move(sources), {"-Wl,--wrap=main"}, {}};
    }
};

class CppHarness : public GccHarness {
public:
    Harnessed holding(Sources sources, const Subjects& subjects) const override {
        return {with_class_tables(std::move(sources), subjects),
                {"-Wl,--wrap=main", "-fno-access-control", "-w"}};
    }

    const ObjectTraits* object_traits() const override {
        static const ObjectTraits traits{
            .making = "{0}({1})",
            .naming = "auto {0} = {1}",
            .list = "{{{0}}}",
            .text_form = "cout << {0}",
            .static_dot = "::",
            .throwing = R"(throw "{0}";)",
            .signs = {{"str", {"operator<<", "toString", "to_string", "ToString", "str"}},
                      {"==", {"operator==", "equals"}},
                      {"<", {"operator<"}},
                      {">", {"operator>"}},
                      {"<=", {"operator<="}},
                      {">=", {"operator>="}},
                      {"+", {"operator+"}},
                      {"-", {"operator-"}},
                      {"*", {"operator*"}},
                      {"/", {"operator/"}},
                      {"[]", {"operator[]"}}},
            .accidents = {"bad_alloc"},
            .errors = {{"value", {"invalid_argument", "domain_error", "out_of_range"}},
                       {"state", {"runtime_error", "logic_error"}},
                       {"index", {"out_of_range"}},
                       {"key", {"out_of_range"}},
                       {"type", {"invalid_argument"}},
                       {"zero", {"domain_error", "invalid_argument", "runtime_error"}}},
            .copies_objects = true};
        return &traits;
    }
};

}  // namespace

const Harness& c_harness() {
    static const GccHarness harness(CallTraits{.plain_arrays = true});
    return harness;
}

const Harness& cpp_harness() {
    static const CppHarness harness;
    return harness;
}

}  // namespace grader::languages
