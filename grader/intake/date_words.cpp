#include "grader/intake/date_words.hpp"

#include <re2/re2.h>
#include <unicode/dtfmtsym.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "grader/intake/name_words.hpp"

namespace grader::intake {
namespace {

/// One language's words: "Oct" for a month, "PM" for a half of the day, nothing for a weekday.
using DateWords = std::map<std::string, std::string>;

/// Words and numbers apart, with "p. m." as one word.
Strings date_tokens(std::string text) {
    static const RE2 initials(R"((^|\PL)(\pL)\.\PL?(\pL)(\PL|$))");
    static const RE2 number(R"(\p{Nd}+)");
    static const RE2 filler(R"((\d)(?:st|nd|rd|th)\b|(\d)t(\d))");
    RE2::GlobalReplace(&text, filler, R"(\1\2 \3)");
    RE2::GlobalReplace(&text, initials, R"(\1\2\3\4)");
    RE2::GlobalReplace(&text, number, R"( \0 )");
    return name_words(text);
}

/// A number in any script's digits, in ours. Empty for a word.
std::string numeral(const std::string& token) {
    std::string digits;
    const auto text = icu::UnicodeString::fromUTF8(token);
    for (int32_t at = 0; at < text.length() && u_isdigit(text[at]) != 0; ++at) {
        digits += std::to_string(u_charDigitValue(text[at]));
    }
    return digits;
}

DateWords date_words_of(const icu::Locale& language) {
    using Symbols = icu::DateFormatSymbols;
    static const Strings months = split("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", ' ');
    DateWords words{{"am", "AM"}, {"pm", "PM"}};
    UErrorCode status = U_ZERO_ERROR;
    const Symbols symbols(language, status);
    int32_t count = 0;
    const auto add = [&](const icu::UnicodeString* names, const Strings& meanings) {
        for (std::size_t at = 0; at < std::min<std::size_t>(count, meanings.size()); ++at) {
            std::string name;
            const Strings tokens = date_tokens(names[at].toUTF8String(name));
            // Some languages abbreviate a month to its number.
            if (tokens.empty() || !numeral(tokens.front()).empty()) {
                continue;
            }
            if (tokens.size() == 1 || meanings[at].empty()) {
                words.emplace(tokens.front(), meanings[at]);
            }
        }
    };
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
        add(symbols.getMonths(count, Symbols::FORMAT, width), months);
        add(symbols.getMonths(count, Symbols::STANDALONE, width), months);
    }
    add(symbols.getAmPmStrings(count), {"AM", "PM"});
    add(symbols.getWeekdays(count), Strings(8));
    return words;
}

const std::vector<DateWords>& all_date_words() {
    static const std::vector<DateWords> all = [] {
        std::vector<DateWords> languages;
        int32_t count = 0;
        const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
        for (const icu::Locale& locale : std::span(locales, count)) {
            if (std::string_view(locale.getName()).size() == 2) {  // The widely written ones.
                languages.push_back(date_words_of(locale));
            }
        }
        return languages;
    }();
    return all;
}

}  // namespace

std::string date_in_english(std::string text) {
    static const DateWords english = [] {
        DateWords words = date_words_of(icu::Locale::getEnglish());
        words.merge(date_words_of(icu::Locale::getUK()));
        return words;
    }();
    const Strings tokens = date_tokens(std::move(text));
    const std::set<std::string> distinct(tokens.begin(), tokens.end());
    const auto known = [&](const DateWords& words) {
        return std::ranges::count_if(distinct,
                                     [&](const auto& one) { return words.contains(one); });
    };
    const auto reading = [&](const DateWords& words) {
        Strings kept;
        for (const std::string& token : tokens) {
            const auto word = words.find(token);
            kept.push_back(word != words.end() ? word->second : numeral(token));
        }
        // A last word that is not known may be a "noon" or a "pm", unless it is one letter.
        const bool doubtful = !kept.empty() && kept.back().empty() &&
                              !words.contains(tokens.back()) &&
                              icu::UnicodeString::fromUTF8(tokens.back()).length() > 1;
        std::erase(kept, "");
        return join(kept, " ") + (doubtful ? " ?" : "");
    };
    auto most = known(english);
    std::set<std::string> readings{reading(english)};
    // The language is the one that knows most of the words. A tie goes to English.
    const auto in_english = most;
    if (std::ranges::any_of(tokens, [](const std::string& token) {
            return !english.contains(token) && numeral(token).empty();
        })) {
        for (const DateWords& words : all_date_words()) {
            if (const auto count = known(words); count > most) {
                most = count;
                readings = {reading(words)};
            } else if (count == most && count > in_english) {
                readings.insert(reading(words));
            }
        }
    }
    return readings.size() == 1 ? *readings.begin() : "";
}

}  // namespace grader::intake
