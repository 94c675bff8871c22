#include "grader/kinds/game/observe/code.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::game {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Outline;
using syntax::Part;
using syntax::Role;

std::optional<SourceLine> line_of(const SourceFile& file, int number) {
    const Strings lines = lines_of(file.outline.tree().text());
    if (number < 1 || static_cast<std::size_t>(number) > lines.size()) {
        return std::nullopt;
    }
    return SourceLine{file.path, number, shorten(lines[static_cast<std::size_t>(number) - 1], 300)};
}

/// The value at the end of `a = b = 1`, if it is a plain one; null for `a += 1` or `a = 1 - a`.
Node plain_value_of(const Node& assignment) {
    const Node value = syntax::unbracketed(syntax::assigned_value(assignment));
    const bool is_plain = syntax::is_integer(value) || value.is({Role::string, Role::boolean});
    return is_plain && syntax::is_plain_assignment(assignment) ? value : Node{};
}

bool is_beside_signal(const Outline& outline, const Node& string) {
    const Node block = string.enclosing({Role::block});
    return block.parent().is({Role::if_statement, Role::else_clause}) &&
           std::ranges::any_of(block.children(), [&](const Node& statement) {
               return statement.is(
                          {Role::break_statement, Role::return_statement, Role::throw_statement}) ||
                      outline.does(Effect::exits, statement) || plain_value_of(statement.child(0));
           });
}

class CodeReader {
public:
    CodeReader(const Parts& parts, const Rules& rules, const Facts& facts)
        : parts_(parts), rules_(rules), facts_(facts) {}

    void read(Code& code, const Model& model) const {
        code.is_readable = true;
        code.has_logic = in_any_file(selects) && in_any_file(keeps_a_variable);
        code.stores_input = in_any_file(stores_input);
        code.may_repeat = in_any_file(repeats);
        for (const SourceFile& file : *parts_.files) {
            const Node root = file.outline.tree().root();
            code.garbled += root.has_error() ? file.outline.tree().text() : "";
            for (const syntax::StringLiteral& string : syntax::string_literals(root)) {
                code.strings.push_back({string.text, is_beside_signal(file.outline, string.node)});
            }
        }
        code.absent_variables = parts_.slots.absent;
        for (const probe::Slot& slot : parts_.slots.all) {
            code.variables.push_back(
                {slot.spelled(), line_of(*parts_.file, slot.line), start_of(slot)});
        }
        code.is_on_topic = is_on_topic();
        code.lacks_integers =
            (parts_.slots.all.empty() || parts_.has_members()) &&
            !in_any_file([&](auto& outline) { return may_keep_integers(outline, model); });
        read_moves(code, model);
    }

    Code::Subprogram read(const FoundSubprogram& found) const {
        const syntax::Subprogram& subprogram = *found.subprogram;
        Strings results;
        for (const Node& statement : subprogram.body.find({Role::return_statement})) {
            results.push_back(lower(syntax::unbracketed(statement.child(0)).text()));
        }
        const auto uses_result = [&](const syntax::Call& call) {
            return call.name == subprogram.name &&
                   !call.node.parent().is(Role::expression_statement);
        };
        const auto calls_it_in_loop = [&](const Outline& outline) {
            const std::vector<Node> loops = input_loops(outline);
            const auto leads_to_it = [&](const syntax::Subprogram* target) {
                return target == &subprogram || outline.reaches(target, subprogram);
            };
            return std::ranges::any_of(outline.calls(), [&](const syntax::Call& call) {
                return std::ranges::any_of(outline.targets(call), leads_to_it) &&
                       std::ranges::any_of(loops,
                                           [&](auto& loop) { return loop.contains(call.node); });
            });
        };
        return {
            .name = subprogram.name,
            .line = line_of(*found.file, subprogram.name_node.line()),
            .parameters = std::ssize(subprogram.parameters),
            .only_outside_loop = in_any_file([&](const Outline& outline) {
                                     return !input_loops(outline).empty();
                                 }) &&
                                 !in_any_file(calls_it_in_loop),
            .result_is_used = in_any_file([&](const Outline& outline) {
                return std::ranges::any_of(outline.calls(), uses_result);
            }),
            .prints = found.file->outline.does(Effect::prints, subprogram),
            .has_return = !results.empty() || (subprogram.body && !subprogram.body.is(Role::block)),
            .returns_true_and_false = is_among("true", results) && is_among("false", results)};
    }

private:
    template <typename Test>
    bool in_any_file(Test test) const {
        return std::ranges::any_of(*parts_.files, test, &SourceFile::outline);
    }

