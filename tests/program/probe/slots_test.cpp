#include "grader/program/probe/slots.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("variables are found under other names and in collections", "[probe]") {
    using syntax::Grammar;
    const auto [grammar, code, found] = GENERATE(table<Grammar, std::string, std::string>({
        {Grammar::python, "BluePos = 0\nred_side = 0\nBluePos = 1", "red_side BluePos"},
        {Grammar::python, "at = {'Blue': 0, 'Red': 0}", "at[\"Red\"] at[\"Blue\"]"},
        {Grammar::python, "at = [0] * 2", "at[0] at[1]"},
        {Grammar::python, "def f():\n  global R, B\n  R = B = 0\nf()\nif x: R = B = abs(B - 1)",
         "R B"},
        {Grammar::python, "red = 'red'\nprint('blue')", ""},
        {Grammar::cpp, "int red{0}, blue{0};", "red blue"},
        {Grammar::java, "class A { static int[] at = new int[2]; }", "at[0] at[1]"},
        {Grammar::csharp, "class A { static bool isRed, isBlue; }", "isRed isBlue"},
    }));
    INFO(code);
    const syntax::Outline outline(syntax::Tree(grammar, code));
    Strings spelled;
    for (const probe::Slot& slot : probe::find_slots(outline, {"red", "blue"}, {}).all) {
        spelled.push_back(slot.spelled());
    }
    CHECK(join(spelled, " ") == found);
}

}  // namespace grader::test
