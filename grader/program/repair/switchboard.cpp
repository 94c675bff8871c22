#include "grader/program/repair/switchboard.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/program/repair/edits/site.hpp"

namespace grader::repair {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

std::string in_owner(const SwitchCode& code, const std::string& name) {
    return code.owner.empty() ? name : code.owner + "." + name;
}

/// Whether a node can be put in a branch of an `if`, and mean what it did.
bool can_be_switched(const Node& node, const Node& parent, const std::string& text) {
    if (node.table().blocks_are_indented) {
        const bool is_code = node.is(Role::block)
                                 ? !parent.is(Role::switch_statement)
                                 : node.is(Role::statement) && holds_statements(parent);
        return is_code && !node.is(Role::case_clause) && has_own_lines(node, text);
    }
    if (node.is(Role::block)) {
        return !parent.is(Role::switch_statement);
    }
    return node.is({Role::expression_statement, Role::if_statement, Role::loop,
                    Role::return_statement, Role::break_statement, Role::continue_statement}) &&
           (parent.is(
                {Role::block, Role::case_clause, Role::else_clause, Role::wrapper, Role::file}) ||
            parent.part(Part::body) == node);
}

/// The smallest such node that holds these bytes.
Node unit_around(const syntax::Tree& tree, std::size_t begin, std::size_t end) {
    Node unit;
    for (Node node = tree.root(); node;) {
        const std::vector<Node> children = node.children();
        const auto inner = std::ranges::find_if(
            children, [&](const Node& one) { return one.begin() <= begin && end <= one.end(); });
        if (inner == children.end()) {
            break;
        }
        // A function is defined before any harness can choose.
        if (inner->is({Role::subprogram, Role::class_definition})) {
            unit = {};
        } else if (can_be_switched(*inner, node, tree.text())) {
            unit = *inner;
        }
        node = *inner;
    }
    const bool repeats_scope = unit.is(Role::block) && unit.table().blocks_are_indented &&
                               !unit.find({Role::scope_statement}).empty();
    return repeats_scope ? Node() : unit;
}

/// Code that stood after `indent`, one space deeper.
std::string deeper(const std::string& code, const std::string& indent, const Idioms& idioms) {
    std::string result = indent + " ";
    bool is_quoted = false;
    bool is_first = true;
    for (std::string& line : split(code, '\n')) {
        if (!is_first && !is_quoted && line.starts_with(indent)) {
            line.insert(indent.size(), " ");
        }
        for (const std::string& quote : idioms.long_quotes) {
            for (auto at = line.find(quote); at != std::string::npos;
                 at = line.find(quote, at + quote.size())) {
                is_quoted = !is_quoted;
            }
        }
        result += std::exchange(is_first, false) ? line : "\n" + line;
    }
    return result;
}

/// Each loop uses up a step on each round. Every line keeps its number.
std::string with_steps_counted(const syntax::Tree& tree, const Idioms& idioms) {
    const SwitchCode& code = idioms.switching;
    const std::string step = in_owner(code, code.step) + "()";
    Edits edits;
    for (const Node& loop : syntax::loops(tree.root())) {
        const Node body = loop.part(Part::body);
        const Node value = loop.part(Part::value);
        if (loop.is(Role::each_loop) && !code.each.empty() && value) {
            edits.push_back({value.begin(), value.begin(), in_owner(code, code.each) + "(("});
            edits.push_back({value.end(), value.end(), "))"});
        } else if (tree.table().blocks_are_indented) {
            const Node test = loop.part(Part::condition);
            edits.push_back({test.begin(), test.begin(), step + " " + idioms.both + " ("});
            edits.push_back({test.end(), test.end(), ")"});
        } else if (body) {
            edits.push_back({body.begin(), body.begin(), "{ " + step + "; "});
            edits.push_back({body.end(), body.end(), " }"});
        }
    }
    return syntax::apply_edits(tree.text(), std::move(edits));
}

program::Variant with_switch(const program::Variant& base, const std::string& path,
                             const std::string& text) {
    const SwitchCode& code = base.language().idioms()->switching;
    languages::Sources sources = base.with_text(path, text).sources();
    std::ranges::copy(code.helpers, std::back_inserter(sources.helpers));
    return base.with(std::move(sources), code.flags);
}

std::string counted_text(const languages::Language& language, const std::string& text) {
    const Idioms& idioms = *language.idioms();
    return with_steps_counted({*language.syntax(), idioms.switching.opening + text}, idioms) +
           idioms.switching.closing;
}

}  // namespace

program::Variant counting_steps(const program::Variant& base, const std::string& path) {
    return with_switch(base, path, counted_text(base.language(), base.text(path))).as_try({});
}

Switchboard::Switchboard(const program::Variant& base, const syntax::Tree& tree, Changes changes)
    : base_(base),
      tree_(tree),
      idioms_(*base.language().idioms()),
      changes_(std::move(changes)),
      composed_(tree),
      program_(base) {
    for (const Change& change : changes_) {
        auto [begin, end] = change.reach;
        for (const syntax::Edit& edit : change.edits) {
            begin = std::min(begin, edit.begin);
            end = std::max(end, edit.end);
        }
        const Node unit = unit_around(tree, begin, end);
        units_.push_back(unit && !(idioms_.checks_flow && change.alters_flow)
                             ? std::optional(Unit(unit.begin(), unit.end()))
                             : std::nullopt);
    }
    compose();
}

std::size_t Switchboard::size() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(units_, [](const auto& unit) { return unit.has_value(); }));
}

