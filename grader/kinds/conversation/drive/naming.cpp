#include "grader/kinds/conversation/drive/naming.hpp"

#include <algorithm>
#include <tuple>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/kinds/conversation/drive/spelling.hpp"
#include "grader/syntax/syntax.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

class Namer {
public:
    Namer(const text::Question& question, const Script& script, const Input* refused,
          const text::Vocabulary& vocabulary)
        : question_(question), script_(script), refused_(refused), vocabulary_(vocabulary) {}

    Named named() const {
        static const RE2 brackets(R"([(\[][^)\]]*[)\]])");
        const std::string whole = question_.in_full();
        Asked offered;
        for (const Input& input : script_.inputs()) {
            if (is_offered(input)) {
                offered.push_back(&input);
            }
        }
        if (!offered.empty()) {
            return {{best_of(offered, whole)}, true};
        }
        // What stands in brackets only explains: "Adults (not seniors):".
        std::string main = whole;
        RE2::GlobalReplace(&main, brackets, " ");
        for (const std::string& text : {main, whole}) {
            if (const Asked found = without_extras(mentioned_in(text), text); !found.empty()) {
                const Asked several = together(found, text);
                const Input* best = best_of(found, text);
                return {.inputs = several.size() > 1 ? several : Asked{best},
                        .is_telling = is_told(*best)};
            }
        }
        return named_nearby();
    }

private:
    bool is_told(const Input& input) const {
        return std::ranges::any_of(input.asked, [&](const std::string& phrase) {
            return !text::is_listed(lower(phrase), "plain_words") &&
                   !text::is_listed(lower(phrase), "choosing") &&
                   text::mentions(question_.request, phrase, vocabulary_) > 0;
        });
    }

    /// "Number of tries left 3, enter a guess" only remarks on an optional input.
    Asked without_extras(Asked found, const std::string& text) const {
        static const RE2 last_clause(R"((?s).*[,:;-]\s+(\pL.*))");
        std::string clause;
        const Asked own = full_match(text, last_clause, &clause) ? mentioned_in(clause) : Asked{};
        const auto is_needed = [](const Input& one) { return !one.is_optional; };
        const bool is_alone = std::ranges::count_if(script_.inputs(), is_needed) == 1;
        const bool is_under_way = std::ranges::any_of(script_.inputs(), [&](const Input& one) {
            return is_needed(one) && script_.used(one) > 0 &&
                   (is_alone || script_.values(one).size() > 1) &&
                   (std::ranges::count(found, &one) > 0 || question_.is_bare());
        });
        if (is_under_way || (!own.empty() && std::ranges::none_of(own, &Input::is_optional))) {
            std::erase_if(found, [](const Input* one) { return one->is_optional; });
        }
        return found;
    }

    Named named_nearby() const {
        Strings nearby = question_.above;
        nearby.insert(nearby.begin(), question_.line);
        const bool says_no_more = question_.is_bare();
        for (std::size_t at = 0; at < (says_no_more ? nearby.size() : std::min(2UL, nearby.size()));
             ++at) {
            const bool is_asking = !text::read_question(nearby[at] + "\n").request.empty();
            const Asked found = without_extras(mentioned_in(nearby[at]), nearby[at]);
            if (is_asking ? !found.empty() : says_no_more && found.size() == 1) {
                return {{best_of(found, nearby[at])}, false, !is_asking};
            }
            // An earlier line cannot be what is asked, if this one is a question.
            if (at > 0 && contains(nearby[at], "?") && !text::read_question(nearby[at]).is_bare()) {
                break;
            }
        }
        // A question of a quiz is known by its right answer as well.
        for (const Input* input : script_.pending()) {
            const std::string& value = script_.next(*input);
            if (std::ranges::any_of(question_.menu, [&](const auto& entry) {
                    return !parse_number(value) && lower(entry.second) == lower(value);
                })) {
                return {{input}, true};
            }
        }
        return {};
    }

    bool is_offered(const Input& input) const {
        if (input.choices.size() < 2 || takes_yes_or_no(input, {})) {
            return false;
        }
        if (text::keys_for(question_.menu, input.choices, vocabulary_).size() > 1 ||
            keys_of(input, question_.menu, vocabulary_).size() > 2) {
            return true;
        }
        // Under "Added. The list has 3", "Name:" is no menu. The first "shelf>" may well be one.
        const bool is_first_command = input.is_menu && script_.step() == 0 &&
                                      script_.used(input) == 0 && question_.request.ends_with('>');
        const bool looks_above = question_.menu.empty() &&
                                 (is_first_command || (question_.is_bare() &&
                                                       mentioned_in(question_.in_full()).empty()));
        const std::string text =
            looks_above ? join(question_.above, "\n") + "\n" + question_.line : question_.request;
        const bool lists = contains(text, "/") || contains(text, ",") || contains(text, "\n") ||
                           contains(text, " or ") || contains(text, "|");
        const Asked named = mentioned_in(question_.request);
        const bool names_another =
            std::ranges::any_of(
                named, [&](const Input* one) { return one != &input && script_.left(*one) > 0; }) &&
            std::ranges::count(named, &input) == 0;
        const auto shown = std::ranges::count_if(input.choices, [&](const text::Choice& choice) {
            return std::ranges::any_of(choice.spellings, [&](const auto& one) {
                return one.size() > 1 && text::mentions(text, one, vocabulary_) > 1;
            });
        });
        return lists &&
               (shown > (names_another ? 2 : 1) || (!names_another && lists_letters(input)));
    }

