#include "grader/kinds/game/study/prompts.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using check::game::Prompt;

const check::game::Rules drinks{.choices = {"tea", "coffee", "juice"}};

}  // namespace

TEST_CASE("a prompt is known by what it asks for", "[game]") {
    const auto [text, kind] = GENERATE(table<std::string, Prompt>({
        {"Tea, coffee or juice?\n", Prompt::choice},
        {"> ", Prompt::choice},
        {"Type your choice and press Enter: ", Prompt::choice},
        {"Press Enter to start", Prompt::enter},
        {"What is your name?\n> ", Prompt::name},
        {"Are you ready? (y/n) ", Prompt::yes_or_no},
        {"Would you like to play again?\ny/n: ", Prompt::play_again},
        {"Here is your tea.\n", Prompt::unspoken},
    }));
    CAPTURE(text);
    CHECK(check::game::prompt_of(text, drinks) == kind);
}

TEST_CASE("a menu's keys are read in any layout", "[game]") {
    const auto [text, keys] = GENERATE(table<std::string, std::string>({
        {"1. Tea\n2. Coffee\n3. Juice\n", "123"},
        {"Juice (1), tea (2) or coffee (3)? ", "231"},
        {"(T)ea, (C)offee or (J)uice? ", "TCJ"},
        {"1) Tea\n2) Coffee\n3) Something cold\n4) Quit\n", "123"},
        {"Tea, coffee or juice? ", ""},
    }));
    CAPTURE(text);
    auto found = check::game::menu_keys(text, drinks, {});
    CHECK(found["tea"] + found["coffee"] + found["juice"] == keys);
}

}  // namespace grader::test
