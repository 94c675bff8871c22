#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/languages/python/repairs/repairs.hpp"

namespace grader::languages::python_mending {
namespace {

using mend::is_member_or_label;

/// A name that Python's own library would supply.
struct Import {
    std::string module;
    std::string member;  ///< Empty for the module itself.
    std::vector<Node> uses;

    std::string statement() const {
        return member.empty() ? "import " + module : "from " + module + " import " + member;
    }
};

/// `time` and `string` may be mistaken variables, so what is asked of them must be the module's.
bool is_module_use(std::string_view module, std::string_view member) {
    static const RE2 uses(
        R"((?:math|cmath|random|sys|os|re|json|csv|statistics|itertools|functools|collections|)"
        R"(heapq|bisect|textwrap|pathlib|fractions)\.\w+|decimal\.(?:Decimal|getcontext)|)"
        R"(copy\.(?:deep)?copy|datetime\.(?:datetime|date|time|timedelta)|)"
        R"(time\.(?:sleep|time|perf_counter|monotonic|ctime|strftime|localtime)|)"
        R"(string\.(?:ascii_\w+|digits|hexdigits|punctuation|whitespace|capwords))");
    return full_match(fmt::format("{}.{}", module, member), uses);
}

/// The module of a function that is called, or a constant that is read, by its bare name.
std::string module_of_bare(const Node& name) {
    static const RE2 of_math(
        "sqrt|isqrt|a?(?:sin|cos|tan)|atan2|radians|degrees|hypot|floor|ceil|trunc|fabs|exp|log2|"
        "log10");
    static const RE2 of_random("randint|randrange");
    if (name.parent().field("function") != name) {
        return name.text() == "pi" ? "math" : "";
    }
    if (full_match(name.text(), of_math)) {
        return "math";
    }
    if (full_match(name.text(), of_random)) {
        return "random";
    }
    return name.text() == "sleep" ? "time" : "";
}

/// `from math import sqrt` and `import math as m` both leave `math` itself unknown.
bool gives_name(const Node& name) {
    const Node from = name.enclosing({"import_from_statement"});
    const Node alias = name.enclosing({"aliased_import"});
    return is_binding(name) && !(from && from.field("module_name").contains(name)) &&
           (!alias || alias.field("alias") == name);
}

std::map<std::string, Import> imports_lacking(const Node& root) {
    std::set<std::string, std::less<>> starred;
    for (const Node& star : root.find({"wildcard_import"})) {
        const std::string module(star.parent().field("module_name").text());
        // Any name may come from another module's `import *`.
        if (module != "math" && module != "random" && module != "time") {
            return {};
        }
        starred.insert(module);
    }
    const std::vector<Node> names = syntax::identifiers(root);
    std::set<std::string_view> given;
    for (const Node& name : names) {
        if (gives_name(name)) {
            given.insert(name.text());
        }
    }
    std::map<std::string, Import> lacking;
    for (const Node& name : names) {
        if (given.contains(name.text()) || is_binding(name) || is_member_or_label(name)) {
            continue;
        }
        const std::string word(name.text());
        Import needed{module_of_bare(name), word};
        if (is_module_use(word, name.parent().field("attribute").text())) {
            needed = {word, ""};
        }
        // `random` and `time` each hold a function of their own name, which `math` does not.
        const bool is_starred = starred.contains(needed.module) && word != "math";
        if (!needed.module.empty() && !is_starred) {
            lacking.try_emplace(word, needed).first->second.uses.push_back(name);
        }
    }
    return lacking;
}

/// Where a statement can go, above all code that runs, without moving any line: on an empty line,
/// or before a simple statement.
std::optional<std::size_t> room_for_import(const Node& root, std::string_view text) {
    std::size_t free_from = 0;
    for (const Node& statement : root.children()) {
        if (!statement.is("future_import_statement") && !syntax::is_docstring(statement)) {
            if (const std::size_t gap = text.find("\n\n", free_from); gap < statement.begin()) {
                return gap + 1;
            }
            if (is_simple_statement(statement)) {
                return statement.begin();
            }
            if (!statement.is("function_definition") ||
                contains(statement.field("parameters").text(), "=")) {
                return std::nullopt;
            }
        }
        free_from = statement.end();
    }
    return text.ends_with('\n') ? std::optional(text.size()) : std::nullopt;
}

/// For a file without such room, each use fetches the module itself.
syntax::Edit fetching(const Import& needed, const Node& use) {
    const char quote = use.enclosing({"string"}).text().ends_with('"') ? '\'' : '"';
    return replacing(use, fmt::format("__import__({0}{1}{0}){2}", quote, needed.module,
                                      needed.member.empty() ? "" : "." + needed.member));
}

}  // namespace

Fixes missing_imports(const Subject& subject) {
    Fixes found;
    for (const auto& [name, needed] : imports_lacking(subject.root())) {
        std::vector<syntax::Edit> edits;
        if (const auto room = room_for_import(subject.root(), subject.outline.tree().text())) {
            edits.push_back(inserting(*room, needed.statement() + "; "));
        } else {
            for (const Node& use : needed.uses) {
                edits.push_back(fetching(needed, use));
            }
        }
        found.push_back(
            {{"missing_import",
              fmt::format("`{}` has not been imported. Add `{}` at the top of the file.", name,
                          needed.statement())},
             needed.uses.front(),
             std::move(edits),
             false});
    }
    return found;
}

}  // namespace grader::languages::python_mending
