#include "grader/program/chance/codes.hpp"

#include <algorithm>
#include "grader/base/pattern.hpp"

namespace grader::chance {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

/// The number that a pattern's one group finds in the whole of some code.
std::optional<long> number_in(std::string_view code, const std::string& pattern) {
    long number = 0;
    return full_match(code, syntax::compiled(pattern), &number) ? std::optional(number)
                                                                : std::nullopt;
}

void add_places(const syntax::Outline& file, const Node& subscript, const std::string& word,
                long offset, std::set<long>& codes) {
    for (const syntax::Variable& variable : file.variables()) {
        const std::vector<Node> lists = variable.value.find({Role::list});
        if (variable.name != syntax::last_name(subscript.part(Part::object)).text()) {
            continue;
        }
        const std::string keyed =
            R"((?is).*[{,]\s*(\d+)\s*:\s*["'])" + RE2::QuoteMeta(word) + "[\"'].*";
        if (const auto key = number_in(variable.value.text(), keyed)) {
            codes.insert(*key + offset);
        }
        if (lists.size() != 1) {
            continue;
        }
        const std::vector<Node> items = lists.front().children();
        for (std::size_t place = 0; place < items.size(); ++place) {
            const auto literals = syntax::string_literals(items[place]);
            if (literals.size() == 1 && lower(literals.front().text) == lower(word)) {
                codes.insert(static_cast<long>(place) + offset);
            }
        }
    }
}

/// Only a branch that does nothing but name it counts: one with tests in it may name every word.
bool only_names(const Node& branch, const std::string& word) {
    const auto literals = syntax::string_literals(branch);
    return branch.find({Role::if_statement, Role::switch_statement}).empty() &&
           std::ranges::any_of(literals, [&](const syntax::StringLiteral& literal) {
               return syntax::matches(literal.text,
                                      R"((?is).*\b)" + RE2::QuoteMeta(word) + R"(\b.*)");
           });
}

/// `if (typed == "rock") own = 0;`, where `own` is then compared with the draw.
void add_typed_codes(const Outlines& files, const Flow& flow, const Site& site,
                     const std::string& word, std::set<long>& codes) {
    for (const Flow::Side& side : flow.tests_of(site.node)) {
        if (side.test != Flow::Test::equality || !side.other.is(Role::name)) {
            continue;
        }
        const std::string sets =
            R"((?s)[\s{]*)" + std::string(side.other.text()) + R"(\s*=\s*(\d+)\W*)";
        for (const syntax::Outline* file : files) {
            for (const Node& choice : file->tree().root().find({Role::if_statement})) {
                const auto code = number_in(choice.part(Part::body).text(), sets);
                if (code && only_names(choice.part(Part::condition), word)) {
                    codes.insert(*code);
                }
            }
        }
    }
}

}  // namespace

std::string letters_drawn(const Outlines& files, const Site& site) {
    std::vector<Node> pools{site.node};
    for (const Node& name : syntax::identifiers(site.node)) {
        for (const syntax::Variable& variable : files[site.file]->variables()) {
            if (variable.name == name.text() && variable.value) {
                pools.push_back(variable.value);
            }
        }
    }
    for (const Node& pool : site.is_item ? pools : std::vector<Node>{}) {
        const auto literals = syntax::string_literals(pool);
        const bool by_keys = contains(pool.text(), ":") && !contains(site.value, "values") &&
                             !site.node.is(Role::subscript);
        std::string letters;
        for (const syntax::StringLiteral& literal : literals) {
            if (literal.text.size() == 1 ||
                (literals.size() == 1 && pool.find({Role::list}).empty() &&
                 syntax::matches(literal.text, "[a-z]{2,9}|[A-Z]{2,9}"))) {
                letters += lower(literal.text);
            } else if (!by_keys) {
                return "";
            }
        }
        if (letters.size() > 1) {
            return letters;
        }
    }
    return "";
}

std::optional<long> code_for(const Outlines& files, const Flow& flow, const Site& site,
                             const std::string& word) {
    std::set<long> codes;
    for (const syntax::Outline* file : files) {
        for (const Node& node : file->tree().root().descendants()) {
            if (node.is(Role::subscript)) {
                const Node index = unwrapped(node.part(Part::value));
                const auto offset = number_in(index.text(), R"([\w.]+\s*-\s*(\d+))");
                if (flow.is_copy(offset ? index.child(0) : index, site.node)) {
                    add_places(*file, node, word, offset.value_or(0), codes);
                }
            } else if (node.is(Role::if_statement)) {
                const Node test = unwrapped(node.part(Part::condition));
                const auto code = number_in(test.text(), R"([\w.]+\s*===?\s*(\d+))");
                if (code && flow.is_copy(test.child(0), site.node) &&
                    only_names(node.part(Part::body), word)) {
                    codes.insert(*code);
                }
            } else if (node.is(Role::case_clause)) {
                const Node choice = node.enclosing({Role::switch_statement}).part(Part::condition);
                const auto code = number_in(node.text(), R"((?s)case\s+(\d+)\s*[:-].*)");
                if (code && flow.is_copy(choice, site.node) && only_names(node, word)) {
                    codes.insert(*code);
                }
            }
        }
    }
    if (codes.empty()) {
        add_typed_codes(files, flow, site, word, codes);
    }
    return codes.size() == 1 ? std::optional(*codes.begin()) : std::nullopt;
}

}  // namespace grader::chance
