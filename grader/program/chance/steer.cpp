#include "grader/program/chance/steer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/program/chance/codes.hpp"

namespace grader::chance {
namespace {

std::string with_capitals(std::string word, std::size_t count) {
    for (std::size_t at = 0; at < std::min(count, word.size()); ++at) {
        word[at] = static_cast<char>(std::toupper(static_cast<unsigned char>(word[at])));
    }
    return word;
}

/// The word as the program's own text spells it, if it has it.
std::optional<std::string> own_spelling(const Outlines& files, const std::string& word) {
    std::set<std::string> spellings;
    for (const syntax::Outline* file : files) {
        for (const auto& literal : syntax::string_literals(file->tree().root())) {
            if (lower(literal.text) == lower(word)) {
                spellings.insert(literal.text);
            }
        }
    }
    if (spellings.empty()) {
        return std::nullopt;
    }
    return spellings.size() == 1 ? *spellings.begin() : "";
}

/// A word that it does not know would go wrong in `hints[word]` or `move == "r"`, through no fault
/// of the program's.
bool needs_own_words(const Flow& flow, const Site& site) {
    return flow.is_a_key(site.node) ||
           std::ranges::any_of(flow.tests_of(site.node), [&](const Flow::Side& side) {
               return syntax::matches(side.other.text(), R"(["']\pL+["'])");
           });
}

File order_for(const Wish& wish, const Outlines& files, const std::vector<Site>& sites) {
    Strings spellings;
    for (const std::string& word : wish.words) {
        const std::string own = own_spelling(files, word).value_or("");
        for (const std::size_t capitals : {std::size_t{0}, word.size(), std::size_t{1}}) {
            spellings.push_back(own.empty() ? with_capitals(lower(word), capitals) : own);
        }
    }
    const bool must = wish.numbers.empty() ? !wish.words.empty() : sites.size() == 1;
    return {"../grader-chance", fmt::format("{}\t{:d}\n{}\n{}\n", wish.samples, must,
                                            join(wish.numbers, "\t"), join(spellings, "\t"))};
}

std::string wrapped(const Site& site, std::size_t index, const std::string& wrapper) {
    // Every line keeps its number.
    const std::string sample = replace_all(replace_all(site.sample, "\r", " "), "\n", " ");
    return (site.target.empty() ? "" : site.target + " = ") +
           fmt::format(fmt::runtime(wrapper), fmt::arg("site", index),
                       fmt::arg("value", site.value), fmt::arg("sample", sample));
}

/// In the program's own letter case.
std::string literal_for(const Site& site, const Wish& wish) {
    if (syntax::is_integer(site.node)) {
        return wish.numbers.empty() ? site.value : wish.numbers.front();
    }
    if (wish.words.empty()) {
        return site.value;
    }
    const std::string word = lower(wish.words.front());
    const bool is_upper = site.value == with_capitals(site.value, site.value.size());
    const std::size_t capitals = is_upper ? word.size() : site.value == lower(site.value) ? 0 : 1;
    return "\"" +
           replace_all(replace_all(with_capitals(word, capitals), "\\", "\\\\"), "\"", "\\\"") +
           "\"";
}

template <typename Text>
languages::Sources rewritten(const program::Variant& answer, const Strings& paths,
                             const std::vector<Site>& sites, const std::string& first_line,
                             Text text_for) {
    std::map<std::string, std::vector<syntax::Edit>> edits;
    for (std::size_t index = 0; index < sites.size(); ++index) {
        const Site& site = sites[index];
        auto& own =
            edits.try_emplace(paths[site.file], 1, syntax::Edit{0, 0, first_line}).first->second;
        own.push_back({site.node.begin(), site.end, text_for(site, index)});
    }
    languages::Sources sources = answer.sources();
    for (File& file : sources.files) {
        file.content = syntax::apply_edits(file.content, edits[file.path]);
    }
    return sources;
}

std::optional<program::Variant> with_helper(const program::Variant& answer, const Strings& paths,
                                            const std::vector<Site>& sites) {
    const Dialect& dialect = *answer.language().chance();
    for (const std::string& wrapper : dialect.wrappers) {
        languages::Sources sources = rewritten(
            answer, paths, sites, dialect.first_line, [&](const Site& site, std::size_t index) {
                return wrapped(site, index,
                               site.sample.empty() ? dialect.wrappers.back() : wrapper);
            });
        std::ranges::transform(dialect.helpers, std::back_inserter(sources.helpers),
                               languages::language_asset);
        if (program::Variant copy = answer.with(std::move(sources)); copy.builds()) {
            return copy;
        }
    }
    return std::nullopt;
}

/// For a program that draws a number for each word, the same wish in its numbers.
std::optional<Wish> in_codes(const Outlines& files, const Dialect& dialect, const Flow& flow,
                             const Wish& wish) {
    if (wish.words.empty() || !wish.numbers.empty() || wish.samples > 0) {
        return std::nullopt;
    }
    const std::vector<Site> sites = find_secrets(files, dialect, flow, {.numbers = true}).sites;
    const auto shuffles = [&](const syntax::Call& call) {
        return is_call_of(call, dialect.shuffles);
    };
    if (sites.empty() || std::ranges::any_of(files.front()->calls(), shuffles)) {
        return std::nullopt;
    }
    Wish coded;
    for (const std::string& word : wish.words) {
        const auto code = code_for(files, flow, sites.front(), word);
        if (!code || std::ranges::any_of(sites, [&](const Site& site) {
                return !site.draw || site.is_item || code_for(files, flow, site, word) != code;
            })) {
            return std::nullopt;
        }
        coded.numbers.push_back(std::to_string(*code));
    }
    return coded;
}

/// For a program that draws the first letter of each word, the same wish in letters. It is empty if
/// the program's letters are others.
std::optional<Wish> in_letters(const Outlines& files, const std::vector<Site>& sites, Wish wish) {
    const auto draws_letters = [&](const Site& site) {
        return !letters_drawn(files, site).empty();
    };
    if (std::ranges::all_of(wish.words, [](const auto& word) { return word.size() == 1; }) ||
        !std::ranges::all_of(sites, draws_letters)) {
        return std::nullopt;
    }
    for (std::string& word : wish.words) {
        word = lower(word.substr(0, 1));
        if (!contains(letters_drawn(files, sites.front()), word)) {
            return Wish{};
        }
    }
    return wish;
}

/// Whether the number behind a word is tested too, other than to choose the word. The two would
/// then disagree.
bool number_is_tested(const Outlines& files, const Dialect& dialect, const Flow& flow,
                      const std::vector<Site>& words) {
    const auto chooses_a_word = [&](const Flow::Side& side) {
        const syntax::Node branch = side.own.enclosing({syntax::Role::statement});
        return std::ranges::any_of(words,
                                   [&](const Site& word) { return branch.contains(word.node); });
    };
    return std::ranges::any_of(find_draws(files, dialect, false), [&](const Site& number) {
        const bool is_behind = std::ranges::any_of(
            words, [&](const Site& word) { return !word.draw || word.draw == number.draw; });
        return !number.is_item && is_behind &&
               !std::ranges::all_of(flow.tests_of(number.node), chooses_a_word);
    });
}

}  // namespace

