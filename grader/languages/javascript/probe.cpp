#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/javascript/javascript.hpp"
#include "grader/program/probe/instrument.hpp"

namespace grader::languages {
namespace {

using probe::Slot;
using syntax::Node;
using syntax::Role;
using syntax::Subprogram;

/// Adds a look at the slots after every statement that could change them. Each look hands the
/// helper an `eval`, so the engine itself settles what can be seen from there.
class LookWriter {
public:
    LookWriter(const syntax::Outline& outline, const probe::Plan& plan)
        : outline_(outline), plan_(plan) {}

    /// Edits at one place keep their order, so what must come last there is added last.
    std::string rewritten() {
        const Node root = outline_.tree().root();
        for (const Node& function : root.find({Role::subprogram, Role::lambda})) {
            if (const Node body = function.field("body"); body.is(Role::block)) {
                add(body.begin() + 1, look_from(body));
            }
        }
        std::vector<const Subprogram*> watched;  // The plan's may lie in other files.
        for (const Subprogram& one : outline_.subprograms()) {
            if (std::ranges::count(plan_.subprograms, &one) > 0) {
                watch(*watched.emplace_back(&one));
            }
        }
        for (const Node& statement : root.find({Role::expression_statement, Role::declaration})) {
            if (may_matter(statement)) {
                look_after(statement);
            }
        }
        for (const Subprogram* one : watched) {
            if (one->body.is(Role::block)) {
                add(one->body.end() - 1, ";" + gives(*one) + "undefined));");
            }
        }
        return syntax::apply_edits(outline_.tree().text(), std::move(edits_));
    }

private:
    void add(std::size_t place, std::string text) {
        edits_.push_back(inserting(place, std::move(text)));
    }

    static std::string gives(const Subprogram& subprogram) {
        return " graderProbe.gives(\"" + subprogram.name + "\", (";
    }

    bool is_slot(std::string_view name) const {
        return std::ranges::any_of(plan_.slots,
                                   [&](const Slot& slot) { return slot.variable == name; });
    }

    /// A subprogram that is only handed copies to look at says nothing about the real ones.
    bool only_reads_copies(const Subprogram& subprogram) const {
        const auto names_slot = [&](const std::string& name) { return is_slot(name); };
        return plan_.slots.front().kind == Slot::Kind::plain &&
               std::ranges::any_of(subprogram.parameters, names_slot, &syntax::Parameter::name) &&
               std::ranges::none_of(syntax::assigned_in(subprogram.body), names_slot);
    }

    std::string look_from(const Node& place) const {
        const Subprogram* inside = outline_.enclosing(place);
        return plan_.slots.empty() || (inside != nullptr && only_reads_copies(*inside))
                   ? ""
                   : ";graderProbe.look((graderCode) => eval(graderCode));";
    }

    bool may_matter(const Node& statement) const {
        return (!plan_.slots.empty() && plan_.slots.front().kind == Slot::Kind::member) ||
               std::ranges::any_of(
                   syntax::identifiers(statement),
                   [&](const Node& name) {
                       return is_slot(name.text()) ||
                              std::ranges::any_of(
                                  outline_.subprograms(),
                                  [&](const Subprogram& one) { return one.name == name.text(); });
                   }) ||
               statement.child(0).field("left").is({Role::member, Role::subscript});
    }

    void look_after(const Node& statement) {
        const Node above = statement.parent();
        if (above.is({Role::file, Role::block, Role::case_clause, Role::wrapper})) {
            add(statement.end(), look_from(statement));
        } else if (!above.is(Role::counting_loop) || above.field("body") == statement) {
            add(statement.begin(), "{ ");
            add(statement.end(), look_from(statement) + " }");
        }
    }

    void watch(const Subprogram& subprogram) {
        const std::string entered = "graderProbe.entered(\"" + subprogram.name + "\")";
        const Node& body = subprogram.body;
        if (!body.is(Role::block)) {
            add(body.begin(), "(" + entered + "," + gives(subprogram));
            add(body.end(), ")))");
            return;
        }
        add(body.begin() + 1, entered + ";");
        for (const Node& statement : body.find({Role::return_statement})) {
            const Node result = statement.child(0);
            if (statement.enclosing({Role::subprogram, Role::lambda}) != subprogram.node) {
                continue;
            }
            if (result) {
                add(result.begin(), gives(subprogram));
                add(result.end(), "))");
            } else {
                edits_.push_back(
                    replacing(statement, "return" + gives(subprogram) + "undefined));"));
            }
        }
    }

    const syntax::Outline& outline_;
    const probe::Plan& plan_;
    std::vector<syntax::Edit> edits_;
};

class JavaScriptProbe : public probe::Probe {
public:
    probe::Instrumented instrument(const Sources& sources, const syntax::Outline& outline,
                                   const probe::Plan& plan) const override {
        probe::Instrumented result{sources};
        nlohmann::json told{{"slots", nlohmann::json::array()},
                            {"calls", nlohmann::json::object()}};
        told["variables"] = {"this"};
        for (const syntax::Variable& variable : outline.variables()) {
            if (variable.value.is({Role::list, Role::dictionary, Role::creation})) {
                told["variables"].push_back(variable.name);
            }
        }
        for (const Slot& slot : plan.slots) {
            told["slots"].push_back(probe::place_of(slot, "this"));
        }
        for (const Subprogram* subprogram : plan.subprograms) {
            const auto text = probe::call_text(*subprogram, outline, plan);
            if (text && subprogram->owner.empty()) {
                result.callable.push_back(subprogram->name);
                told["calls"][subprogram->name] = *text;
            }
        }
        std::ranges::find(result.sources.files, sources.main_file, &File::path)->content =
            LookWriter(outline, plan).rewritten();
        result.sources.helpers.push_back(javascript_wrapper("grader_probe.cjs"));
        result.sources.helpers.push_back({"grader_plan.json", told.dump()});
        return result;
    }

    bool reads_members() const override { return true; }
};

}  // namespace

const probe::Probe& javascript_probe() {
    static const JavaScriptProbe probe;
    return probe;
}

}  // namespace grader::languages