    /// "A, B or C?"
    bool lists_letters(const Input& input) const {
        return std::ranges::all_of(input.choices, [&](const text::Choice& choice) {
            return choice.name.size() == 1 && !parse_number(choice.name) &&
                   partial_match(question_.request,
                                 syntax::compiled("(?i)\\b" + RE2::QuoteMeta(choice.name) + "\\b"));
        });
    }

    long weight_of(const Input& input, const std::string& text) const {
        const bool is_setting = text::holds_one_of(text, "settings");
        long weight = 0;
        for (const std::string& phrase : input.asked) {
            // "Number" says less than "limit", and nothing beside it.
            const Strings words = split(lower(phrase), ' ');
            const bool is_plain = std::ranges::all_of(
                words, [](const auto& word) { return text::is_listed(word, "plain_words"); });
            const long worth =
                !is_plain ? 2 * std::ssize(words) : (is_setting && words.size() == 1 ? 0 : 1);
            weight += text::mentions(text, phrase, vocabulary_) * worth;
        }
        return weight;
    }

    Asked mentioned_in(const std::string& text) const {
        Asked found;
        for (const Input& input : script_.inputs()) {
            if (weight_of(input, text) > 0) {
                found.push_back(&input);
            }
        }
        return found;
    }

    /// "The score for this student" names two, and asks for the one that is still to come.
    const Input* best_of(const Asked& found, const std::string& text) const {
        const Asked pending = script_.pending();
        return *std::ranges::max_element(found, {}, [&](const Input* input) {
            const bool is_due = input == refused_ || script_.left(*input) > 0;
            return std::tuple(is_due, weight_of(*input, text), input == refused_,
                              std::ranges::count(pending, input), script_.used(*input) == 0);
        });
    }

    /// "Width and height:", "Enter two numbers:".
    Asked together(Asked found, const std::string& text) const {
        static const RE2 joined(R"((?i)\b(?:and|then)\b|[&,]|\bseparated\b)");
        static const RE2 denied(text::with_word_lists(R"((?i)\b{denials}\b)"));
        static const RE2 counted(text::with_word_lists(
            R"((?i)\b(?:{requests}|input)\s+(?:\pL+\s+)?({small_counts}|both|[2-9])\s+(?:\pL+\s+)?\pL+s\b)"));
        std::erase_if(found, [&](const Input* input) { return script_.left(*input) == 0; });
        if (std::string word; partial_match(text, counted, &word)) {
            const Strings& counts = text::word_list("small_counts");
            const auto place = std::ranges::find(counts, lower(word));
            const auto count = static_cast<std::size_t>(parse_number(word).value_or(
                place == counts.end() ? 2 : static_cast<double>(place - counts.begin() + 2)));
            if (found.size() == 1 && script_.left(*found.front()) >= count) {
                found.resize(count, found.front());
            }
            return found.size() == count ? found : Asked{};
        }
        if (found.size() == 1 && contains(lower(text), "separated")) {
            found.resize(script_.left(*found.front()), found.front());
            return found;
        }
        if (!partial_match(text, joined) || partial_match(text, denied)) {
            return {};
        }
        std::ranges::stable_sort(found, {}, [&](const Input* one) { return place_of(*one, text); });
        const bool share_a_word = std::ranges::adjacent_find(found, {}, [&](const Input* one) {
                                      return place_of(*one, text);
                                  }) != found.end();
        if (share_a_word || found.size() < 2) {
            return {};
        }
        // The joining word must stand between them.
        const std::size_t first = place_of(*found.front(), text);
        const std::string between = text.substr(first - 1, place_of(*found.back(), text) - first);
        return partial_match(between, joined) || contains(lower(text), "separated") ? found
                                                                                    : Asked{};
    }

    /// The length of the shortest start of the text that names it.
    std::size_t place_of(const Input& input, const std::string& text) const {
        std::size_t end = 0;
        while (end < text.size() && weight_of(input, text.substr(0, end)) == 0) {
            end = std::min(text.find_first_of(" ,", end + 1), text.size());
        }
        return end;
    }

    const text::Question& question_;
    const Script& script_;
    const Input* refused_;
    const text::Vocabulary& vocabulary_;
};

}  // namespace

Named inputs_named(const text::Question& question, const Script& script, const Input* refused,
                   const text::Vocabulary& vocabulary) {
    return Namer(question, script, refused, vocabulary).named();
}

bool awaits_yes_or_no(const Script& script) {
    return std::ranges::any_of(script.pending(), [&](const Input* one) {
        return !one->is_as_sent && takes_yes_or_no(*one, script.values(*one));
    });
}

bool takes_yes_or_no(const Input& input, const Strings& values) {
    Strings all = values;
    append(all, input.usually);
    std::ranges::transform(input.choices, std::back_inserter(all), &text::Choice::name);
    const auto is_yes_or_no = [](const std::string& value) {
        return is_among(lower(value), {"yes", "no", "y", "n", "true", "false"});
    };
    // A word game's letters may include n.
    const auto is_other_letter = [&](auto& value) {
        return value.size() == 1 && !is_yes_or_no(value);
    };
    return std::ranges::any_of(all, is_yes_or_no) && std::ranges::none_of(all, is_other_letter);
}

}  // namespace grader::check::conversation