    static std::vector<Node> input_loops(const Outline& outline) {
        std::vector<Node> found = syntax::loops(outline.tree().root());
        std::erase_if(found, [&](auto& loop) { return !outline.does(Effect::reads_input, loop); });
        return found;
    }

    static bool repeats(const Outline& outline) {
        return !input_loops(outline).empty() ||
               std::ranges::any_of(outline.subprograms(), [&](const syntax::Subprogram& one) {
                   return outline.is_recursive(one) && outline.does(Effect::reads_input, one);
               });
    }

    static bool selects(const Outline& outline) {
        const Node root = outline.tree().root();
        return root.has_error() ||
               !root.find({Role::if_statement, Role::switch_statement, Role::choice}).empty();
    }

    /// Other than the input, and whatever object it is read through.
    static bool keeps_a_variable(const Outline& outline) {
        return std::ranges::any_of(outline.variables(), [&](const syntax::Variable& variable) {
            return !outline.does(Effect::reads_input, variable.declaration) &&
                   std::ranges::none_of(outline.places(Effect::reads_input),
                                        [&](const Node& place) {
                                            return place.text().starts_with(variable.name + ".");
                                        });
        });
    }

    /// A read that stands alone keeps the line only if it is handed a variable to put it in.
    static bool stores_input(const Outline& outline) {
        return std::ranges::any_of(outline.places(Effect::reads_input), [&](const Node& place) {
            return !place.parent().is(Role::expression_statement) || !place.is(Role::call) ||
                   (!outline.tree().table().is_script &&
                    !syntax::identifiers(place.part(Part::arguments)).empty());
        });
    }

    bool is_on_topic() const {
        std::set<std::string> named;
        for (const SourceFile& file : *parts_.files) {
            for (const Node& node :
                 file.outline.tree().root().find({Role::name, Role::string, Role::number})) {
                for (const std::string& word : node.is(Role::name)
                                                   ? syntax::words_of_name(node.text())
                                                   : text::words_of(node.text())) {
                    for (const Strings* names : {&rules_.variables, &rules_.choices}) {
                        for (const std::string& name : *names) {
                            // One synonym alone may be an everyday word.
                            if (word == lower(name) ||
                                (facts_.vocabulary.like(word, lower(name)) == text::Likeness::yes &&
                                 named.insert(name).second && named.size() > 1)) {
                                return true;
                            }
                        }
                    }
                }
            }
        }
        return !parts_.slots.all.empty();
    }

    /// Whether integers that could be the game's are stored anywhere: in a collection, in objects,
    /// or in enough variables. Counters are left out.
    bool may_keep_integers(const Outline& outline, const Model& model) const {
        const std::string start = std::to_string(model.start.front());
        std::size_t scalars = 0;
        for (const syntax::Variable& variable : outline.variables()) {
            const bool counts =
                std::ranges::any_of(syntax::words_of_name(variable.name),
                                    [](auto& word) { return text::is_listed(word, "counters"); });
            const bool is_integer =
                variable.value.text() == start ||
                (!variable.value.is(Role::number) && contains(lower(variable.type), "int"));
            const bool is_many = variable.scope == syntax::Variable::Scope::field ||
                                 contains(variable.type, "[") || contains(variable.type, "<");
            if (is_integer && !counts && !variable.declaration.parent().is(Role::loop)) {
                scalars += is_many && !parts_.has_members() ? model.start.size() : 1;
            }
        }
        return scalars >= model.start.size() ||
               std::ranges::any_of(
                   outline.tree().root().find({Role::number}), [&](const Node& number) {
                       const Node holder = number.parent().is(Role::argument)
                                               ? number.parent().parent()
                                               : number.parent();
                       const bool is_given =
                           holder.is(Role::arguments) && (holder.parent().is(Role::creation) ||
                                                          !syntax::string_literals(holder).empty());
                       return number.text() == start &&
                              (is_given || holder.is({Role::list, Role::tuple, Role::pair,
                                                      Role::parameter, Role::named_argument}));
                   });
    }

