#include <fmt/format.h>

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/program/mend/repairs.hpp"

namespace grader::mend {
namespace {

/// A language's own rewrites, among those that it shares with others.
std::vector<Rewrite> all_rewrites(const Traits& traits, bool has_braces) {
    const Slip else_if{"else_if", "A further condition starts with `else if`."};
    const Slip order{"comparison_sign", "The comparisons are `==`, `!=`, `<=` and `>=`."};
    std::vector<Rewrite> all;
    const auto add = [&](bool applies, const char* from, const char* to, const Slip& slip) {
        if (applies) {
            all.push_back({from, to, slip});
        }
    };
    add(has_braces, R"(\b(?:elif|elseif|elsif)(\s*\())", "else if\\1", else_if);
    add(has_braces, R"(\belse\s*(\(.*\)\s*\{?)$)", "else if \\1", else_if);
    add(traits.line_comment == "//", R"(^#(\s*\w+ \w+ [\w ]+)$)", "//\\1",
        {"comment_marker", "In this language, a comment starts with `//`."});
    all.insert(all.end(), traits.rewrites.begin(), traits.rewrites.end());
    add(true, R"(^((?:if|elif|else if|while|for)\b.*?)\s+(?i:then|do)(\s*[:{]?)$)", "\\1\\2",
        pseudocode());
    add(!traits.has_strict_equality, "===", "==", order);
    add(!traits.has_strict_equality, "!==", "!=", order);
    add(true, "= =", "==", order);
    add(true, "! =| =! | <> ", "!=", order);
    add(true, "=<", "<=", order);
    add(!traits.has_fat_arrow, "=>", ">=", order);
    add(has_braces, R"(^((?:\}\s*)?(?:else )?(?:if|while))\s+([^(\s][^{;]*?)(\s*\{?)$)",
        "\\1 (\\2)\\3", {"missing_bracket", "A condition goes in round brackets."});
    add(has_braces, R"(^(for\s*\([^;]*),([^;]*),([^;]*\)\s*\{?)$)", "\\1;\\2;\\3",
        {"missing_semicolon", "The three parts of a `for` have `;` between them."});
    add(!traits.single_quotes_hold_text, R"('(\x01{3,})')", "\"\\1\"",
        {"single_quotes", "Text goes in double quotes. Single ones hold one letter."});
    return all;
}

/// Whether the file gives this very spelling a meaning of its own.
bool is_declared(const CodeLines& listing, const std::string& word) {
    return partial_match(listing.mask(), RE2(fmt::format(R"(\b{0}\s*=[^=]|\b(class|{1}) +{0}\b)",
                                                         word, listing.traits().declaring_words)));
}

/// The right spelling of a word that differs from a known or declared one only in its capitals.
std::string in_right_case(const CodeLines& listing, const std::string& word) {
    const syntax::SyntaxTable& table = listing.repairs().syntax().table();
    const Strings known =
        split("if else while for return break continue class try " +
                  std::string(table.blocks_are_indented ? "" : "do switch case true false new ") +
                  listing.traits().known_words,
              ' ');
    if (const auto match = std::ranges::find(known, lower(word), lower); match != known.end()) {
        return is_among(word, known) || is_declared(listing, word) ? word : *match;
    }
    // A script's own names are not checked until it runs.
    std::string declared;
    const bool found =
        !table.is_script && partial_match(listing.mask(),
                                          RE2(fmt::format(R"(\b(?:{}) +((?i:{}))\b)",
                                                          listing.traits().declaring_words, word)),
                                          &declared);
    return found && declared != word && !is_declared(listing, word) ? declared : word;
}

Draft with_capitals_mended(Draft draft, const CodeLines& listing) {
    const std::string mask = masked(draft.code, listing.traits()).mask;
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

Repairs::Repairs(const syntax::Syntax& syntax, Traits traits)
    : syntax_(syntax), traits_(std::move(traits)) {
    traits_.rewrites = all_rewrites(traits_, !syntax.table().blocks_are_indented);
    for (const Rewrite& rewrite : traits_.rewrites) {
        patterns_.push_back(std::make_unique<RE2>(rewrite.pattern));
    }
}

std::vector<Rewrite> words_for_signs() {
    const Slip signs{"foreign_operator", "This language spells `and` as `&&`, and `or` as `||`."};
    return {{" and ", " && ", signs}, {" or ", " || ", signs}};
}

std::vector<Rewrite> with_missing_new(std::vector<Rewrite> others) {
    others.push_back({R"(\bthrow (\p{Lu}\w*\s*\())",
                      R"(throw new \1)",
                      {"missing_new", "An exception is an object, and is made with `new`."}});
    return others;
}

Draft Repairs::with_words_mended(Draft draft, const CodeLines& listing) const {
    if (!traits_.directive.empty() && partial_match(draft.code, RE2(traits_.directive))) {
        return draft;
    }
    draft = with_capitals_mended(std::move(draft), listing);
    for (std::size_t index = 0; index < patterns_.size(); ++index) {
        const Rewrite& rewrite = traits_.rewrites[index];
        std::string code = rewritten(draft.code, traits_, *patterns_[index], rewrite.replacement);
        if (code != draft.code) {
            draft = draft.then(std::move(code), rewrite.slip);
        }
    }
    return draft;
}

}  // namespace grader::mend
