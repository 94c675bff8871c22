#include "grader/similarity/read/expressions.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "grader/base/text.hpp"

namespace grader::similarity {
namespace {

using syntax::Node;
using syntax::Part;
using syntax::Role;

bool among(std::string_view word, syntax::Types words) {
    return std::ranges::find(words, word) != words.end();
}

void append(Tokens& tokens, const Tokens& more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
}

std::string_view standard_spelling(const Node& node) {
    static const std::map<std::string_view, std::string_view> signs{
        {"&&", "and"}, {"||", "or"}, {"!", "not"}};
    for (const auto* spellings : {&signs, &node.table().spellings}) {
        if (const auto found = spellings->find(node.text()); found != spellings->end()) {
            return found->second;
        }
    }
    return node.text();
}

/// Empty unless the node is one operator between two operands.
std::string_view sign_of(const Node& node) {
    return node.is(Role::operation) && node.children().size() == 2 && node.sign()
               ? standard_spelling(node.sign())
               : "";
}

bool may_swap(std::string_view sign) {
    return among(sign, {"and", "or", "+", "*", "==", "!="});
}

/// `a and (b and c)` has three.
std::vector<Node> operands_of(const Node& node, std::string_view sign) {
    const bool chains = among(sign, {"and", "or", "+", "*", "<<"});
    std::vector<Node> operands;
    std::vector<Node> waiting{node};
    while (!waiting.empty()) {
        const Node next = unbracketed(waiting.back());
        waiting.pop_back();
        if (next == node || (chains && sign_of(next) == sign)) {
            const std::vector<Node> parts = next.children();
            waiting.insert(waiting.end(), parts.rbegin(), parts.rend());
        } else {
            operands.push_back(next);
        }
    }
    return operands;
}

Tokens applied(std::string_view sign, std::vector<Tokens> operands) {
    if (sign == ">" || sign == ">=") {
        std::ranges::reverse(operands);
        sign = sign == ">" ? "<" : "<=";
    } else if (may_swap(sign)) {
        const auto key = [](const Tokens& tokens) {
            std::pair<Hash, Hash> both;
            for (const Token& token : tokens) {
                both = {mix(both.first, token.shape), mix(both.second, token.literal)};
            }
            return both;
        };
        std::ranges::sort(operands, {}, key);
    }
    Tokens tokens{word_token(sign)};
    for (const Tokens& operand : operands) {
        append(tokens, operand);
    }
    return tokens;
}

/// The two halves of `object.name(...)`; the object may be null.
std::pair<Node, Node> callee_of(const Node& call) {
    const Node callee = unbracketed(call.part(Part::callee));
    if (!callee.part(Part::object) || callee.is(Role::subscript)) {
        return {call.part(Part::object), callee};
    }
    return {callee.is(Role::member) ? callee.part(Part::object) : Node(), callee.part(Part::name)};
}

}  // namespace

bool is_grouping(const Node& node) {
    return node.is({Role::block, Role::file, Role::group, Role::wrapper});
}

Tokens ExpressionReader::read(const Node& node) {
    if (!node || node.is_comment() || node.is_missing() || depth_ > deepest_syntax) {
        return {};
    }
    if (node.is(Role::statement) || is_grouping(node)) {
        nested_.push_back(node);
        return {};
    }
    ++depth_;
    Tokens tokens = read_by_kind(node);
    --depth_;
    return tokens;
}

Tokens ExpressionReader::read_parts(const Node& node) {
    const std::vector<Node> parts = node.all_children();
    if (parts.empty()) {
        return leaf(node);
    }
    Tokens tokens;
    for (const Node& part : parts) {
        append(tokens, read(part));
    }
    return tokens;
}

Tokens ExpressionReader::assignment(const Node& target, const Node& value) {
    return applied("=", {read(target), read(value)});
}

Tokens ExpressionReader::read_by_kind(const Node& node) {
    if (node.is(Role::quoted)) {
        return text(node);
    }
    if (node.is(Role::call)) {
        return call(node);
    }
    if (node.is(Role::qualified_name) &&
        syntax::matches(node.part(Part::object).text(), node.table().library_objects)) {
        return read(node.part(Part::name));
    }
    if (is_plain_assignment(node)) {
        return assignment(node.part(Part::target), node.part(Part::value));
    }
    if (node.is(Role::assignment) || is_increment(node)) {
        const std::string_view sign = node.sign().text();
        return update(
            node.child(0), sign.substr(0, sign.size() - 1),
            is_increment(node) ? Tokens{number_token("1")} : read(node.part(Part::value)));
    }
    return sign_of(node).empty() ? read_parts(node) : operation(node);
}

Tokens ExpressionReader::leaf(const Node& node) const {
    if (node.is({Role::name, Role::type_name})) {
        return {name_token("<name>", node.text(), scope_)};
    }
    if (node.is(Role::number)) {
        return {number_token(node.text())};
    }
    if (node.is(Role::filler) ||
        among(node.text(), {"", "(", ")", "{", "}", "]", ",", ";", ":", "."})) {
        return {};
    }
    return {word_token(standard_spelling(node))};
}

Tokens ExpressionReader::text(const Node& node) {
    std::string written;
    Tokens inserted;
    std::size_t done = 0;
    for (const Node& part : node.find({Role::interpolation, Role::comment})) {
        const std::size_t start = part.begin() - node.begin();
        if (start >= done) {
            written += node.text().substr(done, start - done);
            done = part.end() - node.begin();
            append(inserted, read(part));
        }
    }
    Tokens tokens{text_token(written.append(node.text().substr(done)))};
    append(tokens, inserted);
    return tokens;
}

Tokens ExpressionReader::call(const Node& node) {
    const auto [object, name] = callee_of(node);
    const Tokens arguments = read(node.part(Part::arguments));
    if (is_print_call(node)) {
        return applied("print", {arguments});
    }
    if (object && syntax::matches(name.text(), node.table().equality)) {
        return applied("==", {read(object), arguments});
    }
    const bool own = defined_.subprograms.contains(name.text()) ||
                     (!object && defined_.variables.contains(name.text()));
    const bool from_library =
        !own && (name.is(Role::name) || (name.is(Role::qualified_name) && name.part(Part::object)));
    return applied(from_library ? name.text() : "<call>",
                   {from_library ? Tokens() : read(name), read(object), arguments});
}

Tokens ExpressionReader::update(const Node& target, std::string_view sign, Tokens amount) {
    const Tokens changed = read(target);
    // A second copy of a long target would double at each level of nesting.
    const Tokens before = changed.size() < 16 ? changed : Tokens();
    return applied("=", {changed, applied(sign, {before, std::move(amount)})});
}

Tokens ExpressionReader::operation(const Node& node) {
    const std::string_view sign = sign_of(node);
    const std::vector<Node> operands = operands_of(node, sign);
    if (node.syntax().has_effect(node, syntax::Effect::prints)) {
        return stream_output(operands);
    }
    std::vector<Tokens> parts;
    parts.reserve(operands.size());
    for (const Node& operand : operands) {
        parts.push_back(read(operand));
    }
    return applied(sign, std::move(parts));
}

Tokens ExpressionReader::stream_output(const std::vector<Node>& operands) {
    Tokens tokens{word_token("print")};
    for (std::size_t at = 1; at < operands.size(); ++at) {
        if (!syntax::matches(operands[at].text(), operands[at].table().line_end)) {
            append(tokens, read(operands[at]));
        }
    }
    return tokens;
}

}  // namespace grader::similarity
