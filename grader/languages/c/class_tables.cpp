#include "grader/languages/c/class_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/c/habits.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::languages {
namespace {

using syntax::Node;
using syntax::Role;

/// The part of a function's header that holds its name and parameters. Null for anything else.
Node header_of(const Node& declaration) {
    Node part = declaration.field("declarator");
    while (part.is(Role::declarator) && !part.is("function_declarator")) {
        part = part.part(syntax::Part::name);
    }
    const bool is_pointer = part.field("declarator").is("parenthesized_declarator");
    return part.is("function_declarator") && !is_pointer ? part : Node();
}

std::string name_in(const Node& header) {
    return replace_all(std::string(header.field("declarator").text()), " ", "");
}

std::vector<syntax::Parameter> parameters_in(const Node& header) {
    std::vector<syntax::Parameter> parameters;
    for (const Node& node : header.field("parameters").children()) {
        if (node.text() != "void") {
            parameters.push_back(
                {.name = std::string(syntax::declared_name(node.field("declarator")).text()),
                 .node = node,
                 .optional = node.is(Role::optional_parameter)});
        }
    }
    return parameters;
}

/// The namespaces and classes that hold a node, outermost first.
Strings scopes_of(const Node& node, syntax::Roles roles) {
    Strings names;
    for (Node above = node.parent(); above; above = above.parent()) {
        if (above.is(roles) && above.field("name")) {
            names.insert(names.begin(), std::string(above.field("name").text()));
        }
    }
    return names;
}

std::string full_name_of(const Node& type) {
    Strings names = scopes_of(type, {Role::namespace_definition, Role::class_definition});
    names.emplace_back(type.field("name").text());
    return "::" + join(names, "::");
}

/// Whether code after the file's end can name it as it stands.
bool can_be_named(const Node& node) {
    return !node.enclosing({Role::block, Role::wrapper}) && !syntax::is_switched_off(node);
}

bool is_named_type(const Node& node) {
    return node.field("name").is("type_identifier") && node.field("body") && can_be_named(node);
}

/// One entry of a table: `call` is given the arguments, and its `{}` stands for them.
std::string entry_for(const std::string& letters, const std::string& name, const std::string& call,
                      const std::vector<syntax::Parameter>& parameters, const Strings& names) {
    static const RE2 stream(R"(\bostream\s*&)");
    std::string steps;
    std::string result = "grader_result.words";
    Strings arguments;
    Strings left;
    Value listed{Value::Kind::list};
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const std::string_view declared = parameters[index].node.text();
        if (partial_match(declared, stream)) {
            arguments.emplace_back("grader_stream");
            result = "grader_objects::written(grader_stream.str())";
            steps += "std::ostringstream grader_stream; ";
            continue;
        }
        steps += fmt::format("grader_objects::Argument<void({}\n)> grader_{}(grader_in); ",
                             declared.substr(0, declared.find('=')), index);
        arguments.push_back(fmt::format("grader_{}.given()", index));
        left.push_back(fmt::format(" + grader_{}.left()", index));
        listed.items.push_back({Value::Kind::string, names[index]});
    }
    const std::string made = replace_all(replace_all(call, ", {}", arguments.empty() ? "" : ", {}"),
                                         "{}", join(arguments, ", "));
    return fmt::format(
        "{{\"{}\", \"{}\", \"{}\", {}, [](void* grader_self, grader_call::Words& grader_in) -> "
        "std::string {{ {}grader_objects::Result grader_result; {}; return {}{}; }}}},\n",
        letters, name, to_wire(listed), listed.items.size(), steps,
        name.empty() ? "grader_result.words = " + made : "(void)(grader_result, " + made + ")",
        result, join(left, ""));
}

class Tables {
public:
    Tables(const Sources& sources, const Subjects& subjects) : functions_(subjects.functions) {
        for (const std::string& path : subjects.files) {
            trees_.emplace(path, syntax::Tree(cpp_syntax(), file_at(sources.files, path)->content));
        }
        for (const auto& [path, tree] : trees_) {
            for (const Node& node : tree.root().find({"function_definition", "declaration"})) {
                note_definition(node);
            }
        }
    }

