#include "grader/kinds/game/observe/code.hpp"

#include <algorithm>
#include <map>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"

namespace grader::check::game {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Outline;
using syntax::Part;
using syntax::Role;
using Mentions = std::map<std::string, int>;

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
    explicit CodeReader(const Parts& parts) : parts_(parts) {}

    bool has_logic() const {
        Mentions mentions;
        for (const SourceFile& file : *parts_.files) {
            for (const Node& name : syntax::identifiers(file.outline.tree().root())) {
                ++mentions[std::string(name.text())];
            }
        }
        return in_any_file(selects) &&
               in_any_file([&](auto& outline) { return keeps_a_variable(outline, mentions); });
    }

    void read(Code& code) const {
        code.is_readable = true;
        code.has_logic = has_logic();
        code.stores_input = in_any_file(stores_input);
        code.may_repeat = in_any_file(repeats);
        for (const SourceFile& file : *parts_.files) {
            const Node root = file.outline.tree().root();
            code.garbled += root.has_error() ? file.outline.tree().text() : "";
            for (const syntax::StringLiteral& string : syntax::string_literals(root)) {
                code.strings.push_back({string.text, is_beside_signal(file.outline, string.node)});
            }
        }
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
                return std::ranges::any_of(call.targets, leads_to_it) &&
                       std::ranges::any_of(loops,
                                           [&](auto& loop) { return loop.contains(call.node); });
            });
        };
        return {
            .name = subprogram.name,
            .line = found.file->evidence("", subprogram.name_node).source,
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

    /// Other than the input, whatever object it is read through, and any that is never used.
    static bool keeps_a_variable(const Outline& outline, Mentions& mentions) {
        return std::ranges::any_of(outline.variables(), [&](const syntax::Variable& variable) {
            return !outline.does(Effect::reads_input, variable.declaration) &&
                   mentions[variable.name] != 1 &&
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

    const Parts& parts_;
};

}  // namespace

bool has_logic(const Parts& parts) {
    return parts.file == nullptr || CodeReader(parts).has_logic();
}

Code read_code(Answer& answer, const Parts& parts, const Model& model) {
    Code code;
    if (parts.file == nullptr) {
        return code;
    }
    const Facts& facts = facts_of(answer.context());
    CodeReader(parts).read(code);
    read_state(code, answer.context(), parts, model);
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

Code::Subprogram read_subprogram(const Parts& parts, const FoundSubprogram& found) {
    Code::Subprogram subprogram = CodeReader(parts).read(found);
    subprogram.is_called = found.file->outline.main_reaches(*found.subprogram);
    for (const SourceFile& file : *parts.files) {
        subprogram.calls +=
            std::ranges::count(file.outline.calls(), subprogram.name, &syntax::Call::name);
    }
    for (const Node& name : syntax::identifiers(found.file->outline.tree().root())) {
        if (subprogram.calls == 0 && name.text() == subprogram.name &&
            name != found.subprogram->name_node) {
            subprogram.named_only = found.file->evidence("", name).source;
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
        while (test.parent().is(Role::brackets) || full_match(test.parent().sign().text(), logic)) {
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
