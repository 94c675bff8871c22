#include <re2/re2.h>

#include <algorithm>

#include "grader/base/text.hpp"
#include "grader/syntax/gather.hpp"

namespace grader::syntax {
namespace {

/// Patterns for "receiver.name". The rows are in the order of `Grammar`, and each is in the order
/// of `Effect`.
const RE2& library_calls(Grammar grammar, Effect effect) {
    static const RE2 patterns[4][3] = {
        {{R"(\.(raw_)?input|(sys\.)?stdin\.read\w*|.*\.(getch|getwch|getpass))"},
         {R"(\.print|.*\.pprint|(sys\.)?std(out|err)\.write|)"
          R"((?is:.*log.*)\.(debug|info|warning|error|critical))"},
         {R"((sys|os)?\.(_?exit|quit|abort|SystemExit))"}},
        {{R"((std)?\.(f?scanf(_s)?|getline|f?gets(_s)?|getchar|f?getc|_?getche?)|(std::)?cin\.(get|getline|read))"},
         {R"((std)?\.(f?printf(_s)?|f?puts|putchar|print|println)|(std::)?cout\.(put|write))"},
         {R"((std)?\.(_?exit|_Exit|quick_exit|abort))"}},
        {{R"(.+\.(next(Line|Int|Double|Boolean|Long|Float)?|readLine|readln)|System\.in\.read)"},
         {R"(((System\.)?(out|err)|IO)\.print(ln|f)?|System\.out\.format)"},
         {R"(System\.exit)"}},
        {{R"(((System\.)?Console(\.In)?)?\.Read(Line|Key)?)"},
         {R"(((System\.)?Console(\.Out|\.Error)?)?\.Write(Line)?)"},
         {R"((System\.)?Environment\.Exit)"}},
    };
    return patterns[static_cast<int>(grammar)][static_cast<int>(effect)];
}

/// `random.nextInt()` and `iterator.next()` are spelt like a Scanner's methods.
bool is_other_than_a_reader(const Outline& outline, const Call& call) {
    static const RE2 other(R"((?s).*(Random|Iterator|iterator\().*)");
    return RE2::FullMatch(call.receiver, other) ||
           std::ranges::any_of(outline.variables(), [&](const Variable& variable) {
               return variable.name == call.receiver &&
                      RE2::FullMatch(variable.declaration.text(), other);
           });
}

void add_stream_places(const Node& root, Effect effect, std::vector<Node>& places) {
    for (const Node& node : root.find({"binary_expression"})) {
        const std::string_view stream = last_name(node.field("left")).text();
        const std::string_view sign = node.field("operator").text();
        if ((effect == Effect::reads_input && stream == "cin" && sign == ">>") ||
            (effect == Effect::prints && (stream == "cout" || stream == "cerr") && sign == "<<")) {
            Node whole = node;
            while (whole.parent().field("operator").text() == sign) {
                whole = whole.parent();
            }
            places.push_back(whole);
        }
    }
}

}  // namespace

std::vector<Call> gather_calls(const Outline& outline) {
    std::vector<Call> calls;
    for (const Node& node : outline.tree().root().find(
             {"call", "call_expression", "method_invocation", "invocation_expression",
              "object_creation_expression", "new_expression"})) {
        Node callee = node.field("function");
        for (const std::string_view field : {"name", "type"}) {
            callee = callee ? callee : node.field(field);
        }
        const Node name = last_name(callee);
        const Subprogram* inside = outline.enclosing(node);
        if (!name || (inside != nullptr && inside->name_node == name)) {
            continue;
        }
        const std::size_t from = node.is("method_invocation") ? node.begin() : callee.begin();
        std::string receiver = outline.tree().text().substr(from, name.begin() - from);
        receiver.erase(receiver.find_last_not_of(".:->? \t\n") + 1);
        const Node list = node.field("arguments");
        calls.push_back({std::string(name.text()), std::move(receiver), node,
                         list.is("generator_expression") ? std::vector{list} : list.children(),
                         inside});
    }
    return calls;
}

std::vector<Node> gather_places(const Outline& outline, Effect effect) {
    const Grammar grammar = outline.tree().grammar();
    const Node root = outline.tree().root();
    std::vector<Node> places;
    for (const Call& call : outline.calls()) {
        if (RE2::FullMatch(call.receiver + "." + call.name, library_calls(grammar, effect)) &&
            outline.targets(call).empty() && !is_other_than_a_reader(outline, call)) {
            places.push_back(call.node);
        }
    }
    if (grammar == Grammar::cpp) {
        add_stream_places(root, effect, places);
    } else if (grammar == Grammar::python && effect != Effect::reads_input) {
        for (const Node& node : root.find({"raise_statement", "print_statement"})) {
            if (effect == Effect::prints ? node.is("print_statement")
                                         : node.child(0).text() == "SystemExit") {
                places.push_back(node);
            }
        }
    }
    std::ranges::stable_sort(places, {}, &Node::begin);
    return places;
}

}  // namespace grader::syntax
