#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "grader/base/text.hpp"
#include "grader/result/scheme.hpp"

namespace grader::store {

/// Finds people's names and numbers in text, alone or joined to other letters. It passes over what
/// is more likely the program's own word: replacing that would spoil the work, and so tell the
/// name.
class Names {
public:
    /// Names, ids and email addresses. A word that the scheme's titles use belongs to the task, and
    /// is hidden only as part of a whole name.
    explicit Names(const Strings& names, const Scheme& scheme = {});

    /// With "Anonymous" for each.
    std::string hidden(std::string_view text) const;

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    using Words = std::unordered_set<std::string, Hash, std::equal_to<>>;
    struct Word;

    static std::vector<Word> words_in(std::string_view text);
    void add(const std::string& name);
    bool is_ordinary(std::string_view word) const;
    std::size_t whole_name_at(std::string_view text, const std::vector<Word>& words,
                              std::size_t first) const;
    bool is_name_within(std::string_view word, std::size_t start, std::size_t length) const;
    std::string hidden_word(std::string_view text, const Word& word) const;

    Words task_words_;
    Words ordinary_;  ///< The task's words, and those of any program.
    Words wholes_;    ///< A whole name without its spaces, in any order, or a long id.
    Words plain_;     ///< A word of a name.
    Words doubtful_;  ///< The same, but also an ordinary word: it counts only with a capital.
};

}  // namespace grader::store
