
#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

using syntax::Lexeme;
using Kind = Lexeme::Kind;

Kind kind_of(std::string_view token) {
    const auto first = static_cast<unsigned char>(token.front());
    if (first == '%' || token.starts_with("/*")) {
        return Kind::comment;
    }
    if (first >= '0' && first <= '9') {
        return Kind::number;
    }
    if (first == '_' || (first >= 'A' && first <= 'Z')) {
        return Kind::variable;
    }
    if (first > 127 || (first >= 'a' && first <= 'z')) {
        return Kind::atom;
    }
    return contains("'\"`", token.substr(0, 1)) ? Kind::text : Kind::symbol;
}

}  // namespace

std::vector<Lexeme> PrologQueries::lexemes(std::string_view text) const {
    // A quote that is never closed ends with its line.
    static const RE2 token(
        R"((?s)[\x00- ]+|%[^\n]*|/\*.*?(?:\*/|$)|0'(?:\\.|''|.)|\d\w*(?:\.\d\w*)?|[\w\x80-\xff]+)"
        R"(|'(?:''|\\.|[^'\n])*'?|"(?:""|\\.|[^"\n])*"?|`[^`\n]*`?|[-+*/\\^<>=~:.?@#&$]+|.)",
        RE2::Latin1);
    static const RE2 full_stop(R"(^\.(?:$|[\x00- %]|/\*))", RE2::Latin1);
    static const RE2 quoted_word(R"(.[\w\x80-\xff]+.)", RE2::Latin1);
    static const Strings built_ins = split(
        "abs append arg assert asserta assertz atom bagof between call delete dif dynamic exclude "
        "fail false findall foldl forall format functor halt include is last length maplist member "
        "memberchk mod msort nl nonvar not nth0 nth1 number once print read repeat retract "
        "retractall reverse select setof sort subtract true use_module var write writeln",
        ' ');
    std::vector<Lexeme> all;
    for (int line = 1; !text.empty();) {
        const bool ends_clause = text.front() == '.' && partial_match(text, full_stop);
        re2::StringPiece rest = piece_of(text);
        RE2::Consume(&rest, token);
        const std::string_view taken = text.substr(0, ends_clause ? 1 : text.size() - rest.size());
        text.remove_prefix(taken.size());
        Lexeme one{ends_clause ? Kind::full_stop : kind_of(taken), taken, taken, line,
                   text.starts_with('(')};
        // `'left'` is the atom `left`; `"left"` is taken for it too, as only the quotes differ.
        if (one.kind == Kind::text && full_match(taken, quoted_word)) {
            one.kind = Kind::atom;
            one.text = taken.substr(1, taken.size() - 2);
        }
        one.built_in = one.kind == Kind::atom && is_among(one.text, built_ins);
        if (static_cast<unsigned char>(taken.front()) > ' ') {
            all.push_back(one);
        }
        line += static_cast<int>(std::ranges::count(taken, '\n'));
    }
    return all;
}

}  // namespace grader::languages
