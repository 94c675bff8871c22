#pragma once

#include <functional>

#include "grader/program/mend/meaning/fix.hpp"
#include "grader/program/mend/syntax/candidate.hpp"

namespace grader::mend {

/// Code that is never right in a language, such as `elseif`. The pattern is matched with a line's
/// mask, and `\1` in the replacement brings in the real text.
struct Rewrite {
    std::string pattern;
    std::string replacement;
    Slip slip;
};

/// What mending must be told of a language. Patterns are RE2's.
struct Traits {
    std::string line_comment = "//";
    bool block_comments = true;
    bool triple_quotes = false;
    char multiline_quote = 0;  ///< Another quotation mark, whose text may span lines.
    char verbatim_prefix = 0;  ///< Before a string that has no escapes, and may span lines.
    bool single_quotes_hold_text = false;
    bool has_strict_equality = false;  ///< `===` and `!==`.
    bool has_fat_arrow = false;        ///< `=>`.
    bool has_references = false;       ///< `&` before a parameter's name shares the variable.
    /// Its compiler blames a statement's first line, and only guesses at the cause.
    bool vague_errors = false;

    /// Keywords and everyday names, with spaces between, for slips in capitals.
    std::string known_words;
    /// A pattern for the words that come before a name where it is declared.
    std::string declaring_words = "void|int|bool|boolean|[sS]tring";
    std::string text_calls;     ///< A pattern for the calls that are usually given text.
    std::string string_prefix;  ///< A pattern for what else may stand right before a string.
    std::string directive;      ///< A pattern for lines that are not the language's own code.
    /// In a line that holds the first, the second goes between values instead of a comma.
    std::pair<std::string, std::string> separator;
    /// In a line that matches the first, the second is what the top of the file lacks.
    std::pair<std::string, std::string> usual_import;
    bool has_static_methods = false;  ///< What one uses must be `static` too.
    std::vector<Rewrite> rewrites;    ///< Tried in order, before those that all languages share.
    std::vector<Finder> finders;      ///< Of slips of meaning, tried after those that all share.

    std::string exit_statement;
    std::string empty_statement = "{}";
    std::string never = "false";  ///< A false condition, whose branch the compiler still accepts.
    /// Patterns for the types that knocking out can give a useless value, unless there is
    /// `no_value`.
    std::string text_types = R"((\w+::)?[sS]tring\??)";
    std::string truth_types = "bool|boolean";
    std::string whole_types = "int|long|short";
    std::string inferred_types = "var|auto";
    std::string no_value;  ///< Fits any variable, if the language has such a value.
};

using Edits = std::vector<syntax::Edit>;

/// How to mend one language's slips. As it stands it serves a language with braces and semicolons,
/// which need only give its traits.
class Repairs {
public:
    Repairs(const syntax::Syntax& syntax, Traits traits);
    virtual ~Repairs() = default;

    const syntax::Syntax& syntax() const { return syntax_; }
    const Traits& traits() const { return traits_; }

    // Code that does not build. Each list of guesses has the likeliest first.

    /// Says how broken a file looks, so that only likely mends reach the compiler; 0 for not at
    /// all. It may remember what it has measured.
    using DamageMeter = std::function<int(const std::string&)>;
    virtual DamageMeter damage_meter() const;
    /// `faulty` is the index of the line at which the compiler stopped.
    virtual Candidates candidates(const CodeLines& listing, const syntax::Outline& outline,
                                  int faulty) const;
    /// Capitals, and the rewrites.
    Draft with_words_mended(Draft draft, const CodeLines& listing) const;
    /// `=` for `==`, and the reverse.
    virtual Draft with_comparisons_mended(const Draft& draft, const std::string& mask) const;
    /// Colons and semicolons. `next` is the mask of the next line of code.
    virtual Drafts with_ending(const Draft& draft, const std::string& mask,
                               const std::string& next) const;

    // Code that builds, but plainly misses its meaning.

    /// Each sees what those before it mended.
    virtual std::vector<Finder> finders() const;
    /// A test that `left` is one of the values, or with a `sign` such as `!=`, none of them.
    virtual std::string compared_with_each(std::string_view left, std::string_view sign,
                                           Strings values) const;
    /// Whether a name is given a value where it stands.
    virtual bool is_written(const syntax::Node& name) const;
    /// Adds the edits that make `writer` change the outer variables of these names, and not its own
    /// copies. `fix` is left with none if that would take another line.
    virtual void share_variables(const Subject& subject, const syntax::Subprogram& writer,
                                 const Strings& names, Fix& fix) const;

    /// The edits that stop the code on a line from doing its job, while the program still builds
    /// and every line keeps its number: a statement does nothing, a declaration gives a useless
    /// value, a condition is false, a loop runs once. There are none for a header or a lone brace.
    Edits knock_out(const syntax::Outline& outline, int line) const;

protected:
    virtual Edits silenced(const syntax::Outline& outline, const syntax::Node& statement) const;
    virtual Edits run_once(const syntax::Node& loop) const;
    /// An edit that keeps the number of every later line.
    virtual syntax::Edit replaced(const syntax::Node& node, std::string text) const {
        return replacing(node, std::move(text));
    }

private:
    const syntax::Syntax& syntax_;
    Traits traits_;
    std::vector<std::unique_ptr<RE2>> patterns_;  ///< Of `traits_.rewrites`.
};

/// For a language that spells `and` and `or` only as signs.
std::vector<Rewrite> words_for_signs();
/// Adds the `new` that an exception needs in some languages.
std::vector<Rewrite> with_missing_new(std::vector<Rewrite> others);

}  // namespace grader::mend
