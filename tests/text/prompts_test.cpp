#include "grader/text/prompts.hpp"

#include "grader/text/menus.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a prompt is known by what it asks for", "[match]") {
    using Kind = text::Prompt::Kind;
    const auto [screen, kind, reply, restarts] =
        GENERATE(table<std::string, Kind, std::string, bool>({
            {"Tea, coffee or juice?\n", Kind::data, "", false},
            {"> ", Kind::data, "", false},
            {"Type your choice and press Enter: ", Kind::data, "", false},
            {"Press Enter to start", Kind::pause, "", false},
            {"Press Enter to play again", Kind::pause, "", true},
            {"What is your name?\n> ", Kind::name, "Sam", false},
            {"Are you ready? (yes/no) ", Kind::consent, "yes", false},
            {"Would you like to play again?\ny/n: ", Kind::consent, "y", true},
            {"Do you want to quit? (y/n) ", Kind::consent, "n", false},
            {"1. Play\n2. Rules\n3. Quit\nChoice: ", Kind::start, "1", false},
            {"Type 'go' to begin: ", Kind::start, "go", false},
            {"(start/help) ", Kind::start, "start", false},
            {"1. Tea\n2. Jam\n3. New game\n4. Quit\nChoice: ", Kind::data, "", false},
            {"1. Order\n2. Quit\nChoice: ", Kind::data, "", false},
            {"1. Continue\n2. Quit\nChoice: ", Kind::consent, "1", false},
            {"1. Play again\n2. Quit\nChoice: ", Kind::start, "1", true},
            {"Round 1 begins!\nYou have 10 tries\nTea? ", Kind::data, "", false},
            {"Here is your tea.\n", Kind::unspoken, "", false},
        }));
    CAPTURE(screen);
    const text::Prompt prompt = text::read_prompt(screen);
    CHECK(prompt.kind == kind);
    CHECK(prompt.reply == reply);
    CHECK(prompt.restarts == restarts);
}

TEST_CASE("a menu's key may stand inside its word", "[match]") {
    const text::Choices choices{{"tea", {"tea"}}, {"juice", {"juice"}}, {"exit", {"exit"}}};
    for (const std::string line : {"(T)ea, (J)uice, e(X)it:", "e(X)it, (J)uice, (T)ea:"}) {
        CHECK(text::keys_for(text::entries_on(line), choices, {}) ==
              text::MenuKeys{{"tea", "T"}, {"juice", "J"}, {"exit", "X"}});
    }
}

TEST_CASE("a menu's keys are read in any layout", "[match]") {
    const auto [screen, keys] = GENERATE(table<std::string, std::string>({
        {"1. Tea\n2. Coffee\n3. Juice\n", "123"},
        {"Juice (1), tea (2) or coffee (3)? ", "231"},
        {"(T)ea, (C)offee or (J)uice? ", "TCJ"},
        {"1) Tea\n2) Coffee\n3) Something cold\n4) Quit\n", "123"},
        {"Tea, coffee or juice? ", ""},
    }));
    CAPTURE(screen);
    auto found = text::read_menu(
                     screen, {{"tea", {"tea"}}, {"coffee", {"coffee"}}, {"juice", {"juice"}}}, {})
                     .keys;
    CHECK(found["tea"] + found["coffee"] + found["juice"] == keys);
}

TEST_CASE("a menu is read again when it is renumbered", "[match]") {
    const text::Choices drinks{{"tea", {"tea"}}, {"milk", {"milk"}}, {"water", {"water"}}};
    const text::Menu first =
        text::read_menu("1. Tea\n2. Milk\n3. From the tap\nPick: ", drinks, {});
    CHECK(text::read_menu_again("Had: tea (1)\n1. Milk\n2. Plain\nPick: ", first, drinks, {}) ==
          text::MenuKeys{{"milk", "1"}, {"water", "2"}});
}

TEST_CASE("a question's options leave out its ways out", "[match]") {
    CHECK(text::options_in("1. Add\n2. Take\n3. Quit\nOption: ") == Strings{"1", "2"});
    CHECK(text::options_in("Hello\nUp or down? ") == Strings{"Up", "down"});
    CHECK(text::options_in("Size (s/m/l): ") == Strings{"s", "m", "l"});
    CHECK(text::options_in("How many? ").empty());
}

TEST_CASE("lines that merely hold numbers are no menu", "[match]") {
    for (const std::string screen :
         {"The number was: 62\nYour score: 0\nAgain? ", "Wins: 1\nLosses: 2\nMove: ",
          "30 is too low.\nPick between 1 and 100. You have 2 attempt(s):\n"}) {
        CAPTURE(screen);
        CHECK(text::read_question(screen).menu.empty());
    }
    CHECK(text::read_question("Score: 7\n1. Play\n2. Quit\n> ").menu.size() == 2);
    CHECK(text::read_question("Tea = 1\nJam = 2\nPie = 3\n> ").menu.size() == 3);
}

}  // namespace grader::test
