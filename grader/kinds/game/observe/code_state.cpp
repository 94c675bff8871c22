#include <algorithm>
#include <array>

#include "grader/base/unicode.hpp"
#include "grader/kinds/game/observe/code.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::game {
namespace {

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

class StateReader {
public:
    StateReader(const Parts& parts, const Rules& rules, const Facts& facts)
        : parts_(parts), rules_(rules), facts_(facts) {}

    void read(Code& code, const Model& model) const {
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

private:
    template <typename Test>
    bool in_any_file(Test test) const {
        return std::ranges::any_of(*parts_.files, test, &SourceFile::outline);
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
                       const bool is_given = holder.is(Role::arguments) &&
                                             (holder.parent().is(Role::creation) ||
                                              holder.children().size() >= model.start.size() ||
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
            // So does `a = 1 and b == 1`, where two assignments were meant.
            const Node value = syntax::assigned_value(statement.child(0));
            const bool runs_on = value.is(Role::operation) && syntax::is_integer(value.child(0)) &&
                                 contains(value.text(), "==");
            return (runs_on || statement.child(0).is({Role::operation, Role::name})) &&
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

Node plain_value_of(const Node& assignment) {
    const Node value = syntax::unbracketed(syntax::assigned_value(assignment));
    const bool is_plain = syntax::is_integer(value) || value.is({Role::string, Role::boolean});
    return is_plain && syntax::is_plain_assignment(assignment) ? value : Node{};
}

void read_state(Code& code, const Context& context, const Parts& parts, const Model& model) {
    StateReader(parts, *context.part<Rules>(), facts_of(context)).read(code, model);
}

}  // namespace grader::check::game