    Node declared_value(const probe::Slot& slot) const {
        const auto& variables = parts_.file->outline.variables();
        const auto found = std::ranges::find(variables, slot.variable, &syntax::Variable::name);
        return found == variables.end() ? Node{} : found->value;
    }

    std::optional<Value> start_of(const probe::Slot& slot) const {
        const Node value = declared_value(slot);
        if (syntax::is_integer(value)) {
            return Value{Value::Kind::integer, std::string(value.text())};
        }
        const auto strings = syntax::is_string(value) ? syntax::string_literals(value)
                                                      : std::vector<syntax::StringLiteral>{};
        return strings.empty() ? std::nullopt
                               : std::optional(Value{Value::Kind::string, strings.front().text});
    }

    /// Whether a statement could move a slot back to its starting value, or else away from it.
    bool may_set(const probe::Slot& slot, bool to_start) const {
        const std::string_view start = declared_value(slot) ? declared_value(slot).text() : "0";
        const auto sets = [&](const Node& node) {
            const Node target = node.is(Role::assignment) ? node.part(Part::target) : node;
            if ((node.is(Role::unary) && !syntax::is_increment(node)) || node.line() == slot.line ||
                std::ranges::count(syntax::identifiers(target), slot.variable, &Node::text) == 0) {
                return false;
            }
            const Node value = plain_value_of(node);
            return !value || slot.kind != probe::Slot::Kind::plain ||
                   (node.enclosing({Role::if_statement, Role::switch_statement}) &&
                    (value.text() == start) == to_start);
        };
        return in_any_file([&](const Outline& outline) {
            return std::ranges::any_of(outline.tree().root().find({Role::assignment, Role::unary}),
                                       sets);
        });
    }

    /// Whether a statement such as `a and b == 1` names the slot, and does nothing.
    bool is_idle(const probe::Slot& slot) const {
        const auto idles = [&](const Node& statement) {
            return statement.child(0).is({Role::operation, Role::name}) &&
                   statement.find({Role::call}).empty() && !contains(statement.text(), "<<") &&
                   !contains(statement.text(), ">>") &&
                   std::ranges::count(syntax::identifiers(statement), slot.variable, &Node::text) >
                       0;
        };
        return std::ranges::any_of(
            parts_.file->outline.tree().root().find({Role::expression_statement}), idles);
    }

    void read_moves(Code& code, const Model& model) const {
        const probe::Slots& slots = parts_.slots;
        const bool by_slots =
            !slots.all.empty() && slots.in_order && code.garbled.empty() && !parts_.has_members();
        std::vector<std::array<bool, 3>> ways;  // Away from the start, back to it, and idly.
        for (const probe::Slot& slot : slots.all) {
            ways.push_back({may_set(slot, false), may_set(slot, true), is_idle(slot)});
        }
        for (const Move& move : model.moves) {
            bool written = move.changes() || code.has_logic;
            bool idle = !ways.empty() && !parts_.has_members();
            for (std::size_t index = 0; index < ways.size(); ++index) {
                const bool to_start = move.to[index] == model.start[index];
                if (move.to[index] != move.from[index]) {
                    written = written && ways[index][to_start ? 1 : 0];
                    idle = idle && !to_start && ways[index][2];
                }
            }
            const auto names_choice = [&](const Code::String& string) {
                return facts_.vocabulary.like(lower(string.text), lower(move.choice)) ==
                       text::Likeness::yes;
            };
            if (by_slots ? !written
                         : !code.has_logic || !code.is_on_topic ||
                               (slots.in_order && !slots.all.empty() && !parts_.has_members() &&
                                std::ranges::none_of(code.strings, names_choice))) {
                code.unwritten_moves.insert(&move);
            }
            if (idle) {
                code.idle_moves.insert(&move);
            }
        }
    }

