#include <algorithm>
#include <map>
#include <span>

#include "grader/languages/prolog/harness.hpp"

namespace grader::languages {
namespace {

using syntax::Lexeme;
using Phrase = std::span<const Lexeme>;
using Swaps = std::map<std::string_view, Strings>;

bool is_symbol(const Lexeme& lexeme, std::initializer_list<std::string_view> among) {
    return lexeme.kind == Lexeme::Kind::symbol && std::ranges::count(among, lexeme.text) > 0;
}

/// The pieces between the separators that stand outside all brackets.
std::vector<Phrase> split_at(Phrase phrase, std::initializer_list<std::string_view> separators) {
    std::vector<Phrase> pieces;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t at = 0; at < phrase.size(); ++at) {
        depth += is_symbol(phrase[at], {"(", "[", "{"}) ? 1 : 0;
        depth -= is_symbol(phrase[at], {")", "]", "}"}) ? 1 : 0;
        if (depth == 0 && is_symbol(phrase[at], separators)) {
            pieces.push_back(phrase.subspan(start, at - start));
            start = at + 1;
        }
    }
    pieces.push_back(phrase.subspan(start));
    return pieces;
}

/// `(a, b)`, but not `(A, B) = (C, D)`.
bool is_bracketed(Phrase phrase) {
    return is_symbol(phrase.front(), {"("}) && split_at(phrase, {")"}).size() == 2 &&
           split_at(phrase, {")"}).back().empty();
}

class PrologMutator {
public:
    explicit PrologMutator(std::string_view text)
        : text_(text), lexemes_(PrologQueries().without_comments(text)) {}

    std::vector<Mutation> mutations() {
        auto start = lexemes_.cbegin();
        for (auto at = start; at != lexemes_.cend(); ++at) {
            if (at->kind == Lexeme::Kind::full_stop) {
                mutate_clause({start, at + 1});
                start = at + 1;
            }
        }
        return all_;
    }

private:
    void mutate_clause(Phrase clause) {
        drop(clause, "", "the clause ");
        const std::vector<Phrase> sides = split_at(clause.first(clause.size() - 1), {":-", "?-"});
        if (sides.front().empty()) {
            return;  // A directive's arguments are mostly declarations.
        }
        mutate_terms(sides.front());
        if (sides.size() == 2) {
            mutate_body(sides.back());
        }
    }

    void mutate_body(Phrase body) {
        for (const Phrase goal : split_at(body, {",", ";", "->", "*->"})) {
            if (goal.empty() || goal.front().text == "true") {
                continue;
            }
            if (is_bracketed(goal)) {
                mutate_body(goal.subspan(1, goal.size() - 2));
            } else {
                drop(goal, "true", "the goal ");
                mutate_terms(goal);
            }
        }
    }

    void mutate_terms(Phrase goal) {
        static const Swaps tests{
            {"<", {"=<", ">="}},    {"=<", {"<", ">"}},     {">", {">=", "=<"}},
            {">=", {">", "<"}},     {"@<", {"@=<", "@>="}}, {"@=<", {"@<", "@>"}},
            {"@>", {"@>=", "@=<"}}, {"@>=", {"@>", "@<"}},  {"=", {"\\="}},
            {"\\=", {"="}},         {"==", {"\\=="}},       {"\\==", {"=="}},
            {"=:=", {"=\\="}},      {"=\\=", {"=:="}}};
        static const Swaps sums{{"+", {"-"}}, {"-", {"+"}}, {"*", {"/"}}, {"/", {"*"}}};
        // Elsewhere `-` makes a pair, and `/` names a predicate.
        const bool is_arithmetic = std::ranges::any_of(goal, [](const Lexeme& one) {
            return one.text == "is" || is_symbol(one, {"<", "=<", ">", ">=", "=:=", "=\\="});
        });
        for (const Lexeme& one : goal) {
            if (is_symbol(one, {"\\+"}) || (one.text == "not" && one.functor)) {
                drop({&one, 1}, one.text == "not" ? "call" : " ", "the negation ");
            } else if (one.kind == Lexeme::Kind::symbol) {
                swap(one, is_arithmetic && sums.contains(one.text) ? sums : tests);
            } else if (const auto other = other_constant(one)) {
                all_.push_back(changing(text_, one.written, *other));
            }
        }
    }

    /// An atom that is an argument, or is compared with something; not a predicate or an operator.
    bool is_plain_atom(const Lexeme& one) const {
        if (one.kind != Lexeme::Kind::atom || one.functor || &one == lexemes_.data()) {
            return false;
        }
        const Lexeme* before = &one - 1;
        if (is_symbol(*before, {"=", "\\=", "==", "\\=="})) {
            return true;
        }
        for (int depth = 0; before != lexemes_.data() && before->kind != Lexeme::Kind::full_stop;
             --before) {
            depth += is_symbol(*before, {")", "]"}) ? 1 : 0;
            if (is_symbol(*before, {"(", "["}) && --depth < 0) {
                if (before->text == "[" || (before - 1)->functor) {
                    return is_symbol(*(&one - 1), {"(", "[", ",", "|"});
                }
                depth = 0;
            }
        }
        return false;
    }

    /// An atom gives way to the nearest other one, which is likeliest to be of its own sort.
    std::optional<std::string> other_constant(const Lexeme& one) const {
        if (one.kind == Lexeme::Kind::number) {
            return next_number(one.text);
        }
        if (!is_plain_atom(one)) {
            return std::nullopt;
        }
        const Lexeme* nearest = nullptr;
        for (const Lexeme& other : lexemes_) {
            if (other.text != one.text && is_plain_atom(other) &&
                (nearest == nullptr || std::abs(&other - &one) < std::abs(nearest - &one))) {
                nearest = &other;
            }
        }
        return nearest == nullptr ? "other" : std::string(nearest->written);
    }

    void drop(Phrase phrase, const std::string& replacement, std::string_view what) {
        all_.push_back(dropping(text_,
                                {phrase.front().written.begin(), phrase.back().written.end()},
                                replacement, what));
    }

    void swap(const Lexeme& one, const Swaps& swaps) {
        if (const auto found = swaps.find(one.text); found != swaps.end()) {
            for (const std::string& other : found->second) {
                all_.push_back(changing(text_, one.written, other));
            }
        }
    }

    std::string_view text_;
    std::vector<Lexeme> lexemes_;
    std::vector<Mutation> all_;
};

}  // namespace

std::vector<Mutation> PrologQueries::mutations(std::string_view text) const {
    return PrologMutator(text).mutations();
}

}  // namespace grader::languages
