#pragma once

#include <map>

#include "grader/text/phrases.hpp"

namespace grader::text {

/// Something that a program may offer.
struct Choice {
    std::string name;
    Strings spellings;  ///< Each way in which a menu might give it, the name first.
};
using Choices = std::vector<Choice>;

/// What to type, by the choice's name.
using MenuKeys = std::map<std::string, std::string>;

/// The keys of the last menu in the text: "1) Tea", "[t] tea", "tea (1)". None if it has no menu.
MenuKeys menu_keys(const std::string& text, const Choices& choices, const Vocabulary& vocabulary);

}  // namespace grader::text