    /// The tables for what one file defines.
    std::string of(const std::string& path) {
        const Node root = trees_.at(path).root();
        std::string code;
        for (const Node& node : root.find({Role::class_definition, Role::subprogram})) {
            const std::string table = node.is(Role::subprogram) ? function_table(node)
                                      : is_named_type(node)     ? class_table(node)
                                                                : "";
            const Strings spaces = scopes_of(node, {Role::namespace_definition});
            if (!table.empty()) {
                code += fmt::format(
                    "{}static int grader_table_{} = [] {{\n{}}}(); {}\n",
                    spaces.empty() ? "" : "namespace " + join(spaces, " { namespace ") + " { ",
                    ++count_, table, std::string(spaces.size(), '}'));
            }
        }
        for (const Node& type : root.find({"enum_specifier"})) {
            for (const Node& one :
                 is_named_type(type) ? type.find({"enumerator"}) : std::vector<Node>()) {
                code += fmt::format(
                    "static int grader_table_{0} = grader_objects::add(grader_objects::Constant{{"
                    "&typeid({1}), \"{2}\", static_cast<long>({1}::{2})}});\n",
                    ++count_, full_name_of(type), one.field("name").text());
            }
        }
        return code;
    }

private:
    /// Keeps what is defined outside its class, under "Class::name/PARAMETERS" or "Class::name".
    void note_definition(const Node& node) {
        static const RE2 last_two(R"((\w+::[^:]+)$)");
        const Node header = header_of(node);
        const std::string written =
            header ? name_in(header)
                   : std::string(syntax::declared_name(node.field("declarator")).text());
        if (std::string name;
            partial_match(written, last_two, &name) && !node.enclosing({Role::block})) {
            definitions_[header ? fmt::format("{}/{}", name, parameters_in(header).size()) : name] =
                header;
        }
    }

    static std::string table_of(const std::string& name, const std::string& types,
                                const std::string& parents, const std::string& members) {
        return fmt::format(
            "static const grader_objects::Parent grader_parents[] = {{{}{{}}}};\n"
            "static const grader_objects::Member grader_members[] = {{\n{}{{}}}};\n"
            "static const grader_objects::Class grader_class{{\"{}\", {}, grader_parents, "
            "grader_members}};\nreturn grader_objects::add(&grader_class);\n",
            parents, members, name, types);
    }

    /// An entry for each number of arguments that a function takes.
    static std::string entries_for(const std::string& letters, const std::string& name,
                                   const std::string& call, const Node& header,
                                   const Node& defined) {
        Strings names;
        std::ranges::transform(parameters_in(defined), std::back_inserter(names),
                               &syntax::Parameter::name);
        std::string entries;
        for (auto parameters = parameters_in(header); !contains(header.text(), "...");
             parameters.pop_back()) {
            entries += entry_for(letters, name, call, parameters, names);
            if (parameters.empty() || !parameters.back().optional) {
                break;
            }
        }
        return entries;
    }

    std::string function_table(const Node& node) const {
        const Node header = header_of(node);
        const std::string name = name_in(header);
        const bool is_friend = node.parent().is("friend_declaration");
        if (!header || node.has_error() || !can_be_named(node) || contains(name, "::") ||
            name == "main" || (node.enclosing({Role::class_definition}) && !is_friend) ||
            !(functions_ || name.starts_with("operator"))) {
            return "";
        }
        return table_of("", "nullptr, nullptr", "",
                        entries_for("ms", name, name + "({})", header, header));
    }

    std::string class_table(const Node& type) const {
        const std::string name(type.field("name").text());
        std::string aliases = fmt::format("typedef {} GraderSelf;\n", full_name_of(type));
        std::string parents;
        std::string members = members_of(type, false);
        for (const Node& clause : type.children()) {
            for (const Node& parent :
                 clause.is("base_class_clause") ? clause.children() : std::vector<Node>()) {
                if (!parent.is({"access_specifier", "virtual"})) {
                    parents += fmt::format(
                        "{{&typeid({0}*), [](void* self) -> void* {{ return ({0}*)static_cast<"
                        "GraderSelf*>(self); }}}},\n",
                        parent.text());
                    if (const Node from = class_called(parent.text());
                        contains(type.text(), fmt::format("using {0}::{0}", parent.text()))) {
                        members += members_of(from, true);
                    }
                }
            }
        }
        for (const Node& inner :
             type.field("body").find({"enum_specifier", "struct_specifier", "class_specifier"})) {
            if (is_named_type(inner)) {
                aliases += fmt::format("typedef {} {};\n", full_name_of(inner),
                                       inner.field("name").text());
            }
        }
        if (!contains(members, "{\"c")) {
            members += entry_for("c", "", making, {}, {});
        }
        return aliases +
               table_of(name, "&typeid(GraderSelf*), &typeid(GraderSelf)", parents, members);
    }

    Node class_called(std::string_view name) const {
        for (const auto& [path, tree] : trees_) {
            for (const Node& type : tree.root().find({Role::class_definition})) {
                if (is_named_type(type) && type.field("name").text() == name) {
                    return type;
                }
            }
        }
        return {};
    }

    std::string members_of(const Node& type, bool only_constructors) const {
        const std::string owner(type.field("name").text());
        bool is_private = type.is("class_specifier");
        std::string entries;
        for (const Node& member : type.field("body").children()) {
            const Node header = header_of(member);
            if (member.is("access_specifier")) {
                is_private = !member.text().starts_with("public");
            } else if (member.has_error() || (only_constructors && name_in(header) != owner)) {
                continue;
            } else if (header) {
                entries += method_entries(member, owner, is_private);
            } else if (member.is("field_declaration")) {
                entries += field_entries(member, owner);
            }
        }
        return entries;
    }

