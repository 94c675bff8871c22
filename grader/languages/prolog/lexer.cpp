#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

using syntax::Lexeme;
using Kind = Lexeme::Kind;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool starts_variable(char c) {
    return (c >= 'A' && c <= 'Z') || c == '_';
}

bool is_alphanumeric(char c) {
    return is_digit(c) || starts_variable(c) || (c >= 'a' && c <= 'z') ||
           static_cast<unsigned char>(c) > 127;
}

bool is_symbol_char(char c) {
    return std::string_view("+-*/\\^<>=~:.?@#&$").find(c) != std::string_view::npos;
}

std::size_t run_length(std::string_view text, bool (*belongs)(char)) {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
}

/// The length of the space or comment at the start.
std::size_t layout_length(std::string_view text) {
    if (text.starts_with('%')) {
        return std::min(text.find('\n'), text.size());
    }
    if (text.starts_with("/*")) {
        return std::min(text.find("*/", 2), text.size() - 2) + 2;
    }
    return static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

/// A quote that is never closed ends with its line.
std::size_t quoted_length(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '\n') {
        const bool doubled = text[at] == text[0] && text.substr(at + 1).starts_with(text[0]);
        if (text[at] == text[0] && !doubled) {
            return at + 1;
        }
        at += doubled || text[at] == '\\' ? 2 : 1;
    }
    return std::min(at, text.size());
}

std::size_t number_length(std::string_view text) {
    if (text.starts_with("0'")) {
        return text.starts_with("0'\\") || text.starts_with("0'''") ? 4 : 3;
    }
    const std::size_t whole = run_length(text, is_alphanumeric);
    const bool fraction =
        whole + 1 < text.size() && text[whole] == '.' && is_digit(text[whole + 1]);
    return fraction ? whole + 1 + run_length(text.substr(whole + 1), is_alphanumeric) : whole;
}

std::pair<Kind, std::size_t> first_lexeme(std::string_view text) {
    const char first = text.front();
    if (const std::size_t length = layout_length(text); length > 0) {
        return {Kind::comment, length};
    }
    if (is_digit(first)) {
        return {Kind::number, number_length(text)};
    }
    if (is_alphanumeric(first)) {
        return {starts_variable(first) ? Kind::variable : Kind::atom,
                run_length(text, is_alphanumeric)};
    }
    if (first == '\'' || first == '"' || first == '`') {
        return {Kind::text, quoted_length(text)};
    }
    if (first == '.' && (text.size() == 1 || layout_length(text.substr(1)) > 0)) {
        return {Kind::full_stop, 1};
    }
    return {Kind::symbol, std::max<std::size_t>(1, run_length(text, is_symbol_char))};
}

/// `'left'` is the atom `left`; `"left"` is taken for it too, as only the quotes differ.
void unquote_plain_atom(Lexeme& lexeme) {
    if (lexeme.kind == Kind::text && lexeme.text.size() > 2) {
        const std::string_view inner = lexeme.text.substr(1, lexeme.text.size() - 2);
        if (std::ranges::all_of(inner, is_alphanumeric)) {
            lexeme.kind = Kind::atom;
            lexeme.text = inner;
        }
    }
}

}  // namespace

std::vector<Lexeme> PrologQueries::lexemes(std::string_view text) const {
    static const Strings built_ins = split(
        "abs append arg assert asserta assertz atom bagof between call delete dif dynamic exclude "
        "fail false findall foldl forall format functor halt include is last length maplist member "
        "memberchk mod msort nl nonvar not nth0 nth1 number once print read repeat retract "
        "retractall reverse select setof sort subtract true use_module var write writeln",
        ' ');
    std::vector<Lexeme> all;
    for (int line = 1; !text.empty();) {
        const auto [kind, length] = first_lexeme(text);
        const std::string_view taken = text.substr(0, length);
        text.remove_prefix(taken.size());
        if (static_cast<unsigned char>(taken.front()) > ' ') {
            Lexeme& one = all.emplace_back(Lexeme{kind, taken, taken, line, text.starts_with('(')});
            unquote_plain_atom(one);
            one.built_in = one.kind == Kind::atom && is_among(one.text, built_ins);
        }
        line += static_cast<int>(std::ranges::count(taken, '\n'));
    }
    return all;
}

}  // namespace grader::languages
