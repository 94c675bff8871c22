#include "grader/languages/call/harness.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/javascript/javascript.hpp"

namespace grader::languages {
namespace {

using syntax::Node;
using syntax::Role;

bool runs_own_code(const syntax::Outline& outline, const Node& declaration) {
    return std::ranges::any_of(outline.calls(), [&](const syntax::Call& call) {
        return call.inside == nullptr && !call.targets.empty() && declaration.contains(call.node);
    });
}

/// Makes a statement of the top level cost only itself if it crashes or asks for input. A wary run
/// leaves it out, unless it only declares. `var` outlives the braces, and can be set.
void isolate(const syntax::Outline& outline, const Node& statement,
             std::vector<syntax::Edit>& edits) {
    const bool is_harmless = statement.is(Role::declaration) && !runs_own_code(outline, statement);
    edits.push_back(
        inserting(statement.begin(), is_harmless ? ";try { " : ";if (!graderCall.wary) try { "));
    if (statement.is("lexical_declaration")) {
        edits.push_back(replacing(statement.field("kind"), "var"));
    }
    edits.push_back(inserting(statement.end(), " } catch (error) { graderCall.failed(error); }"));
}

/// A function that lies inside other code, as an expression on the lines that it has there.
std::string nested_text(const syntax::Subprogram& subprogram, const std::string& file) {
    if (!subprogram.node.enclosing({Role::block}) || subprogram.node.is("method_definition")) {
        return "";
    }
    return std::string(static_cast<std::size_t>(subprogram.node.line() - 1), '\n') + "(" +
           std::string(subprogram.node.text()) + ")\n//# sourceURL=" + sandbox::work_folder + "/" +
           file;
}

/// Whether a statement of the top level helps to define something, and is no part of a
/// demonstration: `let count = 0`, `Dog.prototype.bark = ...`, `module.exports = ...`.
bool only_defines(const syntax::Outline& outline, const Node& statement, const Strings& classes) {
    const auto is_demonstration = [&](const syntax::Call& call) {
        return statement.contains(call.node) &&
               !call.node.enclosing({Role::subprogram, Role::lambda}) &&
               (is_among(call.name, classes) || !call.targets.empty());
    };
    const bool sets = statement.is(Role::declaration) || statement.child(0).is(Role::assignment) ||
                      statement.text().starts_with("Object.");
    if (statement.text().substr(0, statement.text().find('=')).find(".prototype") !=
        std::string_view::npos) {
        return true;
    }
    return sets && !outline.does(syntax::Effect::reads_input, statement) &&
           std::ranges::none_of(outline.calls(), is_demonstration);
}

/// A file that runs no demonstration, has no members out of reach, and offers what it defines.
std::string offering_definitions(const std::string& code, const Strings& classes) {
    const syntax::Outline outline(syntax::Tree(javascript_syntax(), code));
    const Node root = outline.tree().root();
    std::vector<syntax::Edit> edits;
    for (const Node& statement : root.children()) {
        if (statement.is("hash_bang_line") || statement.child(0).is("string") ||
            statement.is({Role::subprogram, Role::class_definition, Role::import, Role::wrapper,
                          Role::filler})) {
            continue;
        }
        edits.push_back(inserting(statement.begin(), only_defines(outline, statement, classes)
                                                         ? ";try { "
                                                         : ";if (false) try { "));
        if (statement.is("lexical_declaration")) {
            edits.push_back(replacing(statement.field("kind"), "var"));
        }
        edits.push_back(
            inserting(statement.end(), " } catch (error) { graderObjects.failed(error); }"));
    }
    for (const Node& name : root.find({"private_property_identifier"})) {
        edits.push_back({name.begin(), name.begin() + 1, "__"});
    }
    Strings names = classes;
    for (const syntax::Subprogram& one : outline.subprograms()) {
        if ((one.owner.empty() || one.owner == one.name) && one.parent == nullptr) {
            names.push_back(one.name);
        }
    }
    return syntax::apply_edits(code, std::move(edits)) + "\n;graderObjects.offer(" +
           nlohmann::json(names).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) +
           ", (graderCode) => eval(graderCode));\n";
}

class JavaScriptHarness : public Harness {
public:
    JavaScriptHarness() : Harness({.none = "undefined"}) {}

    Harnessed calling(Sources sources, const Callee& callee) const override {
        std::string& code = std::ranges::find(sources.files, callee.file, &File::path)->content;
        const syntax::Outline outline(syntax::Tree(javascript_syntax(), code));
        const nlohmann::json nested = valid_utf8(nested_text(callee.subprogram, callee.file));
        std::string opening =
            ";graderCall.scope = (graderCode) => eval(graderCode); graderCall.nested = " +
            nested.dump() + ";";
        std::vector<syntax::Edit> edits;
        for (const Node& statement : outline.tree().root().children()) {
            // A directive, such as "use strict", must stay first.
            if (statement.is("hash_bang_line") || statement.child(0).is("string")) {
                continue;
            }
            edits.push_back(inserting(statement.begin(), std::exchange(opening, "")));
            if (!statement.is({Role::subprogram, Role::class_definition, Role::import,
                               Role::wrapper, Role::filler})) {
                isolate(outline, statement, edits);
            }
        }
        code = syntax::apply_edits(code, std::move(edits));
        sources.main_file = callee.file;
        sources.helpers.push_back(javascript_wrapper("grader_call.cjs"));
        return {std::move(sources), {}, callee.names()};
    }

    Harnessed holding(Sources sources, const Subjects& subjects) const override {
        for (File& file : sources.files) {
            if (is_among(file.path, subjects.files)) {
                file.content = offering_definitions(file.content, subjects.classes);
            }
        }
        sources.helpers.push_back(javascript_wrapper("grader_objects.cjs"));
        return {std::move(sources), {}, subjects.files};
    }

    const ObjectTraits* object_traits() const override {
        static const ObjectTraits traits{
            .naming = "const {0} = {1}",
            .signs = {{"str", {"toString"}}, {"==", {"equals", "isEqual", "equalTo", "isEqualTo"}}},
            .accidents = {"ReferenceError", "TypeError"},
            .errors = {{"value", {"Error"}},
                       {"state", {"Error"}},
                       {"index", {"Error"}},
                       {"key", {"Error"}},
                       {"type", {"Error"}},
                       {"zero", {"Error"}}}};
        return &traits;
    }
};

}  // namespace

const Harness& javascript_harness() {
    static const JavaScriptHarness harness;
    return harness;
}

}  // namespace grader::languages
