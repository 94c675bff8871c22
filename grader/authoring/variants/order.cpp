#include <algorithm>

#include "grader/authoring/variants/model.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::variants {
namespace {

using syntax::Effect;
using syntax::Node;
using syntax::Role;

/// The statements that ask one question: its prompt, the reading, and any asking again.
struct Question {
    std::vector<Node> statements;
    Names set;
    Names used;
    std::string prompt;
};

bool overlap(const Names& one, const Names& other) {
    return std::ranges::any_of(one, [&](const std::string& name) { return other.contains(name); });
}

class QuestionFinder {
public:
    explicit QuestionFinder(const Model& model) : model_(model), outline_(model.outline()) {
        for (const syntax::Variable& variable : outline_.variables()) {
            variables_.insert(variable.name);
        }
    }

    /// The longest row of questions that do not depend on each other.
    std::vector<Question> longest() const {
        std::vector<Question> best;
        for (const Node& block : model_.root().find({Role::file, Role::block})) {
            const std::vector<Node> statements = block.children();
            for (std::size_t start = 0; start < statements.size(); ++start) {
                std::vector<Question> row;
                for (std::size_t next = start; next < statements.size();) {
                    const auto question = question_at(statements, next);
                    if (!question || !is_free_of(*question, row)) {
                        break;
                    }
                    next += question->statements.size();
                    row.push_back(*question);
                }
                best = row.size() > best.size() ? row : best;
            }
        }
        return best;
    }

private:
    bool reads(const Node& node) const { return outline_.does(Effect::reads_input, node); }

    /// All the code that running a statement may run.
    std::vector<Node> code_of(const Node& statement) const {
        std::vector<Node> code{statement};
        for (const syntax::Call& call : outline_.calls()) {
            for (const syntax::Subprogram* target : call.targets) {
                if (statement.contains(call.node)) {
                    code.push_back(target->node);
                    for (const syntax::Subprogram* further : outline_.reached_from(target)) {
                        code.push_back(further->node);
                    }
                }
            }
        }
        return code;
    }

    void add(Question& question, const Node& statement) const {
        question.statements.push_back(statement);
        for (const Node& code : code_of(statement)) {
            // A subprogram's own variables are nothing to its caller.
            const auto counts = [&](const std::string& name) {
                return code == statement ? variables_.contains(name)
                                         : std::ranges::any_of(outline_.variables(),
                                                               [&](auto& one) {
                                                                   return one.name == name &&
                                                                          one.inside == nullptr;
                                                               }) &&
                                               !is_local_to(code, name);
            };
            std::ranges::copy_if(names_in(code), std::inserter(question.used, question.used.end()),
                                 counts);
            std::ranges::copy_if(syntax::assigned_in(code),
                                 std::inserter(question.set, question.set.end()), counts);
            for (const syntax::StringLiteral& literal : syntax::string_literals(code)) {
                if (question.prompt.empty() && model_.is_shown(literal.node)) {
                    question.prompt = trim(literal.text);
                }
            }
        }
        for (const syntax::Variable& variable : outline_.variables()) {
            if (statement.contains(variable.name_node)) {
                question.set.insert(variable.name);
            }
        }
        // With no assignment, what is read goes into the variables that are named.
        if (reads(statement) && statement.is(Role::expression_statement) &&
            statement.find({Role::assignment}).empty()) {
            std::ranges::copy_if(
                names_in(statement), std::inserter(question.set, question.set.end()),
                [&](const std::string& name) { return variables_.contains(name); });
        }
    }

    bool is_local_to(const Node& subprogram, const std::string& name) const {
        return std::ranges::any_of(outline_.variables(), [&](const syntax::Variable& one) {
            return one.name == name && one.inside != nullptr && one.inside->node == subprogram;
        });
    }

