#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "grader/base/file.hpp"

namespace grader::similarity {

using Hash = std::uint64_t;

Hash hash_of(std::string_view text);

/// Depends on the order of the two.
Hash mix(Hash first, Hash second);

struct Token {
    Hash shape = 0;    ///< The same for all names that a student chose, and for all texts.
    Hash literal = 0;  ///< What a text or a number says; else 0.
    Hash name = 0;     ///< Tells one chosen name from another within an answer; else 0.
};

using Tokens = std::vector<Token>;

/// A keyword, an operator, or the name of something in a library.
Token word_token(std::string_view word);
/// Names in different scopes are unrelated, however they are spelled.
Token name_token(std::string_view kind, std::string_view name, Hash scope);
Token number_token(std::string_view digits);
/// From a literal as written. Its quotes, escapes, case, spacing and punctuation are ignored.
Token text_token(std::string_view quoted);

/// A simple statement, the head of a compound one, or a Prolog goal.
struct Statement {
    static constexpr int no_parent = -1;

    Tokens tokens;
    int parent = no_parent;  ///< Stands earlier in the form.
    int file = 0;
    int first_line = 0;
    int last_line = 0;
};

/// A program without its comments, layout and spelling, in the order of the text.
using NormalForm = std::vector<Statement>;

bool has_normal_form(std::string_view language);

/// Code with syntax errors is read as far as it can be.
NormalForm normal_form_of(std::string_view language, const Files& files);

}  // namespace grader::similarity
