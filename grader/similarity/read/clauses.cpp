#include "grader/similarity/read/statements.hpp"

#include <algorithm>
#include <span>

namespace grader::similarity {
namespace {

using syntax::Lexeme;
using Lexemes = std::span<const Lexeme>;

bool is_sign(const Lexeme& lexeme, std::initializer_list<std::string_view> signs) {
    return lexeme.kind == Lexeme::Kind::symbol &&
           std::ranges::find(signs, lexeme.text) != signs.end();
}

Tokens tokens_of(Lexemes goal, Hash clause) {
    Tokens tokens;
    for (const Lexeme& lexeme : goal) {
        if (lexeme.kind == Lexeme::Kind::variable) {
            tokens.push_back(lexeme.text.starts_with('_')
                                 ? word_token("_")
                                 : name_token("<variable>", lexeme.text, clause));
        } else if (lexeme.kind == Lexeme::Kind::atom && !lexeme.built_in) {
            tokens.push_back(name_token(lexeme.functor ? "<functor>" : "<atom>", lexeme.text, 0));
        } else if (lexeme.kind == Lexeme::Kind::number) {
            tokens.push_back(number_token(lexeme.text));
        } else if (lexeme.kind == Lexeme::Kind::text) {
            tokens.push_back(text_token(lexeme.text));
        } else if (!is_sign(lexeme, {"(", ")", ","})) {
            tokens.push_back(word_token(lexeme.text == "not" ? "\\+" : lexeme.text));
        }
    }
    return tokens;
}

/// The head, then each goal. Brackets that only group goals do not hold them together.
std::vector<Lexemes> parts_of(Lexemes clause) {
    std::vector<Lexemes> parts;
    std::size_t start = 0;
    int inside_term = 0;
    for (std::size_t at = 0; at < clause.size(); ++at) {
        const Lexeme& lexeme = clause[at];
        const bool arguments = at > 0 && clause[at - 1].functor &&
                               clause[at - 1].kind == Lexeme::Kind::atom &&
                               clause[at - 1].text != "not";
        if (is_sign(lexeme, {"[", "{"}) ||
            (is_sign(lexeme, {"("}) && (arguments || inside_term > 0))) {
            ++inside_term;
        } else if (inside_term > 0) {
            inside_term -= is_sign(lexeme, {")", "]", "}"}) ? 1 : 0;
        } else if (is_sign(lexeme, {":-", "-->", ",", ";", "->"})) {
            parts.push_back(clause.subspan(start, at - start));
            start = at + 1;
        }
    }
    parts.push_back(clause.subspan(start));
    return parts;
}

void add_clause(NormalForm& form, Lexemes clause, int file) {
    const Hash scope = form.size() + 1;
    int head = Statement::no_parent;
    for (const Lexemes part : parts_of(clause)) {
        Tokens tokens = tokens_of(part, scope);
        if (!tokens.empty()) {
            form.push_back({std::move(tokens), head, file, part.front().line, part.back().line});
            if (head == Statement::no_parent) {
                head = static_cast<int>(form.size()) - 1;
            }
        }
    }
}

}  // namespace

NormalForm read_clauses(const syntax::Lexer& lexer, const Files& files) {
    NormalForm form;
    for (std::size_t file = 0; file < files.size(); ++file) {
        const std::vector<Lexeme> lexemes = lexer.without_comments(files[file].content);
        for (auto start = lexemes.begin(); start != lexemes.end();) {
            const auto stop =
                std::ranges::find(start, lexemes.end(), Lexeme::Kind::full_stop, &Lexeme::kind);
            add_clause(form, {start, stop}, static_cast<int>(file));
            start = stop == lexemes.end() ? stop : stop + 1;
        }
    }
    return form;
}

}  // namespace grader::similarity
