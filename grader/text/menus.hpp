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

/// Each key, with the words that go with it.
using MenuEntries = std::vector<std::pair<std::string, std::string>>;

/// The entries of a menu that one line holds, whatever they offer.
MenuEntries entries_on(const std::string& line);

/// Those of every line, wherever it stands.
MenuEntries entries_in(const std::string& screen);

/// For each choice that the menu offers, the key of the entry that fits it best. Of two that fit as
/// well, it is the first.
MenuKeys keys_for(const MenuEntries& menu, const Choices& choices, const Vocabulary& vocabulary);

struct Menu {
    MenuKeys keys;          ///< Empty if there is no menu.
    std::size_t style = 0;  ///< How its entries are laid out.
    std::string unnamed;    ///< The choice that got the one entry which names none.
};

/// The last menu in the text: "1) Tea", "[t] tea", "tea (1)".
Menu read_menu(const std::string& text, const Choices& choices, const Vocabulary& vocabulary);

/// The same menu when it is shown again, perhaps shorter and renumbered.
MenuKeys read_menu_again(const std::string& text, const Menu& first, const Choices& choices,
                         const Vocabulary& vocabulary);

/// What the question at the end of the text offers to have typed, but for ways out: the keys of a
/// menu, or the words of "(tea/coffee)" and "tea or coffee?".
Strings options_in(const std::string& text);

/// The words of that question and of its menu, by which to know it when it comes again.
std::set<std::string> question_in(const std::string& text);
bool is_same_question(const std::set<std::string>& one, const std::set<std::string>& other);

}  // namespace grader::text
