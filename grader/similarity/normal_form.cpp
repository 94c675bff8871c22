#include "grader/similarity/normal_form.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>

#include "grader/base/text.hpp"
#include "grader/languages/queries.hpp"
#include "grader/languages/registry.hpp"
#include "grader/similarity/read/statements.hpp"

namespace grader::similarity {
namespace {

bool is_part_of_word(char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) > 127;
}

}  // namespace

Hash hash_of(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

Hash mix(Hash first, Hash second) {
    const std::array both{first, second};
    return XXH3_64bits(both.data(), sizeof both);
}

Token word_token(std::string_view word) {
    return {.shape = hash_of(word)};
}

Token name_token(std::string_view kind, std::string_view name, Hash scope) {
    return {.shape = hash_of(kind), .name = mix(scope, hash_of(name))};
}

Token number_token(std::string_view digits) {
    const std::optional<double> value = parse_number(digits);
    return {.shape = hash_of("<number>"),
            .literal = hash_of(value ? format_number(*value) : lower(digits))};
}

Token text_token(std::string_view quoted) {
    const std::size_t opening = std::min(quoted.find_first_of("\"'`"), quoted.size());
    const std::string text = lower(quoted.substr(opening));
    std::string letters;
    std::string symbols;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\') {
            ++at;
        } else if (is_part_of_word(text[at])) {
            letters += text[at];
        } else if (!contains("\"'` \t\n", text.substr(at, 1))) {
            symbols += text[at];
        }
    }
    return {.shape = hash_of("<text>"), .literal = hash_of(letters.empty() ? symbols : letters)};
}

bool has_normal_form(std::string_view language) {
    const languages::Language* known = languages::find_language(language);
    return known != nullptr && (known->syntax() != nullptr || known->queries() != nullptr);
}

NormalForm normal_form_of(std::string_view language, const Files& files) {
    if (!has_normal_form(language)) {
        return {};
    }
    const languages::Language& known = *languages::find_language(language);
    return known.syntax() != nullptr ? read_statements(*known.syntax(), files)
                                     : read_clauses(*known.queries(), files);
}

}  // namespace grader::similarity