    /// None for a method that is declared and never defined, which could not be linked.
    std::string method_entries(const Node& member, const std::string& owner,
                               bool is_private) const {
        const Node header = header_of(member);
        const std::string name = name_in(header);
        const auto outside =
            definitions_.find(fmt::format("{}::{}/{}", owner, name, parameters_in(header).size()));
        const bool is_defined = outside != definitions_.end() || member.is(Role::subprogram) ||
                                member.text().starts_with("virtual");
        if (!is_defined || name.starts_with('~') || name == "operator=" ||
            !member.find({"delete_method_clause"}).empty()) {
            return "";
        }
        const Node defined = outside != definitions_.end() ? outside->second : header;
        const std::string hidden = is_private ? "h" : "";
        if (name == owner) {
            return entries_for("c" + hidden, "", making, header, defined);
        }
        return syntax::has_modifier(member, "static")
                   ? entries_for("ms" + hidden, name, "GraderSelf::" + name + "({})", header,
                                 defined)
                   : entries_for("m" + hidden, name, self + name + "({})", header, defined);
    }

    std::string field_entries(const Node& declaration, const std::string& owner) const {
        constexpr std::string_view opening =
            "[](void* grader_self, grader_call::Words& grader_in) -> std::string";
        const bool is_static = syntax::has_modifier(declaration, "static");
        std::string entries;
        for (const Node& part : declaration.children()) {
            const Node name = syntax::declared_name(part);
            if (!name.is("field_identifier") || contains(declaration.text(), " : ")) {
                continue;
            }
            const std::string field =
                (is_static ? "GraderSelf::" : self) + std::string(name.text());
            if (!is_static || contains(declaration.text(), "inline") ||
                definitions_.contains(fmt::format("{}::{}", owner, name.text()))) {
                entries += fmt::format(
                    "{{\"f{0}\", \"{1}\", \"\", 0, {2} {{ return grader_objects::out({3}); }}, {2} "
                    "{{ "
                    "return grader_objects::assign({3}, grader_in, grader_objects::Rank<1>()); "
                    "}}}},\n",
                    is_static ? "s" : "", name.text(), opening, field);
            } else if (contains(declaration.text(), "=")) {
                // A constant may have no address.
                entries += fmt::format(
                    "{{\"fs\", \"{}\", \"\", 0, {} {{ auto copy = {}; return "
                    "grader_objects::out(copy); }}}},\n",
                    name.text(), opening, field);
            }
        }
        return entries;
    }

    static inline const std::string making =
        "grader_objects::make<GraderSelf>(grader_objects::Rank<1>(), {})";
    static inline const std::string self = "static_cast<GraderSelf*>(grader_self)->";

    bool functions_;
    std::map<std::string, syntax::Tree> trees_;
    std::map<std::string, Node> definitions_;
    int count_ = 0;
};

bool sees(const Sources& sources, const std::string& path, const std::string& header,
          int depth = 0) {
    constexpr int deepest = 5;
    return path == header ||
           (depth < deepest &&
            std::ranges::any_of(
                includes_of(file_at(sources.files, path)->content), [&](const std::string& name) {
                    return std::ranges::any_of(sources.files, [&](const File& file) {
                        return lower(file_name_of(file.path)) == lower(file_name_of(name)) &&
                               sees(sources, file.path, header, depth + 1);
                    });
                }));
}

}  // namespace

Sources with_class_tables(Sources sources, const Subjects& subjects) {
    Tables tables(sources, subjects);
    std::map<std::string, std::string> added{{sources.main_file, ""}};
    for (const std::string& path : subjects.files) {
        // The main file is first, so that few files take the time to compile the harness.
        const auto unit = std::ranges::find_if(subjects.files, [&](const std::string& other) {
            return is_written_in(*file_at(sources.files, other), cpp()) &&
                   sees(sources, other, path);
        });
        const std::string code = tables.of(path);
        if (unit != subjects.files.end()) {
            added[*unit] += code;
        } else if (!code.empty()) {
            added[sources.main_file] += "#include \"" + file_name_of(path) + "\"\n" + code;
        }
    }
    added[sources.main_file] +=
        "extern \"C\" int __wrap_main() { return grader_objects::serve(); }\n";
    for (File& file : sources.files) {
        if (!added[file.path].empty()) {
            file.content += "\n\n#include <grader_objects.h>\n" + added[file.path];
        }
    }
    sources.helpers.push_back(language_asset("c/assets/grader_call.h"));
    sources.helpers.push_back(language_asset("c/assets/grader_objects.h"));
    return sources;
}

}  // namespace grader::languages
