#include "grader/program/probe/slots.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/trees.hpp"

namespace grader::test {

TEST_CASE("variables are found under other names and in collections", "[probe]") {
    const auto [language, code, found] = GENERATE(table<std::string, std::string, std::string>({
        {"python", "BluePos = 0\nred_side = 0\nBluePos = 1", "red_side BluePos"},
        {"python", "at = {'Blue': 0, 'Red': 0}", "at[\"Red\"] at[\"Blue\"]"},
        {"python", "at = dict(blue=0, red=0)", "at[\"red\"] at[\"blue\"]"},
        {"python", "at = [0] * 2", "at[0] at[1]"},
        {"python", "def f():\n  global R, B\n  R = B = 0\nf()\nif x: R = B = abs(B - 1)", "R B"},
        {"python", "red = 'red'\nprint('blue')", ""},
        {"cpp", "int red{0}, blue{0};", "red blue"},
        {"java", "class A { static int[] at = new int[2]; }", "at[0] at[1]"},
        {"csharp", "class A { static bool isRed, isBlue; }", "isRed isBlue"},
    }));
    INFO(code);
    const syntax::Outline outline(tree_in(language, code));
    Strings spelled;
    for (const probe::Slot& slot : probe::find_slots(outline, {"red", "blue"}, {}).all) {
        spelled.push_back(slot.spelled());
    }
    CHECK(join(spelled, " ") == found);
}

}  // namespace grader::test
