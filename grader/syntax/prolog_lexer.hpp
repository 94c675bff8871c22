#pragma once

#include <string_view>
#include <vector>

namespace grader::syntax {

struct Lexeme {
    enum class Kind { atom, variable, number, text, symbol, full_stop };

    Kind kind = Kind::symbol;
    std::string_view text;  ///< An atom's has no quotes.
    int line = 0;
    bool functor = false;  ///< A bracket follows at once.
};

/// Prolog's tokens, without comments. Any text gives some; they point into it.
std::vector<Lexeme> lex_prolog(std::string_view text);

}  // namespace grader::syntax
