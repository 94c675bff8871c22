#pragma once

#include <utility>
#include <vector>

#include "grader/base/lists.hpp"
#include "grader/syntax/outline.hpp"
#include "grader/text/phrases.hpp"
#include "grader/text/tokens.hpp"

// Finds what a student called the things that a rubric names.
namespace grader::syntax {

enum class Closeness {
    none,
    akin,      ///< One of its words is a short form, a typo or a synonym: `chick_side`.
    within,    ///< It holds the name: `chickenSide`.
    spelling,  ///< It is the `same_name`.
    exact,
};

Closeness closeness(std::string_view written, std::string_view wanted,
                    const text::Vocabulary& vocabulary = {});

/// For each wanted name, the candidate of most merit, or null. A candidate is anything with a
/// `name`, such as a Variable. `merit(candidate, closeness)` gives a number, and 0 rules one out.
/// A candidate serves one name, and never another's if it bears a wanted name exactly.
template <typename Candidate, typename Merit>
std::vector<const Candidate*> resolve(const std::vector<Candidate>& candidates,
                                      const Strings& wanted, Merit merit,
                                      const text::Vocabulary& vocabulary = {}) {
    std::vector<const Candidate*> found;
    Strings taken = wanted;
    for (const std::string& name : wanted) {
        std::pair<int, const Candidate*> best{0, nullptr};
        for (const Candidate& one : candidates) {
            Closeness close = closeness(one.name, name, vocabulary);
            if constexpr (requires { one.value.is(Role::boolean); }) {
                // `win = False` does not count `wins`.
                close = one.value.is(Role::boolean) && is_plural_of(name, one.name)
                            ? Closeness::none
                            : close;
            }
            const bool free = close == Closeness::exact || !is_among(one.name, taken);
            if (const int score = close != Closeness::none && free ? merit(one, close) : 0;
                score > best.first) {
                best = {score, &one};
            }
        }
        found.push_back(best.second);
        taken.push_back(best.second == nullptr ? name : best.second->name);
    }
    return found;
}

/// A merit for when only the name itself will do, or else a plain misspelling of it.
inline constexpr auto by_spelling = [](const auto& /*candidate*/, Closeness close) {
    return close >= Closeness::spelling ? static_cast<int>(close) : 0;
};

/// How a rubric knows one of the subprograms that it asks for.
struct WantedSubprogram {
    std::string name;
    Strings also;
    std::vector<text::Tokens> prints;  ///< Phrases that its strings may hold.
};

/// The subprogram of these files that stands for `name`: by that name or a plain misspelling, else
/// by a name under `also`, else one that reads no input and holds a phrase under `prints`. Stubs
/// never count, nor does one that is a better fit for another of the `listed`. Null if none.
const Subprogram* resolve_subprogram(const std::vector<const Outline*>& files,
                                     const std::string& name,
                                     const std::vector<WantedSubprogram>& listed);

}  // namespace grader::syntax
