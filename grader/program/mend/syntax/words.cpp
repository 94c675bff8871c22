#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "grader/base/text.hpp"
#include "grader/program/mend/syntax/candidate.hpp"

namespace grader::mend {
namespace {

using Grammars = std::initializer_list<Grammar>;

constexpr Grammars in_python{Grammar::python};
constexpr Grammars in_cpp{Grammar::cpp};
constexpr Grammars in_java_and_csharp{Grammar::java, Grammar::csharp};
constexpr Grammars in_c_family{Grammar::cpp, Grammar::java, Grammar::csharp};
constexpr Grammars in_all_but_csharp{Grammar::python, Grammar::cpp, Grammar::java};
constexpr Grammars in_all{Grammar::python, Grammar::cpp, Grammar::java, Grammar::csharp};

struct Rewrite {
    Rewrite(Grammars in, const char* from, std::string_view to, Slip why)
        : grammars(in), pattern(from), replacement(to), slip(std::move(why)) {}

    std::vector<Grammar> grammars;
    RE2 pattern;
    std::string_view replacement;
    Slip slip;
};

void add_keyword_rewrites(std::deque<Rewrite>& all) {
    const Slip elif{"else_if", "In Python, a further condition starts with `elif`."};
    const Slip else_if{"else_if", "A further condition starts with `else if`."};
    const Slip then{"foreign_word",
                    "`then`, `do` and `endif` belong to pseudocode: leave them out."};
    const Slip comment{"comment_marker",
                       "A comment starts with `#` in Python, and `//` elsewhere."};
    const Slip header{"function_header", "A function's first line looks like `def name():`."};
    all.emplace_back(in_python, R"(^(?:[Ee]lse ?[Ii]f|elsif|elf)\b)", "elif", elif);
    all.emplace_back(in_python, R"(^else\s+([^:\s].*:)$)", "elif \\1", elif);
    all.emplace_back(in_python, R"(^else\s*(\(.*:|\w+\s*[=!<>].*)$)", "elif \\1", elif);
    all.emplace_back(
        in_python, R"(^elif\s*:)",
        "else:", Slip{"else_if", "`elif` needs a condition. For every other case, use `else`."});
    all.emplace_back(in_c_family, R"(\b(?:elif|elseif|elsif)(\s*\())", "else if\\1", else_if);
    all.emplace_back(in_c_family, R"(\belse\s*(\(.*\)\s*\{?)$)", "else if \\1", else_if);
    all.emplace_back(in_all, R"(^((?:if|elif|else if|while|for)\b.*?)\s+(?i:then|do)(\s*[:{]?)$)",
                     "\\1\\2", then);
    all.emplace_back(in_python, R"(^((?i:end ?(?:if|while|for|def|function)))$)", "# \\1", then);
    all.emplace_back(in_python, R"(^//)", "#", comment);
    all.emplace_back(in_c_family, R"(^#(\s*\w+ \w+ [\w ]+)$)", "//\\1", comment);
    all.emplace_back(in_python, R"(^def\s+(\w+)\s*(:?)$)", "def \\1()\\2", header);
    all.emplace_back(in_python, R"(^def\s+(\w+) (\w+)\s*\()", "def \\1_\\2(", header);
    all.emplace_back(in_python, R"(^(?:define|function|procedure|sub)\s+(\w+\s*\())", "def \\1",
                     header);
    all.emplace_back(in_python, R"(^(\w+\(\):)$)", "def \\1", header);
    all.emplace_back(in_python, R"(^(?:int|var|let|bool)\s+(\w+\s*=))", "\\1",
                     Slip{"foreign_word", "In Python, a variable needs no word before its name."});
}

void add_sign_rewrites(std::deque<Rewrite>& all) {
    const Slip words{"foreign_operator", "Python spells these `and`, `or` and `not`."};
    const Slip signs{"foreign_operator", "This language spells `and` as `&&`, and `or` as `||`."};
    const Slip order{"comparison_sign", "The comparisons are `==`, `!=`, `<=` and `>=`."};
    const Slip arrows{"stream_arrows", "The arrows go `cout <<` and `cin >>`."};
    const Slip joined{"joined_assignments",
                      "Each assignment is a statement of its own: give each its own line."};
    all.emplace_back(in_python, R"(\s*&&\s*)", " and ", words);
    all.emplace_back(in_python, R"(\s*\|\|\s*)", " or ", words);
    all.emplace_back(in_python, R"(!([\w(]))", "not \\1", words);
    all.emplace_back(in_java_and_csharp, R"( and )", " && ", signs);
    all.emplace_back(in_java_and_csharp, R"( or )", " || ", signs);
    all.emplace_back(in_python, R"(^([\w.]+)\s*([+-])[+-];?$)", "\\1 \\2= 1",
                     Slip{"foreign_operator", "Python has no `++` or `--`: use `+= 1` or `-= 1`."});
    all.emplace_back(in_all, R"(===|= =)", "==", order);
    all.emplace_back(in_all, R"(!==|! =| =! | <> )", "!=", order);
    all.emplace_back(in_all, R"(=<)", "<=", order);
    all.emplace_back(in_all_but_csharp, R"(=>)", ">=", order);
    all.emplace_back(in_cpp, R"(\bcin\s*<<)", "cin >>", arrows);
    all.emplace_back(in_cpp, R"(\bcout\s*>>)", "cout <<", arrows);
    all.emplace_back(
        in_python, R"((^|:\s*|=\s*)(print|input)\s*(f?["'].*[^)]|f?["'].*\(.*|\w[^()=]*)$)",
        "\\1\\2(\\3)", Slip{"missing_bracket", "What `print` and `input` show goes in brackets."});
    all.emplace_back(in_python, R"(^(\w+\s*=\s*[\w"'\x01]+)\s*(?:,| and )\s*(\w+\s*=[^=]))",
                     "\\1; \\2", joined);
    all.emplace_back(in_python, R"(^(\w+) and (\w+\s*=[^=]))", "\\1 = \\2", joined);
    all.emplace_back(
        in_c_family, R"(^((?:\}\s*)?(?:else )?(?:if|while))\s+([^(\s][^{;]*?)(\s*\{?)$)",
        "\\1 (\\2)\\3", Slip{"missing_bracket", "A condition goes in round brackets."});
    all.emplace_back(
        in_c_family, R"(^(for\s*\([^;]*),([^;]*),([^;]*\)\s*\{?)$)", "\\1;\\2;\\3",
        Slip{"missing_semicolon", "The three parts of a `for` have `;` between them."});
    all.emplace_back(
        in_c_family, R"('(\x01{3,})')", "\"\\1\"",
        Slip{"single_quotes", "Text goes in double quotes. Single ones hold one letter."});
}

