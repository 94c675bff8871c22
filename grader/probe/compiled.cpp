#include <fmt/format.h>

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/probe/dialects.hpp"

namespace grader::probe {
namespace {

using source::Node;
using source::Subprogram;
using source::Variable;

struct Dialect {
    std::string helper;  ///< Its file among the assets.
    std::string prefix;  ///< Of the helper's functions.
    std::string first_line;
};

Dialect dialect_of(const std::string& language) {
    if (language == "java") {
        return {"GraderProbe.java", "grader.GraderProbe."};
    }
    if (language == "csharp") {
        return {"GraderProbe.cs", "global::GraderProbe."};
    }
    return {"grader_probe.h", "grader_", "#include \"grader_probe.h\"\n#line 1\n"};
}

bool holds_statements(const Node& node) {
    return node.is({"compound_statement", "block", "case_statement", "switch_section",
                    "switch_block_statement_group", "global_statement", "constructor_body"});
}

/// Whether it is the whole body of an `if`, an `else`, a loop or a `case ->`, with no braces.
bool is_bare_body(const Node& statement) {
    const Node parent = statement.parent();
    if (parent.is("switch_rule")) {
        return holds_statements(parent.enclosing({"switch_expression"}).parent());
    }
    return parent.is("else_clause") || parent.field("body") == statement ||
           parent.field("consequence") == statement || parent.field("alternative") == statement;
}

/// Puts a look at the slots after every statement that could change them.
class Rewriter {
public:
    Rewriter(const std::string& language, const source::Outline& outline, const Plan& plan)
        : language_(language), dialect_(dialect_of(language)), outline_(outline), plan_(plan) {}

    Strings callable;

    std::string rewritten() {
        edits_.push_back({0, 0, dialect_.first_line});
        for (const Subprogram& subprogram : outline_.subprograms()) {
            rewrite_entry(subprogram);
        }
        for (const Node& statement : outline_.tree().root().find(
                 {"expression_statement", "declaration", "local_variable_declaration",
                  "local_declaration_statement"})) {
            rewrite_statement(statement);
        }
        return source::apply_edits(outline_.tree().text(), std::move(edits_));
    }

private:
    static bool has_parameter(const Subprogram* inside, const std::string& name) {
        return inside != nullptr &&
               std::ranges::count(inside->parameters, name, &source::Parameter::name) > 0;
    }

    /// Java and C# refuse to read a local variable before it is given a value.
    bool has_value(const Variable& variable, std::size_t at) const {
        if (variable.value || dialect_.prefix == "grader_") {
            return true;
        }
        const Node block = variable.declaration.enclosing({"block", "compilation_unit"});
        return std::ranges::any_of(block.children(), [&](const Node& statement) {
            return statement.end() <= at &&
                   statement.is({"expression_statement", "global_statement"}) &&
                   std::ranges::count(assigned_in(statement), variable.name) > 0;
        });
    }

    bool in_scope(const Variable& variable, const Subprogram* inside, std::size_t at) const {
        const bool declared = variable.declaration.end() <= at;
        if (variable.scope == Variable::Scope::field) {
            return inside != nullptr && inside->owner == variable.owner &&
                   (variable.is_static || !inside->is_static);
        }
        if (variable.scope == Variable::Scope::global) {
            return language_ == "csharp" && inside == nullptr
                       ? declared && has_value(variable, at)
                       : declared &&
                             (inside == nullptr || !inside->is_static || language_ != "csharp");
        }
        const Node block = variable.declaration.enclosing({"compound_statement", "block"});
        return declared && at < block.end() && has_value(variable, at);
    }

    bool sees_slots(const Subprogram* inside, std::size_t at) const {
        return !plan_.slots.empty() && std::ranges::all_of(plan_.slots, [&](const Slot& slot) {
            return has_parameter(inside, slot.variable) ||
                   std::ranges::any_of(outline_.variables(), [&](const Variable& variable) {
                       return variable.name == slot.variable && in_scope(variable, inside, at);
                   });
        });
    }

    /// What to write before a slot's name to reach it from here: nothing, or "game." if it is a
    /// field of an object. No value if it cannot be reached.
    std::optional<std::string> way_to_slots(const Subprogram* inside, std::size_t at) const {
        if (sees_slots(inside, at)) {
            return "";
        }
        const Node body = inside != nullptr ? inside->body : outline_.tree().root();
        for (const Node& access :
             body.find({"field_access", "member_access_expression", "field_expression"})) {
            const Node object = access.child(0);
            const Node field = access.child(1);
            const std::string name(object.text());
            const auto is_the_object = [&](const Variable& one) {
                return one.name == name && in_scope(one, inside, at);
            };
            const auto is_changeable = [&](const source::Parameter& one) {
                return one.name == name && !contains(one.node.text(), "const");
            };
            if (object.is("identifier") &&
                std::ranges::count(plan_.slots, field.text(), &Slot::variable) > 0 &&
                (std::ranges::any_of(outline_.variables(), is_the_object) ||
                 (inside != nullptr && std::ranges::any_of(inside->parameters, is_changeable)))) {
                return std::string(access.text().substr(0, field.begin() - access.begin()));
            }
        }
        return std::nullopt;
    }

    /// A subprogram that is only handed copies to look at says nothing about the real ones.
    bool only_reads_copies(const Subprogram* inside) const {
        if (inside == nullptr || !has_parameter(inside, plan_.slots.front().variable) ||
            plan_.slots.front().kind != Slot::Kind::plain) {
            return false;
        }
        const Strings assigned = assigned_in(inside->body);
        return std::ranges::none_of(plan_.slots, [&](const Slot& slot) {
            return std::ranges::count(assigned, slot.variable) > 0;
        });
    }