/// Writes `whole` with the units that lie in it, which start at `next`.
void Switchboard::write(std::string& out, Unit whole, std::vector<Unit>::const_iterator& next,
                        const std::vector<Unit>& units) const {
    const std::string& text = tree_.text();
    const bool is_indented = tree_.table().blocks_are_indented;
    std::size_t done = whole.first;
    while (next != units.end() && next->second <= whole.second) {
        const Unit unit = *next++;
        const std::string indent = indent_at(text, unit.first);
        out += text.substr(done, unit.first - done) + (is_indented ? "" : "{\n");
        bool is_first = true;
        for (std::size_t index = 0; index < changes_.size(); ++index) {
            if (units_[index] != unit) {
                continue;
            }
            Edits edits = changes_[index].edits;
            for (syntax::Edit& edit : edits) {
                edit.begin -= unit.first;
                edit.end -= unit.first;
            }
            const std::string copy = syntax::apply_edits(
                std::string_view(text).substr(unit.first, unit.second - unit.first), edits);
            const std::string test = fmt::format(
                "{} == {}", in_owner(idioms_.switching, idioms_.switching.chosen), index + 1);
            out += is_indented ? fmt::format("{} {}:\n{}\n{}", is_first ? "if" : "elif", test,
                                             deeper(copy, indent, idioms_), indent)
                               : fmt::format("if ({}) {{\n{}\n}} else\n", test, copy);
            is_first = false;
        }
        std::string usual;
        write(usual, unit, next, units);
        const std::string mark = in_owner(idioms_.switching, idioms_.switching.chosen);
        out += is_indented ? "else:\n" + deeper(usual, indent, idioms_)
                           : fmt::format("/* {} == 0 */ {{\n{}\n}}}}", mark, usual);
        done = unit.second;
    }
    out += text.substr(done, whole.second - done);
}

void Switchboard::compose() {
    std::vector<Unit> units;
    for (const auto& unit : units_) {
        if (unit) {
            units.push_back(*unit);
        }
    }
    std::ranges::sort(units, [](const Unit& one, const Unit& other) {
        return std::pair(one.first, other.second) < std::pair(other.first, one.second);
    });
    units.erase(std::unique(units.begin(), units.end()), units.end());
    std::string text = idioms_.switching.opening;
    auto next = units.cbegin();
    write(text, {0, tree_.text().size()}, next, units);
    composed_ = syntax::Tree(tree_.syntax(), std::move(text));
    text_ = std::make_shared<const std::string>(with_steps_counted(composed_, idioms_) +
                                                idioms_.switching.closing);
    program_ = with_switch(base_, changes_.front().file, *text_).as_try({});
}

Node Switchboard::moved(const Node& name) const {
    const auto names_in = [&](const syntax::Tree& tree) {
        std::vector<Node> names;
        for (std::vector<Node> open = tree.root().children(); !open.empty();) {
            const Node node = open.back();
            open.pop_back();
            if (node.is(Role::subprogram) && node.part(Part::name).text() == name.text()) {
                names.push_back(node.part(Part::name));
            } else if (!node.is(Role::subprogram) && contains(node.text(), name.text())) {
                std::ranges::copy(node.children(), std::back_inserter(open));
            }
        }
        return names;
    };
    const std::vector<Node> before = names_in(tree_);
    const std::vector<Node> after = names_in(composed_);
    const auto place = static_cast<std::size_t>(
        std::ranges::find(before, name.begin(), &Node::begin) - before.begin());
    return place < before.size() && place < after.size() ? after[place] : name;
}

bool Switchboard::leave_out(const languages::Build& failed) {
    const RE2 test(RE2::QuoteMeta(idioms_.switching.chosen) + R"( == (\d+))");
    const Strings lines = lines_of(*text_);
    // An opening may set the lines' numbers back.
    const std::string& opening = idioms_.switching.opening;
    const long hidden = contains(opening, "#line") ? std::ranges::count(opening, '\n') : 0;
    const std::size_t before = size();
    for (const SourceLine& blamed : failed.faulty_lines) {
        std::size_t number = 0;
        auto index = std::min(static_cast<std::size_t>(blamed.number + hidden), lines.size());
        while (index > 0 && !partial_match(lines[--index], test, &number)) {
        }
        if (number > 0 && number <= units_.size()) {
            units_[number - 1].reset();
            blamed_.insert(number - 1);
        }
    }
    for (std::size_t index = units_.size(), half = size() == before ? before / 2 : size();
         size() > half;) {
        units_[--index].reset();
    }
    compose();
    return size() > 0;
}

program::Variant Switchboard::copy_with(std::size_t index, bool is_whole) const {
    const Change& change = changes_[index];
    const SwitchCode& code = idioms_.switching;
    std::string own = syntax::apply_edits(tree_.text(), change.edits);
    // A script's harness goes by its lines, so it is given a copy that counts its own steps.
    const bool is_script = tree_.table().is_script;
    if (is_whole && !is_script && holds(index)) {
        own = *text_;
    } else if (is_script || !holds(index)) {
        own = counted_text(base_.language(), own);
    }
    languages::Program choice;
    if (code.reads_file) {
        choice.files.push_back({languages::support_folder + "edit.txt", std::to_string(index + 1)});
    } else {
        choice.environment.push_back(fmt::format("GRADER_EDIT={}", index + 1));
    }
    return with_switch(base_, change.file, own)
        .as_try({change.file, own, holds(index) ? text_ : nullptr, std::move(choice), !is_script});
}

}  // namespace grader::repair
