#pragma once

#include <string_view>
#include <vector>

namespace grader::syntax {

struct Lexeme {
    enum class Kind { atom, variable, number, text, symbol, full_stop, comment };

    Kind kind = Kind::symbol;
    std::string_view text;     ///< An atom's has no quotes.
    std::string_view written;  ///< With them.
    int line = 0;
    bool functor = false;   ///< A bracket follows at once.
    bool built_in = false;  ///< An atom that is the language's, and not the student's own choice.
};

/// Reads a language of clauses, for which there is no grammar.
class Lexer {
public:
    virtual ~Lexer() = default;

    /// Any text gives some; they point into it.
    virtual std::vector<Lexeme> lexemes(std::string_view text) const = 0;

    std::vector<Lexeme> without_comments(std::string_view text) const {
        std::vector<Lexeme> all = lexemes(text);
        std::erase_if(all, [](const Lexeme& one) { return one.kind == Lexeme::Kind::comment; });
        return all;
    }
};

}  // namespace grader::syntax
