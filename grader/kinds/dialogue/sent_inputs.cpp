#include "grader/kinds/dialogue/sent_inputs.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/prompts.hpp"
#include "grader/text/questions.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::dialogue {
namespace {

using conversation::Input;

/// The words that say what a question or an entry is about.
Strings telling_words(const std::string& text) {
    Strings words = split(text::wording_of(text), ' ');
    std::erase_if(words, [](const std::string& word) {
        return word != "first" &&
               (word.size() < 2 || text::is_listed(word, "plain_words") ||
                text::is_listed(word, "requests") || text::is_listed(word, "asking_words"));
    });
    return words;
}

/// Leaves each with the words that no other has, if it has any.
void keep_own_words(const std::vector<Strings*>& lists) {
    Strings all;
    std::ranges::for_each(lists, [&](const Strings* words) {
        const std::set<std::string> distinct(words->begin(), words->end());
        all.insert(all.end(), distinct.begin(), distinct.end());
    });
    const auto is_shared = [&](const auto& word) { return std::ranges::count(all, word) > 1; };
    for (Strings* words : lists) {
        if (!std::ranges::all_of(*words, is_shared)) {
            std::erase_if(*words, is_shared);
        }
    }
}

text::Choices choices_in(const text::MenuEntries& menu) {
    text::Choices choices;
    for (const auto& [key, words] : menu) {
        choices.push_back({words, telling_words(words)});
        choices.back().spellings.push_back(words);
    }
    return choices;
}

/// The rubric's input, if exactly one fits.
template <typename Fits>
const Input* only_one(const conversation::Inputs& named, Fits fits) {
    return std::ranges::count_if(named, fits) == 1 ? &*std::ranges::find_if(named, fits) : nullptr;
}

/// Where a line's question is not known, its value may show which input it is for.
Strings with_questions_by_value(const Strings& lines, Strings screens,
                                const conversation::Inputs& named) {
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const Input* own = only_one(named, [&](auto& one) { return one.is_good(lines[at]); });
        if (screens[at].empty() && own != nullptr && !own->asked.empty()) {
            screens[at] = own->asked.front() + ": ";
        }
    }
    return screens;
}

void add_named(SentInputs& sent, const conversation::Inputs& named) {
    std::set<const Input*> used;
    for (Input& input : sent.inputs) {
        const Input* own = only_one(named, [&](const Input& one) {
            return std::ranges::any_of(one.asked, [&](const std::string& phrase) {
                return text::mentions(join(input.asked, " "), phrase, {}) > 0;
            });
        });
        if (own != nullptr && used.insert(own).second) {
            append(input.asked, own->asked);
        }
    }
    const bool has_menu = std::ranges::any_of(sent.inputs, &Input::is_menu);
    for (const Input& input : named) {
        if (input.is_optional && !used.contains(&input) && !(has_menu && input.is_menu)) {
            sent.inputs.push_back(input);
        }
    }
}

}  // namespace

SentInputs inputs_for(const Strings& lines, const Strings& known_screens,
                      const conversation::Inputs& named) {
    const Strings screens = with_questions_by_value(lines, known_screens, named);
    SentInputs sent;
    std::map<std::string, std::size_t> by_wording;
    std::size_t last = 0;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        if (lines[at].empty() && text::read_prompt(screens[at]).is_pause()) {
            sent.input_of.emplace_back();
            continue;
        }
        const text::Question question = text::read_question(screens[at]);
        const std::string asked = question.request.empty() ? question.line : question.in_full();
        const auto entry = std::ranges::find_if(
            question.menu, [&](const auto& one) { return lower(one.first) == lower(lines[at]); });
        const bool is_menu = entry != question.menu.end();
        // A choice that the menu lacks is still typed at that menu.
        const std::string menu =
            question.menu.empty() ? "" : "menu " + question.menu.front().second;
        const std::string wording =
            is_menu || by_wording.contains(menu) ? menu : text::wording_of(asked);
        const bool goes_on =
            !sent.inputs.empty() && !is_menu &&
            (screens[at].empty() ? sent.inputs[last].asked.empty() : contains(wording, "again"));
        if (const auto known = by_wording.find(wording); known != by_wording.end()) {
            last = known->second;
        } else if (!goes_on) {
            last = sent.inputs.size();
            sent.inputs.push_back({.name = "line " + std::to_string(at + 1),
                                   .asked = telling_words(asked),
                                   .choices = is_menu ? choices_in(question.menu) : text::Choices{},
                                   .is_menu = is_menu,
                                   .is_as_sent = true});
            if (!wording.empty()) {
                by_wording[wording] = last;
            }
        }
        const std::string& name = sent.inputs[last].name;
        // The user's own name is no part of what the first menu leads to.
        const bool follows_a_name =
            is_menu && at == 1 && text::read_prompt(screens[0]).kind == text::Prompt::Kind::name;
        if (follows_a_name || (sent.steps.back().contains(name) && sent.input_of.back() != name)) {
            sent.steps.emplace_back();
        }
        sent.steps.back()[name].push_back(is_menu ? entry->second : lines[at]);
        sent.input_of.push_back(name);
    }
    std::vector<Strings*> lists;
    for (Input& input : sent.inputs) {
        lists.push_back(&input.asked);
    }
    keep_own_words(lists);
    add_named(sent, named);
    return sent;
}

}  // namespace grader::check::dialogue