    const Parts& parts_;
    const Rules& rules_;
    const Facts& facts_;
};

}  // namespace

Code read_code(Answer& answer, const Parts& parts, const Model& model) {
    Code code;
    if (parts.file == nullptr) {
        return code;
    }
    const Facts& facts = facts_of(answer.context());
    CodeReader(parts, *answer.context().part<Rules>(), facts).read(code, model);
    // A file that the program does not use may still hold the work that it lacks.
    Strings searched;
    for (const File& file : answer.sources().files) {
        const auto only_here = [&](const Fact& fact) {
            const auto says = [&](const auto& text) {
                return facts.says(fact, text) == text::Likeness::yes;
            };
            return fact.kind == Fact::Kind::message &&
                   std::ranges::none_of(code.strings, says, &Code::String::text) &&
                   says(lines_of(file.content));
        };
        if (std::ranges::count(*parts.files, file.path, &SourceFile::path) > 0 ||
            !languages::is_written_in(file, answer.language()) ||
            std::ranges::none_of(facts.all, only_here)) {
            searched.push_back(file.path);
        }
    }
    code.absence = answer.searched(searched);
    return code;
}

Code::Subprogram read_subprogram(Answer& answer, const Parts& parts, const FoundSubprogram& found) {
    Code::Subprogram subprogram =
        CodeReader(parts, *answer.context().part<Rules>(), facts_of(answer.context())).read(found);
    subprogram.is_called = found.file->outline.main_reaches(*found.subprogram);
    for (const SourceFile& file : *parts.files) {
        subprogram.calls +=
            std::ranges::count(file.outline.calls(), subprogram.name, &syntax::Call::name);
    }
    for (const Node& name : syntax::identifiers(found.file->outline.tree().root())) {
        if (subprogram.calls == 0 && name.text() == subprogram.name &&
            name != found.subprogram->name_node) {
            subprogram.named_only = line_of(*found.file, name.line());
        }
    }
    return subprogram;
}

std::vector<Node> tests_named_only(const SourceFile& file, const Parts& parts) {
    static const RE2 logic(R"(not|and|or|!|&&|\|\|)");
    std::vector<Node> names = syntax::identifiers(file.outline.tree().root());
    std::erase_if(names, [&](const Node& name) {
        const syntax::Subprogram* named = file.outline.subprogram(name.text());
        if (named == nullptr || named->name != name.text() || !named->parameters.empty() ||
            named->begin == name.begin() ||
            std::ranges::any_of(*parts.files,
                                [&](const SourceFile& one) {
                                    return std::ranges::count(one.outline.calls(), named->name,
                                                              &syntax::Call::name) > 0 ||
                                           (!named->is_lambda &&
                                            std::ranges::count(one.outline.variables(), named->name,
                                                               &syntax::Variable::name) > 0);
                                }) ||
            contains(named->node.parent().text().substr(0, 1), "@")) {
            return true;
        }
        Node test = name.parent().is(Role::member) ? name.parent() : name;
        while (test.parent().is(Role::brackets) ||
               RE2::FullMatch(test.parent().sign().text(), logic)) {
            test = test.parent();
        }
        return test.parent().part(Part::condition) != test;
    });
    return names;
}

Strings compared_strings(const Parts& parts) {
    Strings found;
    Strings stored;
    for (const SourceFile& file : *parts.files) {
        for (const syntax::StringLiteral& literal : string_literals(file.outline.tree().root())) {
            const Node statement = literal.node.enclosing({Role::expression_statement});
            const bool is_prompt = std::ranges::any_of(
                file.outline.places(Effect::reads_input),
                [&](const Node& place) { return place.contains(literal.node); });
            if (literal.node.parent().is({Role::assignment, Role::declarator}) &&
                !literal.text.empty()) {
                stored.push_back(literal.text);
            }
            if (literal.text.size() < 30 && !is_prompt &&
                !(statement && file.outline.does(Effect::prints, statement))) {
                found.push_back(literal.text);
            }
        }
    }
    std::erase_if(found, [&](const std::string& text) {
        return is_among(text, stored) && parts.slots.in_order && !parts.slots.all.empty();
    });
    return found;
}

}  // namespace grader::check::game
