#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "grader/base/text.hpp"

namespace grader::text {

using Items = std::set<std::string>;

/// Each label in a text, with every reading of the items that it goes with. The label of items
/// that have none is empty.
using Groups = std::map<Strings, std::set<Items>>;

/// The item that a folded word or number stands for, if any.
using ItemOf = std::function<std::optional<std::string>(const std::string& word)>;

/// Finds lists however they are laid out: under a heading or beside it, in columns, as a printed
/// array, or a sentence for each item. Questions are passed over.
Groups read_groups(const Strings& lines, const ItemOf& item_of);

/// For each item, every description of where it stands: the shape of a line that it has to itself,
/// and its side of a divider such as `~~~`. With these, a table or a picture can be read.
using Places = std::map<std::string, std::set<Strings>>;
Places read_places(const Strings& lines, const ItemOf& item_of);

}  // namespace grader::text