    std::string look(const std::string& way = "") const {
        Strings reads;
        std::string writes;
        std::string filled;
        for (Slot slot : plan_.slots) {
            slot.variable.insert(0, way);
            const bool entry = slot.kind == Slot::Kind::entry;
            const bool java_entry = entry && language_ == "java";
            const std::string read = java_entry
                                         ? fmt::format("{}.get(\"{}\")", slot.variable, slot.key)
                                         : slot.spelled();
            const std::string value =
                fmt::format("{}Value({}, {})", dialect_.prefix, reads.size(), read);
            writes += java_entry
                          ? fmt::format("{}.put(\"{}\", {}); ", slot.variable, slot.key, value)
                          : fmt::format("{} = {}; ", read, value);
            reads.push_back(read);
            if (entry) {
                filled += fmt::format("{}.{}(\"{}\") && ", slot.variable, key_test(), slot.key);
            }
        }
        return fmt::format(" if ({}{}Look({})) {{ {}}}", filled, dialect_.prefix, join(reads, ", "),
                           writes);
    }

    const char* key_test() const {
        if (language_ == "java") {
            return "containsKey";
        }
        return language_ == "csharp" ? "ContainsKey" : "count";
    }

    /// The first place in the main program that sees the slots is where calls are made from.
    std::string calls_from(const Subprogram* inside, std::size_t at) {
        if (!plan_.with_calls || calls_placed_ || (inside != nullptr && !inside->is_entry)) {
            return "";
        }
        calls_placed_ = true;
        std::string calls;
        for (const Subprogram* subprogram : plan_.subprograms) {
            const auto text = call_text(*subprogram, outline_, plan_);
            const bool known = dialect_.prefix != "grader_" ||
                               outline_.tree().text().find(subprogram->name + "(") < at;
            const bool same_owner = inside == nullptr || inside->owner == subprogram->owner;
            if (text && known && same_owner &&
                (subprogram->is_static || subprogram->owner.empty())) {
                callable.push_back(subprogram->name);
                calls += fmt::format(" if ({}Wants(\"{}\")) {{ {}; }}", dialect_.prefix,
                                     subprogram->name, *text);
            }
        }
        return fmt::format(" while ({}Asked()) {{{}{} }}", dialect_.prefix, look(), calls);
    }

    void rewrite_entry(const Subprogram& subprogram) {
        const bool watched = std::ranges::count(plan_.subprograms, &subprogram) > 0;
        if (watched) {
            rewrite_returns(subprogram);
        }
        if (!subprogram.body.is({"compound_statement", "block"}) || subprogram.is_constructor ||
            subprogram.is_lambda) {
            return;
        }
        const std::size_t at = subprogram.body.begin() + 1;
        std::string text;
        if (sees_slots(&subprogram, at) &&
            !has_parameter(&subprogram, plan_.slots.front().variable)) {
            text = look() + calls_from(&subprogram, at);
        }
        if (watched) {
            text += fmt::format(" {}Entered(\"{}\");", dialect_.prefix, subprogram.name);
        }
        edits_.push_back({at, at, text});
    }

    void rewrite_returns(const Subprogram& subprogram) {
        std::vector<Node> results;
        for (const Node& statement : subprogram.body.find({"return_statement"})) {
            if (outline_.enclosing(statement) == &subprogram && statement.child(0)) {
                results.push_back(statement.child(0));
            }
        }
        if (subprogram.body.is("arrow_expression_clause")) {
            results.push_back(subprogram.body.child(0));
        }
        for (const Node& result :
             subprogram.return_type == "void" ? std::vector<Node>{} : results) {
            edits_.push_back({result.begin(), result.begin(),
                              fmt::format(" {}Gives(\"{}\", (", dialect_.prefix, subprogram.name)});
            edits_.push_back({result.end(), result.end(), "))"});
        }
    }

    bool may_matter(const Node& statement) const {
        return outline_.does(source::Effect::reads_input, statement) ||
               std::ranges::any_of(source::identifiers(statement), [&](const Node& name) {
                   return std::ranges::count(plan_.slots, name.text(), &Slot::variable) > 0 ||
                          std::ranges::count(outline_.subprograms(), name.text(),
                                             &Subprogram::name) > 0;
               });
    }

    void rewrite_statement(const Node& statement) {
        const Subprogram* inside = outline_.enclosing(statement);
        const bool bare = is_bare_body(statement);
        const auto way = way_to_slots(inside, statement.end());
        if ((!bare && !holds_statements(statement.parent())) ||
            statement.enclosing({"lambda_expression"}) || !way || only_reads_copies(inside) ||
            (way->empty() && !may_matter(statement))) {
            return;
        }
        const std::size_t end = statement.end();
        if (bare) {
            edits_.push_back({statement.begin(), statement.begin(), "{ "});
            edits_.push_back({end, end, look(*way) + " }"});
        } else {
            edits_.push_back(
                {end, end, look(*way) + (way->empty() ? calls_from(inside, end) : "")});
        }
    }

    const std::string& language_;
    Dialect dialect_;
    const source::Outline& outline_;
    const Plan& plan_;
    std::vector<source::Edit> edits_;
    bool calls_placed_ = false;
};

}  // namespace

Instrumented instrument_compiled(const language::Sources& sources, const std::string& language,
                                 const source::Outline& outline, const Plan& plan) {
    Instrumented result{sources};
    Rewriter rewriter(language, outline, plan);
    std::ranges::find(result.sources.files, sources.main_file, &File::path)->content =
        rewriter.rewritten();
    result.callable = rewriter.callable;
    const std::string helper = dialect_of(language).helper;
    result.sources.helpers.push_back({helper, std::string(asset("probe/assets/" + helper))});
    return result;
}

}  // namespace grader::probe
