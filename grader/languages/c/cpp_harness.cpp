#include <fmt/core.h>

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/call/harness.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::languages {
namespace {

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

/// The code that goes after the function's own file.
std::string cpp_entry(const Callee& callee) {
    Strings arguments;
    std::string steps;
    for (std::size_t index = 0; index < callee.arguments; ++index) {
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
    std::string entry(asset("languages/c/assets/cpp_entry.txt"));
    entry = replace_all(std::move(entry), "@STEPS@", steps);
    return replace_all(std::move(entry), "@CALL@",
                       qualified(callee.subprogram) + "(" + join(arguments, ", ") + ")");
}

class CppHarness : public Harness {
public:
    Harnessed calling(Sources sources, const Callee& callee) const override {
        std::ranges::find(sources.files, callee.file, &File::path)->content += cpp_entry(callee);
        sources.helpers.push_back(language_asset("c/assets/grader_call.h"));
        // The program then starts in the harness, whether or not it has a `main` of its own.
        return {std::move(sources), {"-Wl,--wrap=main"}, {}};
    }
};

}  // namespace

const Harness& cpp_harness() {
    static const CppHarness harness;
    return harness;
}

}  // namespace grader::languages