std::string Wish::key() const {
    return fmt::format("{}\n{}\n{} {} {}", join(numbers, "\t"), join(words, "\t"), surveyed.numbers,
                       surveyed.words, samples);
}

Steered steer(const program::Variant& answer, const Outlines& files, const Strings& paths,
              const Wish& wish) {
    const Dialect* dialect = answer.language().chance();
    if (dialect == nullptr || files.empty()) {
        return {.failed = true};
    }
    const Flow flow(files);
    if (const auto coded = in_codes(files, *dialect, flow, wish)) {
        return steer(answer, files, paths, *coded);
    }
    Steered steered{find_secrets(files, *dialect, flow, wish.sought())};
    const std::vector<Site>& sites = steered.secrets.sites;
    if (sites.empty()) {
        steered.failed = steered.secrets.may_be_hidden;
        return steered;
    }
    if (const auto letters = in_letters(files, sites, wish)) {
        steered.failed = true;
        return letters->is_empty() ? std::move(steered) : steer(answer, files, paths, *letters);
    }
    const bool has_strange_word = std::ranges::any_of(wish.words, [&](const std::string& word) {
        return !own_spelling(files, word) && !contains(letters_drawn(files, sites.front()), word);
    });
    const bool is_unsafe = (!wish.words.empty() && wish.numbers.empty() &&
                            number_is_tested(files, *dialect, flow, sites)) ||
                           std::ranges::any_of(sites, [&](const Site& site) {
                               return (has_strange_word && needs_own_words(flow, site)) ||
                                      (site.is_reused && wish.words.size() > 1);
                           });
    steered.order = order_for(wish, files, sites);
    if (!is_unsafe && steered.secrets.are_literals && wish.numbers.size() + wish.words.size() < 2) {
        steered.copy =
            answer.with(rewritten(answer, paths, sites, "", [&](const Site& site, std::size_t) {
                return literal_for(site, wish);
            }));
    } else if (!is_unsafe) {
        steered.copy = with_helper(answer, paths, sites);
    }
    if (!steered.copy || !steered.copy->builds()) {
        steered.copy.reset();
        steered.failed = true;
    }
    return steered;
}

Log read_log(std::string_view channel) {
    static const RE2 drawn(R"(d (\d+))");
    static const RE2 sampled(R"(s (\d+) (.*))");
    Log log;
    for (const std::string& line :
         lines_of(valid_utf8(channel.substr(0, channel.find(languages::crash_marker))))) {
        std::size_t site = 0;
        if (std::string value; full_match(line, sampled, &site, &value)) {
            log.samples[site].emplace_back(trim(value));
        } else if (full_match(line, drawn, &site)) {
            log.drawn.push_back(site);
        }
    }
    return log;
}

}  // namespace grader::chance
