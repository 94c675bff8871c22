#include "grader/syntax/syntax.hpp"

#include <algorithm>
#include <stdexcept>

#include "grader/base/pattern.hpp"
#include "grader/syntax/classes.hpp"

namespace grader::syntax {
namespace {

bool fits_pattern(std::string_view name, std::string_view pattern) {
    if (pattern.starts_with('*')) {
        return name.ends_with(pattern.substr(1));
    }
    return pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1))
                                  : name == pattern;
}

std::vector<TSSymbol> symbols_named(const TSLanguage* parser, const std::string& pattern) {
    std::vector<TSSymbol> symbols;
    const auto count = static_cast<TSSymbol>(ts_language_symbol_count(parser));
    for (TSSymbol symbol = 0; symbol < count; ++symbol) {
        if (ts_language_symbol_type(parser, symbol) == TSSymbolTypeRegular &&
            fits_pattern(ts_language_symbol_name(parser, symbol), pattern)) {
            symbols.push_back(symbol);
        }
    }
    if (symbols.empty()) {
        throw std::logic_error("the grammar has no node named " + pattern);
    }
    return symbols;
}

bool is_field(const std::string& step) {
    return step.front() >= 'a';
}

Node follow(const Node& node, const std::string& step) {
    if (is_field(step)) {
        return node.field(step);
    }
    const std::vector<Node> children = node.children();
    if (children.empty() ||
        (step == "=" && std::ranges::count(node.all_children(), step, &Node::type) == 0)) {
        return {};
    }
    return step == "=" || step == "-1" ? children.back() : node.child(std::stoul(step));
}

}  // namespace

const RE2& compiled(const std::string& pattern) {
    thread_local std::map<std::string, RE2> all;
    return all.try_emplace(pattern, pattern).first->second;
}

bool matches(std::string_view text, const std::string& pattern) {
    return !pattern.empty() && full_match(text, compiled(pattern));
}

ValueType SyntaxTable::type_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(types, [&](const auto& type) { return matches(name, type.second); });
    return found == types.end() ? ValueType::unknown : found->first;
}

Syntax::Syntax(SyntaxTable table)
    : table_(std::move(table)),
      roles_(ts_language_symbol_count(table_.parser)),
      ways_(static_cast<std::size_t>(Part::last) + 1) {
    for (const auto& [role, names] : table_.roles) {
        for (const std::string& name : split(names, ' ')) {
            for (const TSSymbol symbol : symbols_named(table_.parser, name)) {
                roles_[symbol].set(static_cast<std::size_t>(role));
            }
        }
    }
    for (const auto& [part, ways] : table_.parts) {
        for (const std::string& written : split(ways, ' ')) {
            const Strings halves = split(written, ':');
            const Way way{halves.size() > 1 ? halves.front() : "", halves.back()};
            if (!way.node.empty()) {
                symbols_named(table_.parser, way.node);
            }
            if (is_field(way.step) &&
                ts_language_field_id_for_name(table_.parser, way.step.data(),
                                              static_cast<uint32_t>(way.step.size())) == 0) {
                throw std::logic_error("the grammar has no field named " + way.step);
            }
            ways_[static_cast<std::size_t>(part)].push_back(way);
        }
    }
}

bool Syntax::has_role(TSSymbol symbol, Role role) const {
    // The parser's symbol for an error lies outside the grammar's.
    return symbol < roles_.size() ? roles_[symbol][static_cast<std::size_t>(role)]
                                  : role == Role::error;
}

Node Syntax::part(const Node& node, Part part) const {
    for (const Way& way : ways_[static_cast<std::size_t>(part)]) {
        if (way.node.empty() || node.is(way.node)) {
            if (const Node found = follow(node, way.step)) {
                return found;
            }
        }
    }
    return {};
}

void Syntax::refine_member(Member& member, const Class& /*owner*/) const {
    member.is_private = has_modifier(member.declaration, "private") ||
                        has_modifier(member.declaration, "protected");
}

Node Syntax::documented_trial(const Outline& /*outline*/, const std::string& /*subprogram*/) const {
    return {};
}

}  // namespace grader::syntax
