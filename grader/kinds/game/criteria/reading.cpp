#include "grader/kinds/game/criteria/reading.hpp"

#include <algorithm>

namespace grader::check::game {
namespace {

using syntax::Effect;
using syntax::Node;

bool is_assignment(const Node& node) {
    return node.is({"assignment", "augmented_assignment", "assignment_expression",
                    "update_expression", "postfix_unary_expression"});
}

bool is_plain_value(const Node& node) {
    return syntax::is_integer(node) || syntax::is_string(node) || lower(node.text()) == "true" ||
           lower(node.text()) == "false";
}

std::vector<Node> input_loops(const syntax::Outline& outline) {
    std::vector<Node> found = syntax::loops(outline.tree().root());
    std::erase_if(found,
                  [&](const Node& loop) { return !outline.does(Effect::reads_input, loop); });
    return found;
}

bool sets(const Study& study, const probe::Slot& slot, bool to_start) {
    const syntax::Outline& outline = *study.anatomy().outline;
    const auto first =
        std::ranges::find(outline.variables(), slot.variable, &syntax::Variable::name);
    const std::string_view start = first == outline.variables().end() ? "" : first->value.text();
    return std::ranges::any_of(outline.tree().root().descendants(), [&](const Node& node) {
        const Node target = node.field("left") ? node.field("left") : node;
        if (!is_assignment(node) || node.line() == slot.line ||
            std::ranges::count(syntax::identifiers(target), slot.variable, &Node::text) == 0) {
            return false;
        }
        const Node value = unbracketed(assigned_value(node));
        const bool chosen = static_cast<bool>(node.enclosing(
            {"if_statement", "switch_statement", "switch_expression", "match_statement"}));
        return !is_plain_value(value) || slot.kind != probe::Slot::Kind::plain ||
               (chosen && (value.text() == (start.empty() ? "0" : start)) == to_start);
    });
}

}  // namespace

bool has_logic(const Anatomy& anatomy) {
    if (!anatomy.outline) {
        return true;
    }
    const syntax::Outline& outline = *anatomy.outline;
    const Node root = outline.tree().root();
    const bool selects =
        root.has_error() ||
        !root.find({"if_statement", "switch_statement", "switch_expression", "match_statement",
                    "conditional_expression", "ternary_expression", "if_clause"})
             .empty();
    const bool keeps =
        std::ranges::any_of(outline.variables(), [&](const syntax::Variable& variable) {
            return !outline.does(Effect::reads_input, variable.declaration) &&
                   !contains(variable.type, "Scanner");
        });
    return selects && keeps;
}

bool is_garbled(const Anatomy& anatomy) {
    return anatomy.outline && anatomy.outline->tree().root().has_error();
}

std::vector<syntax::StringLiteral> strings_for(const Study& study, const Fact& fact) {
    if (!study.anatomy().outline) {
        return {};
    }
    auto strings = syntax::string_literals(study.anatomy().outline->tree().root());
    std::erase_if(strings, [&](const syntax::StringLiteral& string) {
        return fact.kind == Fact::Kind::message
                   ? study.facts().says(fact, string.text) == text::Likeness::no
                   : contains(string.text, "?") || text::words_of(string.text).size() > 8 ||
                         !study.facts().labels(fact, text::words_of(string.text));
    });
    return strings;
}

bool may_show(const Study& study, const Fact& fact) {
    const auto does_it = [&](const Job& job) {
        return std::ranges::count(job.facts, &fact) > 0 &&
               study.anatomy().subprogram_for(job) != nullptr;
    };
    return !study.anatomy().outline || std::ranges::any_of(study.rules().jobs, does_it) ||
           (has_logic(study.anatomy()) && !strings_for(study, fact).empty());
}

bool may_do(const Study& study, const Job& job) {
    return std::ranges::any_of(job.facts, [&](const Fact* fact) { return may_show(study, *fact); });
}

bool may_make(const Study& study, const Move& move) {
    const Anatomy& anatomy = study.anatomy();
    if (anatomy.slots.all.empty() || !anatomy.slots.in_order || is_garbled(anatomy)) {
        const auto names_choice = [&](const syntax::StringLiteral& string) {
            return study.facts().vocabulary.like(lower(string.text), lower(move.choice)) ==
                   text::Likeness::yes;
        };
        return !anatomy.outline ||
               (has_logic(anatomy) &&
                (!anatomy.slots.in_order ||
                 std::ranges::any_of(syntax::string_literals(anatomy.outline->tree().root()),
                                     names_choice)));
    }
    bool any = false;
    for (std::size_t variable = 0; variable < move.to.size(); ++variable) {
        const bool written = sets(study, anatomy.slots.all[variable],
                                  move.to[variable] == study.table().start[variable]);
        if (move.to[variable] != move.from[variable] && !written) {
            return false;
        }
        any = any || written;
    }
    return any || (move.to == move.from && has_logic(anatomy));
}

bool has_idle_statement(const Study& study, const Move& move) {
    if (!study.codec()) {
        return false;
    }
    std::set<std::string_view> named;
    for (const Node& statement :
         study.anatomy().outline->tree().root().find({"expression_statement"})) {
        if (statement.child(0).is({"boolean_operator", "comparison_operator", "binary_operator",
                                   "binary_expression", "identifier"}) &&
            statement.find({"call", "call_expression", "string_literal"}).empty() &&
            !contains(statement.text(), "<<") && !contains(statement.text(), ">>")) {
            std::ranges::transform(syntax::identifiers(statement),
                                   std::inserter(named, named.end()), &Node::text);
        }
    }
    for (std::size_t variable = 0; variable < move.to.size(); ++variable) {
        const bool returns = move.to[variable] == study.table().start[variable];
        if (move.to[variable] != move.from[variable] &&
            (returns ||
             !named.contains(
                 study.anatomy().slots.all[study.codec()->slot_of(variable)].variable))) {
            return false;
        }
    }
    return true;
}

bool stores_input(const Anatomy& anatomy) {
    return !anatomy.outline ||
           std::ranges::any_of(
               anatomy.outline->places(Effect::reads_input), [&](const Node& place) {
                   return anatomy.outline->tree().grammar() == syntax::Grammar::cpp ||
                          !place.parent().is("expression_statement");
               });
}

bool may_repeat(const Anatomy& anatomy) {
    if (!anatomy.outline) {
        return true;
    }
    const syntax::Outline& outline = *anatomy.outline;
    return !input_loops(outline).empty() ||
           std::ranges::any_of(outline.subprograms(), [&](const syntax::Subprogram& one) {
               return outline.is_recursive(one) && outline.does(Effect::reads_input, one);
           });
}

bool signals_beside_message(const Study& study, const Job& job, const std::string& own_line) {
    if (!study.anatomy().outline) {
        return false;
    }
    const auto signals = [&](const Node& statement) {
        const Node inner = statement.child(0);
        return statement.is({"break_statement", "return_statement", "raise_statement"}) ||
               study.anatomy().outline->does(Effect::exits, statement) ||
               (is_assignment(inner) && is_plain_value(unbracketed(assigned_value(inner))));
    };
    auto strings = syntax::string_literals(study.anatomy().outline->tree().root());
    std::erase_if(strings, [&](const auto& string) {
        return own_line.empty() || trim(string.text) != own_line;
    });
    for (const Fact* fact : job.facts) {
        std::ranges::move(strings_for(study, *fact), std::back_inserter(strings));
    }
    return std::ranges::any_of(strings, [&](const syntax::StringLiteral& string) {
        const Node block = string.node.enclosing({"block", "compound_statement"});
        return block.parent().is({"if_statement", "elif_clause", "else_clause"}) &&
               std::ranges::any_of(block.children(), signals);
    });
}

bool result_is_used(const Anatomy& anatomy, const syntax::Subprogram& subprogram) {
    return std::ranges::any_of(anatomy.outline->calls(), [&](const syntax::Call& call) {
        return call.name == subprogram.name && !call.node.parent().is("expression_statement");
    });
}

bool only_called_after_loop(const Anatomy& anatomy, const syntax::Subprogram& subprogram) {
    const syntax::Outline& outline = *anatomy.outline;
    const std::vector<Node> loops = input_loops(outline);
    return !loops.empty() && std::ranges::none_of(outline.calls(), [&](const syntax::Call& call) {
        const auto targets = outline.targets(call);
        const bool leads_there =
            std::ranges::any_of(targets, [&](const syntax::Subprogram* target) {
                return target == &subprogram || outline.reaches(target, subprogram);
            });
        return leads_there && std::ranges::any_of(loops, [&](const Node& loop) {
                   return loop.contains(call.node);
               });
    });
}

}  // namespace grader::check::game
