#include "grader/syntax/resolver.hpp"

#include <algorithm>

namespace grader::syntax {
namespace {

enum class Naming { none, other, misspelt, exact };

Naming naming_of(const Subprogram& subprogram, const WantedSubprogram& wanted) {
    const auto is_named = [&](const std::string& name) { return same_name(subprogram.name, name); };
    if (is_named(wanted.name)) {
        return subprogram.name == wanted.name ? Naming::exact : Naming::misspelt;
    }
    return std::ranges::any_of(wanted.also, is_named) ? Naming::other : Naming::none;
}

/// A subprogram's own strings; none if it is one that talks with the user.
Strings texts_shown_by(const Subprogram& subprogram, const Outline& outline) {
    Strings texts;
    if (!subprogram.is_entry && !outline.does(Effect::reads_input, subprogram)) {
        for (const StringLiteral& literal : string_literals(subprogram.body)) {
            if (outline.enclosing(literal.node) == &subprogram) {
                texts.push_back(literal.text);
            }
        }
    }
    return texts;
}

std::ptrdiff_t phrases_in(const std::string& text, const WantedSubprogram& wanted) {
    // A rule of dashes or stars may touch the words.
    const text::Tokens words = text::reduce(replace_all(text, "-", " "));
    return std::ranges::count_if(
        wanted.prints, [&](const text::Tokens& phrase) { return text::holds(words, phrase); });
}

/// How well a subprogram fits, by its name and then by its words. Nothing fits worse than zero.
using Fit = std::pair<Naming, std::ptrdiff_t>;

Fit fit_of(const Subprogram& subprogram, const Outline& outline, const WantedSubprogram& wanted,
           const std::vector<WantedSubprogram>& listed) {
    const Strings texts = texts_shown_by(subprogram, outline);
    const auto known = std::ranges::count_if(texts, [&](const std::string& text) {
        return std::ranges::any_of(
            listed, [&](const WantedSubprogram& one) { return phrases_in(text, one) > 0; });
    });
    const auto fit_for = [&](const WantedSubprogram& one) {
        const Naming naming = naming_of(subprogram, one);
        const std::ptrdiff_t phrases =
            naming >= Naming::misspelt ? 0 : phrases_in(join(texts, " "), one);
        // Its words outweigh a name under `also` if most are another's: `check_won` may report a
        // loss.
        const bool belied = naming == Naming::other && !one.prints.empty() && phrases == 0 &&
                            known > 0 && 2 * known >= std::ssize(texts);
        return Fit(belied ? Naming::none : naming, phrases);
    };
    const Fit fit = fit_for(wanted);
    const bool is_another = std::ranges::any_of(
        listed, [&](const WantedSubprogram& other) { return fit_for(other).first > fit.first; });
    return subprogram.is_stub || is_another ? Fit() : fit;
}

/// In a script a later definition replaces an earlier one; elsewhere the plainest overload serves.
bool supersedes(const Subprogram& later, const Subprogram& earlier, const Outline& outline) {
    return later.name == earlier.name && outline.tree().root().contains(earlier.node) &&
           (outline.tree().table().is_script
                ? later.parent == earlier.parent && later.owner == earlier.owner
                : later.parameters.size() < earlier.parameters.size());
}

}  // namespace

Closeness closeness(std::string_view written, std::string_view wanted,
                    const text::Vocabulary& vocabulary) {
    if (same_name(written, wanted)) {
        return written == wanted ? Closeness::exact : Closeness::spelling;
    }
    const std::string name = lower(wanted);
    const Strings words = words_of_name(written);
    if (is_among(name, words) || (name.size() > 2 && contains(lower(written), name))) {
        return Closeness::within;
    }
    const auto is_akin = [&](const std::string& word) {
        return same_name(word, name) || (word.size() > 2 && name.starts_with(word)) ||
               (vocabulary.like(word, name) == text::Likeness::yes && !are_other_words(word, name));
    };
    return std::ranges::any_of(words, is_akin) ? Closeness::akin : Closeness::none;
}

const Subprogram* resolve_subprogram(const std::vector<const Outline*>& files,
                                     const std::string& name,
                                     const std::vector<WantedSubprogram>& listed) {
    const auto known = std::ranges::find(listed, name, &WantedSubprogram::name);
    const WantedSubprogram wanted = known == listed.end() ? WantedSubprogram{name} : *known;
    std::pair<Fit, const Subprogram*> best;
    for (const Outline* outline : files) {
        for (const Subprogram& subprogram : outline->subprograms()) {
            if (subprogram.is_constructor && subprogram.name != name) {
                continue;
            }
            const Fit fit = fit_of(subprogram, *outline, wanted, listed);
            if (fit > best.first || (fit == best.first && best.second != nullptr &&
                                     supersedes(subprogram, *best.second, *outline))) {
                best = {fit, &subprogram};
            }
        }
    }
    return best.second;
}

}  // namespace grader::syntax