const std::deque<Rewrite>& rewrites() {
    static const std::deque<Rewrite> all = [] {
        std::deque<Rewrite> made;
        add_keyword_rewrites(made);
        add_sign_rewrites(made);
        return made;
    }();
    return all;
}

Strings known_words(Grammar grammar) {
    const std::string shared = "if else while for return break continue class try ";
    if (grammar == Grammar::python) {
        return split(shared + "elif def and or not in import from global pass except print", ' ');
    }
    const std::string braces = shared + "do switch case int void true false static public new ";
    if (grammar == Grammar::cpp) {
        return split(braces + "bool string cout cin endl std using namespace printf scanf", ' ');
    }
    if (grammar == Grammar::java) {
        return split(braces +
                         "boolean String System out println Scanner nextLine nextInt equals "
                         "equalsIgnoreCase toLowerCase import",
                     ' ');
    }
    return split(braces + "bool Console WriteLine Write ReadLine ReadKey ToLower System using",
                 ' ');
}

/// Whether the file gives this very spelling a meaning of its own.
bool is_declared(const Listing& listing, const std::string& word) {
    static const RE2 library("Boolean|Void|Class");
    const RE2 declaration(fmt::format(
        R"(\b{0}\s*=[^=]|\b(def|class|void|int|bool|boolean|[sS]tring|Scanner) +{0}\b)", word));
    return RE2::PartialMatch(listing.mask(), declaration) ||
           (listing.grammar() == Grammar::java && RE2::FullMatch(word, library));
}

/// The right spelling of a word that differs from a known or declared one only in its capitals.
std::string in_right_case(const Listing& listing, const std::string& word) {
    const Strings known = known_words(listing.grammar());
    const auto match = std::ranges::find(known, lower(word), lower);
    if (match != known.end()) {
        return *match == word || is_declared(listing, word) ? word : *match;
    }
    std::string declared;
    const RE2 declaration(
        fmt::format(R"(\b(?:void|int|bool|boolean|[sS]tring) +((?i:{}))\b)", word));
    const bool found = listing.grammar() != Grammar::python &&
                       RE2::PartialMatch(listing.mask(), declaration, &declared);
    return found && declared != word && !is_declared(listing, word) ? declared : word;
}

Draft with_capitals_mended(Draft draft, const Listing& listing) {
    const std::string mask = masked(draft.code, listing.grammar()).mask;
    for (std::size_t at = 0; at < mask.size(); ++at) {
        const std::size_t start = at;
        while (at < mask.size() && is_word_byte(mask[at])) {
            ++at;
        }
        const std::string word = mask.substr(start, at - start);
        const std::string right = word.size() < 2 ? word : in_right_case(listing, word);
        if (right != word) {
            draft.code.replace(start, word.size(), right);
            draft.slips.push_back(wrong_capitals(right, word));
        }
    }
    return draft;
}

}  // namespace

Draft with_words_mended(Draft draft, const Listing& listing) {
    static const RE2 directive(R"(^#\s*(include|define|if|else|endif|pragma|region|endregion))");
    if (RE2::PartialMatch(draft.code, directive)) {
        return draft;
    }
    draft = with_capitals_mended(std::move(draft), listing);
    for (const Rewrite& rewrite : rewrites()) {
        if (std::ranges::count(rewrite.grammars, listing.grammar()) == 0) {
            continue;
        }
        std::string code =
            rewritten(draft.code, listing.grammar(), rewrite.pattern, rewrite.replacement);
        if (code != draft.code) {
            draft = draft.then(std::move(code), rewrite.slip);
        }
    }
    return draft;
}

}  // namespace grader::mend
