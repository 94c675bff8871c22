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
            {"Here is your tea.\n", Kind::unspoken, "", false},
        }));
    CAPTURE(screen);
    const text::Prompt prompt = text::read_prompt(screen);
    CHECK(prompt.kind == kind);
    CHECK(prompt.reply == reply);
    CHECK(prompt.restarts == restarts);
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
    auto found = text::menu_keys(
        screen, {{"tea", {"tea"}}, {"coffee", {"coffee"}}, {"juice", {"juice"}}}, {});
    CHECK(found["tea"] + found["coffee"] + found["juice"] == keys);
}

}  // namespace grader::test
