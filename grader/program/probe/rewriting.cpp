#include "grader/program/probe/rewriting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/languages/common/paths.hpp"
#include "grader/program/probe/visibility.hpp"

namespace grader::probe {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;
using syntax::Subprogram;

/// Whether it is the whole body of an `if`, an `else`, a loop or a `case ->`, with no braces.
bool is_bare_body(const Node& statement) {
    const Node parent = statement.parent();
    const bool is_body = parent.part(Part::body) == statement;
    if (parent.is(Role::case_clause)) {
        // The cases of a switch that gives a value are expressions.
        return is_body && parent.enclosing({Role::switch_statement})
                              .parent()
                              .is({Role::block, Role::case_clause});
    }
    return is_body || parent.is(Role::else_clause) || parent.part(Part::alternative) == statement;
}

class Rewriter {
public:
    Rewriter(const Dialect& dialect, const syntax::Outline& outline, const Plan& plan)
        : dialect_(dialect), outline_(outline), plan_(plan) {}

    Strings callable;

    std::string rewritten() {
        edits_.push_back({0, 0, dialect_.first_line});
        for (const Subprogram& subprogram : outline_.subprograms()) {
            rewrite_entry(subprogram);
        }
        for (const Node& statement :
             outline_.tree().root().find({Role::expression_statement, Role::declaration})) {
            rewrite_statement(statement);
        }
        return syntax::apply_edits(outline_.tree().text(), std::move(edits_));
    }

private:
    std::string look(const std::string& way = "") const {
        Strings reads;
        std::string writes;
        std::string filled;
        for (Slot slot : plan_.slots) {
            slot.variable.insert(0, way);
            const bool entry = slot.kind == Slot::Kind::entry;
            const bool by_methods = entry && dialect_.maps_use_methods;
            const std::string read = by_methods
                                         ? fmt::format("{}.get(\"{}\")", slot.variable, slot.key)
                                         : slot.spelled();
            const std::string value =
                fmt::format("{}Value({}, {})", dialect_.prefix, reads.size(), read);
            writes += by_methods
                          ? fmt::format("{}.put(\"{}\", {}); ", slot.variable, slot.key, value)
                          : fmt::format("{} = {}; ", read, value);
            reads.push_back(read);
            if (entry) {
                filled +=
                    fmt::format("{}.{}(\"{}\") && ", slot.variable, dialect_.key_test, slot.key);
            }
        }
        return fmt::format(" if ({}{}Look({})) {{ {}}}", filled, dialect_.prefix, join(reads, ", "),
                           writes);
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
            const bool known = !dialect_.calls_only_upwards ||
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
        if (!subprogram.body.is(Role::block) || subprogram.is_constructor || subprogram.is_lambda) {
            return;
        }
        const std::size_t at = subprogram.body.begin() + 1;
        std::string text;
        if (visibility_.sees_slots(&subprogram, at) &&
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
        for (const Node& statement : subprogram.body.find({Role::return_statement})) {
            // A bare null has no type to hand on, and reads as no result anyway.
            if (outline_.enclosing(statement) == &subprogram && statement.child(0) &&
                !statement.child(0).is(Role::null)) {
                results.push_back(statement.child(0));
            }
        }
        if (!subprogram.body.is(Role::block) && !subprogram.is_lambda && subprogram.body) {
            results.push_back(subprogram.body.child(0));
        }
        for (const Node& result : subprogram.is_void ? std::vector<Node>{} : results) {
            edits_.push_back({result.begin(), result.begin(),
                              fmt::format(" {}Gives(\"{}\", (", dialect_.prefix, subprogram.name)});
            edits_.push_back({result.end(), result.end(), "))"});
        }
    }

    bool may_matter(const Node& statement) const {
        return outline_.does(syntax::Effect::reads_input, statement) ||
               std::ranges::any_of(syntax::identifiers(statement), [&](const Node& name) {
                   return std::ranges::count(plan_.slots, name.text(), &Slot::variable) > 0 ||
                          std::ranges::count(outline_.subprograms(), name.text(),
                                             &Subprogram::name) > 0;
               });
    }

    void rewrite_statement(const Node& statement) {
        const Subprogram* inside = outline_.enclosing(statement);
        const Node above = statement.parent();
        const bool bare = is_bare_body(statement);
        const bool listed = above.part(Part::body) != statement &&
                            (above.is({Role::block, Role::case_clause}) ||
                             (above.is(Role::wrapper) && dialect_.globals_are_locals));
        const auto way = visibility_.way_to_slots(inside, statement.end());
        if ((!bare && !listed) || statement.enclosing({Role::lambda}) || !way ||
            visibility_.only_reads_copies(inside) || (way->empty() && !may_matter(statement))) {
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

    const Dialect& dialect_;
    const syntax::Outline& outline_;
    const Plan& plan_;
    Visibility visibility_{dialect_, outline_, plan_.slots};
    std::vector<syntax::Edit> edits_;
    bool calls_placed_ = false;
};

}  // namespace

Instrumented RewritingProbe::instrument(const languages::Sources& sources,
                                        const syntax::Outline& outline, const Plan& plan) const {
    Instrumented result{sources};
    Rewriter rewriter(dialect_, outline, plan);
    std::ranges::find(result.sources.files, sources.main_file, &File::path)->content =
        rewriter.rewritten();
    result.callable = rewriter.callable;
    std::ranges::transform(dialect_.helpers, std::back_inserter(result.sources.helpers),
                           languages::language_asset);
    return result;
}

}  // namespace grader::probe
