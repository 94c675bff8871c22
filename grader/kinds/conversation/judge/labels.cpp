#include "grader/kinds/conversation/judge/labels.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::check::conversation {
namespace {

bool has_ending(const std::string& longer, const std::string& stem) {
    return stem.size() > 2 && longer.starts_with(stem) &&
           text::is_listed(longer.substr(stem.size()), "label_endings");
}

/// The other words of the entry of `list` that holds `word`.
Strings listed_with(const std::string& word, std::string_view list) {
    Strings others;
    for (const std::string& entry : text::word_list(list)) {
        if (const Strings words = split(entry, ' '); is_among(word, words)) {
            append(others, words);
        }
    }
    std::erase(others, word);
    return others;
}

/// Whether the label is there, other than as part of a longer one: "total" is not in "sub total".
bool stands_in(const Strings& words, const Label& label, const Labels& rivals) {
    const std::set<std::string> own = label.found_in(words);
    return !own.empty() && std::ranges::none_of(rivals, [&](const Label& rival) {
        const std::set<std::string> other = rival.found_in(words);
        return other.size() > own.size() && std::ranges::includes(other, own);
    });
}

}  // namespace

bool is_same_word(const std::string& written, const std::string& wanted) {
    if (written == wanted || has_ending(written, wanted) || has_ending(wanted, written)) {
        return true;
    }
    // "Bestseller", "highscore".
    if (wanted.size() > 3 && written.size() > wanted.size() + 3 && written.starts_with(wanted)) {
        return true;
    }
    static const text::Vocabulary plain;
    return wanted.size() > 5 && written.size() > 4 && written.size() + 1 >= wanted.size() &&
           plain.like(written, wanted) == text::Likeness::yes;
}

Label::Label(const std::string& name, const Strings& wordings, const text::Vocabulary& vocabulary)
    : name_(name) {
    for (const std::string& wording : wordings.empty() ? Strings{name} : wordings) {
        Strings words = label_words(wording);
        const auto is_filler = [](auto& word) { return text::is_listed(word, "label_fillers"); };
        if (!std::ranges::all_of(words, is_filler)) {
            std::erase_if(words, is_filler);
        }
        append(own_words_, words);
        std::vector<Forms>& forms = wordings_.emplace_back();
        for (const std::string& word : words) {
            append(forms.emplace_back(vocabulary.forms_of(word)),
                   listed_with(word, "kindred_labels"));
        }
    }
}

void Label::yield_to(const Label& other) {
    for (std::vector<Forms>& wording : wordings_) {
        for (Forms& forms : wording) {
            std::erase_if(forms, [&](const std::string& form) {
                return is_among(form, other.own_words_) && !is_among(form, own_words_);
            });
        }
    }
}

std::string Label::described() const {
    return "the " + replace_all(name_, "_", " ");
}

std::set<std::string> Label::found_in(const Strings& words) const {
    std::set<std::string> best;
    for (const std::vector<Forms>& wording : wordings_) {
        std::set<std::string> found;
        const auto is_there = [&](const std::string& form) {
            for (std::size_t at = 0; at < words.size(); ++at) {
                const bool is_parted = at > 0 && words[at - 1] + words[at] == form;
                if (is_parted || is_same_word(words[at], form)) {
                    found.insert({words[at], words[is_parted ? at - 1 : at]});
                    return true;
                }
            }
            return false;
        };
        if (std::ranges::all_of(
                wording, [&](auto& forms) { return std::ranges::any_of(forms, is_there); }) &&
            found.size() > best.size()) {
            best = std::move(found);
        }
    }
    return best;
}

bool Label::is_a_share() const {
    return std::ranges::any_of(wordings_, [](const std::vector<Forms>& wording) {
        return std::ranges::any_of(wording,
                                   [](const Forms& forms) { return is_among("percent", forms); });
    });
}

Labels Label::opposites() const {
    Labels all;
    for (const std::vector<Forms>& wording : wordings_) {
        for (const Forms& forms : wording) {
            for (const std::string& form : forms) {
                for (const std::string& other : listed_with(form, "opposite_labels")) {
                    all.emplace_back(other, Strings{}, text::Vocabulary{});
                }
            }
        }
    }
    return all;
}

std::vector<Owner> owners_of(const Shown& shown, const Label& label, const Labels& rivals) {
    Labels others = label.opposites();
    std::ranges::copy_if(rivals, std::back_inserter(others),
                         [&](const Label& rival) { return rival.name() != label.name(); });
    const auto has_rival = [&](const Strings& words) {
        return std::ranges::any_of(others,
                                   [&](auto& one) { return stands_in(words, one, {label}); });
    };
    std::vector<Owner> owners;
    std::set<std::size_t> answered;  // Lines on which the label has a number of its own.
    std::set<std::size_t> claimed;   // And those on which a rival has.
    for (const Figure& figure : shown.figures) {
        const bool is_beside = stands_in(figure.beside, label, others);
        const bool is_headed = stands_in(figure.above, label, others);
        if (figure.is_share && label.is_a_share() && label.found_in({"percent"}).size() == 1) {
            owners.push_back(Owner::own);
        } else if (is_beside || is_headed) {
            const bool is_alone = !has_rival(figure.beside);
            owners.push_back(is_alone ? Owner::own : Owner::shared);
            if (is_alone && shown.is_news(figure) && !figure.is_share) {
                answered.insert(figure.line);
            }
        } else {
            owners.push_back(has_rival(figure.beside) ? Owner::rival : Owner::nobody);
            if (owners.back() == Owner::rival && !figure.is_second_reading) {
                claimed.insert(figure.line);
            }
        }
    }
    for (std::size_t at = 0; at < owners.size(); ++at) {
        const std::size_t line = shown.figures[at].line;
        const Strings& words = shown.lines[line].words;
        if (owners[at] == Owner::own || (owners[at] == Owner::rival && answered.contains(line))) {
            continue;
        }
        if (stands_in(words, label, others)) {
            owners[at] = Owner::shared;
        } else if (owners[at] == Owner::nobody && has_rival(words) && !claimed.contains(line)) {
            owners[at] = Owner::rival;
        }
    }
    return owners;
}

}  // namespace grader::check::conversation