    bool stays_in_place(const Node& statement) const {
        const auto leaves = [&](const Node& jump) {
            return jump.is({Role::return_statement, Role::throw_statement}) ||
                   !statement.contains(jump.enclosing({Role::loop}));
        };
        return model_.has_own_lines(statement) &&
               std::ranges::none_of(statement.find({Role::return_statement, Role::break_statement,
                                                    Role::continue_statement}),
                                    leaves);
    }

    std::optional<Question> question_at(const std::vector<Node>& statements, std::size_t at) const {
        Question question;
        bool has_prompt = false;
        for (; at < statements.size() && !reads(statements[at]); ++at) {
            const Node& statement = statements[at];
            const bool prompts = statement.is(Role::expression_statement) &&
                                 outline_.does(Effect::prints, statement);
            const bool declares = statement.is(Role::declaration) &&
                                  statement.find({Role::call, Role::creation}).empty();
            if (prompts ? has_prompt : !declares) {
                return std::nullopt;
            }
            has_prompt = has_prompt || prompts;
            add(question, statement);
        }
        // A line that is printed before a question with its own prompt is a heading.
        if (at == statements.size() ||
            (has_prompt &&
             std::ranges::any_of(syntax::string_literals(statements[at]),
                                 [&](auto& one) { return model_.is_shown(one.node); }))) {
            return std::nullopt;
        }
        add(question, statements[at]);
        for (++at; at < statements.size(); ++at) {
            Question more;
            add(more, statements[at]);
            if (!overlap(more.set, question.set) ||
                !(statements[at].is({Role::loop, Role::if_statement}) || !reads(statements[at]))) {
                break;
            }
            add(question, statements[at]);
        }
        const bool is_whole = std::ranges::all_of(
            question.statements, [&](const Node& one) { return stays_in_place(one); });
        return is_whole && !question.set.empty() && !question.prompt.empty()
                   ? std::optional(question)
                   : std::nullopt;
    }

    /// Reading a line after a word finds only the rest of that word's line.
    bool reads_lines(const Question& question) const {
        return std::ranges::any_of(question.statements, [&](const Node& statement) {
            return std::ranges::any_of(code_of(statement), [&](const Node& code) {
                return model_.holds(code.text(), "reads_line");
            });
        });
    }

    bool is_free_of(const Question& question, const std::vector<Question>& others) const {
        const Strings words = syntax::words_of_name(question.prompt);
        const bool has_place =
            !words.empty() && (text::is_listed(words.front(), "sequence_openings") ||
                               text::is_listed(words.back(), "sequence_endings") ||
                               std::ranges::any_of(words, [](const std::string& word) {
                                   return text::is_listed(word, "sequence_words");
                               }));
        return !has_place && std::ranges::none_of(others, [&](const Question& other) {
            return overlap(question.set, other.used) || overlap(question.used, other.set) ||
                   question.prompt == other.prompt || reads_lines(question) != reads_lines(other);
        });
    }

    const Model& model_;
    const syntax::Outline& outline_;
    Names variables_;
};

}  // namespace

Rewrite reordered(const Model& model, int way) {
    const std::vector<Question> questions = QuestionFinder(model).longest();
    if (questions.size() < 2 + static_cast<std::size_t>(way)) {
        return {};
    }
    std::vector<Question> moved = questions;
    // Backwards, or with only the first two changed over.
    std::reverse(moved.begin(), way == 0 ? moved.end() : moved.begin() + 2);
    const auto bounds = [&](const Question& one) {
        const syntax::Node& first = one.statements.front();
        return std::pair(first.begin(), one.statements.back().end());
    };
    Rewrite rewrite;
    Strings prompts;
    for (std::size_t index = 0; index < moved.size(); ++index) {
        const auto [begin, end] = bounds(questions[index]);
        const auto [from, to] = bounds(moved[index]);
        rewrite.edits.push_back({begin, end, model.text().substr(from, to - from)});
        prompts.push_back('"' + moved[index].prompt + '"');
    }
    rewrite.changes = {join(prompts, ", then ")};
    return rewrite;
}

}  // namespace grader::authoring::variants
