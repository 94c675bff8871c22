#include "grader/store/lone_names.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "grader/intake/name_words.hpp"

namespace grader::store {
namespace {

/// Names that are also everyday words of a program or its prompts. They count only with a capital.
bool is_also_a_word(const std::string& word) {
    static const Strings words = split(
        "add answer ask best bill case char day del else end file final game good key last len "
        "line list long low main mark max may min more new not now one page play price read row "
        "self set short small student sum test the true try two val van var will win yes you",
        ' ');
    return word.size() < 3 || std::ranges::count(words, word) > 0;
}

Strings words_in_titles(const Scheme& scheme) {
    Strings titles{scheme.title};
    for (const Scheme::Section& section : scheme.sections) {
        titles.push_back(section.title);
        for (const Scheme::Criterion& criterion : section.criteria) {
            titles.push_back(criterion.title);
        }
    }
    return intake::name_words(join(titles, " "));
}

std::string capitalised(std::string word) {
    if (word.front() >= 'a' && word.front() <= 'z') {
        word.front() = static_cast<char>(word.front() - 'a' + 'A');
    }
    return word;
}

/// Whether what lies between the two is a whole word, and not a function that is being called.
bool stands_alone(std::string_view before, std::string_view after) {
    // The `n` of an escape such as `\n` is no part of the next word.
    static const RE2 ends_in_letter(R"((?:^|[^\\])[\pL\pM]$)");
    static const RE2 carries_on(R"(^[\pL\pM(])");
    constexpr std::size_t two_characters = 8;
    before.remove_prefix(before.size() - std::min(before.size(), two_characters));
    return !RE2::PartialMatch(before, ends_in_letter) && !RE2::PartialMatch(after, carries_on);
}

}  // namespace

LoneNames::LoneNames(const Strings& words, const Scheme& scheme) {
    const Strings task_words = words_in_titles(scheme);
    Strings patterns;
    for (const std::string& word : words) {
        const std::string plain = join(intake::name_words(word), "");
        if (plain.size() < 2 || plain.find_first_of("0123456789") != std::string::npos) {
            continue;
        }
        if (is_also_a_word(plain)) {
            patterns.push_back(RE2::QuoteMeta(capitalised(word)) + "|" +
                               RE2::QuoteMeta(capitalised(plain)));
        } else if (std::ranges::count(task_words, plain) == 0) {
            patterns.push_back("(?i:" + RE2::QuoteMeta(word) + "|" + RE2::QuoteMeta(plain) + ")");
        }
    }
    if (!patterns.empty()) {
        RE2::Options options;
        options.set_longest_match(true);
        pattern_ = std::make_unique<RE2>(join(patterns, "|"), options);
    }
}

LoneNames::~LoneNames() = default;

std::string LoneNames::replaced(const std::string& text, std::string_view replacement) const {
    const std::string_view all = text;
    std::string result;
    std::size_t done = 0;
    re2::StringPiece found;
    while (pattern_ && pattern_->Match(text, done, text.size(), RE2::UNANCHORED, &found, 1)) {
        const auto start = static_cast<std::size_t>(found.data() - text.data());
        const std::size_t end = start + found.size();
        result += all.substr(done, start - done);
        result += stands_alone(all.substr(0, start), all.substr(end))
                      ? replacement
                      : all.substr(start, found.size());
        done = end;
    }
    return result.append(all.substr(done));
}

}  // namespace grader::store
