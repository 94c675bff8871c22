#include "grader/languages/java/units.hpp"

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/java/java.hpp"

namespace grader::languages {
namespace {

/// With its final dot; empty for the unnamed package.
std::string package_of(const std::string& bare) {
    static const RE2 package(R"(^\s*package\s+([\pL\w.]+)\s*;)");
    std::string name;
    return partial_match(bare, package, &name) ? name + "." : "";
}

/// Found by counting braces, which still works when the file has a syntax error.
std::string outermost_type(const std::string& bare) {
    static const RE2 type(R"((?:^|[^\w.])(?:class|interface|enum|record)\s+([\pL\w$]+))");
    static const RE2 is_public(
        R"(\bpublic\s+(?:[\w-]+\s+)*?(?:class|interface|enum|record)\s+([\pL\w$]+))");
    std::string outside;
    int depth = 0;
    for (const char letter : bare) {
        depth += letter == '{' ? 1 : 0;
        outside += depth == 0 ? letter : ' ';
        depth -= letter == '}' && depth > 0 ? 1 : 0;
    }
    std::string name;
    return partial_match(outside, is_public, &name) || partial_match(outside, type, &name) ? name
                                                                                           : "Main";
}

std::optional<syntax::Edit> java_habit_edit(const syntax::Node& call, bool skip_pauses) {
    static const RE2 sleeper(
        R"((?:java\.[\w.]+\.)?(?:Thread(?:\.currentThread\(\))?|TimeUnit\.[A-Z]+))");
    static const RE2 console(
        R"((?i)^\(\s*(?:new\s+String\s*\[\]\s*\{\s*)?"(?:cmd(?:\.exe)?[\s",]+/c[\s",]+)?)"
        R"((?:cls|clear|pause|color|title|mode|chcp)\b)");
    const syntax::Node arguments = call.field("arguments");
    const std::string_view owner = call.field("object").text();
    const std::string_view name = call.field(call.is("method_invocation") ? "name" : "type").text();
    if ((name == "ProcessBuilder" || name == "exec") && partial_match(arguments.text(), console)) {
        return replacing(arguments, "(\"true\")");
    }
    if ((name == "Random" || name == "java.util.Random") && !arguments.child(0)) {
        return replacing(arguments, "(GraderHabits.seed())");
    }
    if (name == "sleep" && skip_pauses && contains(owner, "TimeUnit.") &&
        full_match(owner, sleeper)) {
        return replacing(call.field("object"), "new GraderHabits.In(" + std::string(owner) + ")");
    }
    if ((name == "random" && owner == "Math") ||
        (name == "sleep" && skip_pauses && full_match(owner, sleeper))) {
        return replacing(call.field("object"), "GraderHabits");
    }
    return std::nullopt;
}

}  // namespace

std::vector<JavaUnit> java_units(const Sources& sources, const Language& java) {
    std::vector<JavaUnit> units;
    for (const File& file : files_needed(sources, java)) {
        const std::string bare = bare_code(file.content);
        const std::string path =
            replace_all(package_of(bare), ".", "/") + outermost_type(bare) + ".java";
        if (std::ranges::count(units, path, &JavaUnit::proper_path) == 0) {
            units.push_back({file, path});
        }
    }
    return units;
}

std::string original_path(const std::vector<JavaUnit>& units, const std::string& named) {
    const auto unit = std::ranges::find(units, named, &JavaUnit::proper_path);
    return unit == units.end() ? "" : unit->file.path;
}

std::string main_class_of(const JavaUnit& unit) {
    const std::string usual = stem_of(unit.proper_path);
    const syntax::Tree tree(java_syntax(), unit.file.content);
    std::string chosen;
    for (const syntax::Node& method : tree.root().find({"method_declaration"})) {
        if (method.field("name").text() != "main") {
            continue;
        }
        std::string name;
        for (syntax::Node above = method.parent(); above; above = above.parent()) {
            if (above.is({"class_declaration", "enum_declaration", "interface_declaration",
                          "record_declaration"})) {
                name = std::string(above.field("name").text()) + (name.empty() ? "" : "$") + name;
            }
        }
        chosen = chosen.empty() || name == usual ? name : chosen;
    }
    return replace_all(folder_of(unit.proper_path), "/", ".") + (chosen.empty() ? usual : chosen);
}

std::string without_java_habits(const std::string& code, bool skip_pauses) {
    static const RE2 habit("sleep|[Rr]andom|ProcessBuilder|exec");
    static const RE2 own_type(R"(\bclass\s+(?:Random|Math|Thread)\b)");
    if (!partial_match(code, habit) || partial_match(code, own_type)) {
        return code;
    }
    const syntax::Tree tree(java_syntax(), code);
    // An import, because a variable called `grader` would hide the package's name.
    const syntax::Node first = tree.root().child(0);
    std::vector<syntax::Edit> edits{inserting(first.is("package_declaration") ? first.end() : 0,
                                              "import grader.GraderHabits;")};
    for (const auto& call : tree.root().find({"method_invocation", "object_creation_expression"})) {
        if (const auto edit = java_habit_edit(call, skip_pauses)) {
            edits.push_back(*edit);
        }
    }
    return edits.size() == 1 ? code : syntax::apply_edits(code, edits);
}

}  // namespace grader::languages
