#pragma once

#include <map>

#include "grader/intake/roster.hpp"

namespace grader::intake {

/// Positions in a list of people: none, one, or several if it is ambiguous.
using Positions = std::vector<std::size_t>;

/// Finds students by any of their ids, else by name, however the name is ordered or accented.
class Directory {
public:
    explicit Directory(const std::vector<Person>& people);

    Positions by_id(std::string_view id) const;
    Positions by_name(std::string_view name) const;
    Positions by_id_or_name(std::string_view text) const;

private:
    /// The ways in which a text may fit a person, the surest first.
    enum class Fit { exact_id, loose_id, other_id, mailbox, sorted_name, joined_name };
    using Key = std::pair<Fit, std::string>;

    /// Those who have the first of the keys that anyone has.
    Positions look_up(std::initializer_list<Key> keys) const;

    std::multimap<Key, std::size_t> index_;
};

}  // namespace grader::intake
