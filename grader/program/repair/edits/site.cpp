#include "grader/program/repair/edits/site.hpp"

#include <algorithm>

#include "grader/program/mend/repairs.hpp"

namespace grader::repair {

using syntax::Node;
using syntax::Part;
using syntax::Role;

std::size_t line_start(std::string_view text, std::size_t at) {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

std::string indent_at(std::string_view text, std::size_t at) {
    const std::string_view line = text.substr(line_start(text, at));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

bool has_own_lines(const Node& node, std::string_view text) {
    const std::size_t start = line_start(text, node.begin());
    const std::string_view rest = text.substr(node.end(), text.find('\n', node.end()) - node.end());
    return trim(text.substr(start, node.begin() - start)).empty() && !trim(rest).starts_with(';');
}

bool holds_statements(const Node& node) {
    return node.is({Role::block, Role::file}) ||
           (node.is(Role::case_clause) && !node.table().blocks_are_indented);
}

std::vector<Node> statements_of(const Node& body) {
    std::vector<Node> all = holds_statements(body) ? body.children() : std::vector{body};
    std::erase_if(all, [](const Node& one) { return !one || syntax::is_docstring(one); });
    return all;
}

std::vector<Node> code_of(const syntax::Outline& outline, const Strings& functions) {
    if (functions.empty()) {
        return {outline.tree().root()};
    }
    std::vector<const syntax::Subprogram*> reached;
    for (const syntax::Subprogram& one : outline.subprograms()) {
        if (std::ranges::any_of(
                functions, [&](const auto& name) { return syntax::same_name(one.name, name); })) {
            reached.push_back(&one);
            std::ranges::copy(outline.reached_from(&one), std::back_inserter(reached));
        }
    }
    std::vector<Node> parts;
    for (const syntax::Subprogram& one : outline.subprograms()) {
        if (std::ranges::count(reached, &one) > 0 &&
            (parts.empty() || !parts.back().contains(one.node))) {
            parts.push_back(one.node);
        }
    }
    return parts;
}

Edits swapping(const Node& left, const Node& right) {
    return {{left.begin(), left.end(), std::string(right.text())},
            {right.begin(), right.end(), std::string(left.text())}};
}

Edits replacing_each(const std::vector<Node>& nodes, std::string_view code) {
    Edits edits;
    for (const Node& node : nodes) {
        edits.push_back({node.begin(), node.end(), std::string(code)});
    }
    return edits;
}

std::string unindented(std::string_view text, std::size_t begin, std::size_t end) {
    return replace_all(std::string(text.substr(begin, end - begin)), "\n" + indent_at(text, begin),
                       "\n");
}

Site::Site(const languages::Language& its_language, std::string path,
           const syntax::Outline& its_outline, const Clues& its_clues)
    : language(its_language),
      idioms(*language.idioms()),
      outline(its_outline),
      text(outline.tree().text()),
      clues(its_clues),
      scopes(outline),
      parts(code_of(outline, clues.functions)),
      path_(std::move(path)) {
    std::size_t skipped_to = 0;
    for (const Node& part : parts) {
        for (const Node& node : part.descendants()) {
            if (node.begin() < skipped_to) {
                continue;
            }
            if (node.is({Role::import, Role::comment, Role::parameters}) ||
                (node.is(Role::expression_statement) && syntax::is_docstring(node))) {
                skipped_to = node.end();
            } else {
                nodes_.push_back(node);
            }
        }
    }
    for (const Node& node :
         nodes({Role::expression_statement, Role::if_statement, Role::loop, Role::return_statement,
                Role::break_statement, Role::continue_statement, Role::declaration})) {
        const Node parent = node.parent();
        const bool is_placed =
            node.table().blocks_are_indented
                ? holds_statements(parent) && has_own_lines(node, text)
                : parent.is({Role::block, Role::case_clause}) || parent.part(Part::body) == node ||
                      (parent.is({Role::else_clause, Role::file, Role::wrapper}) &&
                       !node.is(Role::declaration));
        if (is_placed) {
            statements_.push_back(node);
        }
    }
}

std::vector<Node> Site::nodes(syntax::Roles roles) const {
    std::vector<Node> found;
    std::ranges::copy_if(nodes_, std::back_inserter(found),
                         [&](const Node& node) { return node.is(roles); });
    return found;
}

Change& Site::add(const Node& place, Edits edits, const Flaw& flaw, double rarer) {
    // A statement that is added after another may also lie at the end of one within that.
    const bool adds_line =
        !place.is({Role::subprogram, Role::file}) &&
        std::ranges::any_of(edits, [](auto& edit) { return contains(edit.text, "\n"); });
    const auto reach = adds_line ? std::pair(place.begin(), place.end())
                                 : std::pair(edits.front().begin, edits.front().end);
    return changes_.emplace_back(
        Change{path_, place.line(), std::move(edits), flaw, flaw.rarity + rarer, reach});
}

Change& Site::replace(const Node& node, std::string code, const Flaw& flaw, double rarer) {
    return add(node, {{node.begin(), node.end(), std::move(code)}}, flaw, rarer);
}

Edits Site::beside(const Node& statement, const std::string& code, bool is_after) const {
    const std::string next_line = "\n" + indent_at(text, statement.begin());
    const std::string added = replace_all(code, "\n", next_line);
    const bool needs_braces = !statement.table().blocks_are_indented &&
                              !holds_statements(statement.parent()) &&
                              !statement.parent().is(Role::wrapper);
    const std::string opening = (needs_braces ? "{ " : "") + (is_after ? "" : added + next_line);
    const std::string closing = (is_after ? next_line + added : "") + (needs_braces ? " }" : "");
    Edits edits{{statement.begin(), statement.begin(), opening},
                {statement.end(), statement.end(), closing}};
    std::erase_if(edits, [](const syntax::Edit& edit) { return edit.text.empty(); });
    return edits;
}

Edits Site::before(const Node& statement, const std::string& code) const {
    return beside(statement, code, false);
}

Edits Site::after(const Node& statement, const std::string& code) const {
    return beside(statement, code, true);
}

syntax::Edit Site::without(const Node& statement) const {
    const bool may_vanish =
        !statement.table().blocks_are_indented && holds_statements(statement.parent());
    return {statement.begin(), statement.end(),
            may_vanish ? "" : language.repairs()->traits().empty_statement};
}

}  // namespace grader::repair
