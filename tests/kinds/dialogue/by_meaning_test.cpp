#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("a stray question does not swallow a send", "[dialogue][by-meaning]") {
    const ShortRubric rubric({"dialogue: [send: '2', send: '3', number: 5, exit: 0]"});
    const auto verdict = [&](const std::string& sum) {
        return rubric
            .verdicts("main.py", R"(
name = input('What is your name? ')
assert input('1. Start\n2. Quit\n') == '1'
a = int(input('A: '))
assert input('Ready? (yes/no) ') == 'yes'
b = int(input('B: '))
print(name, 'gets', )" + sum + ")\nassert input('Play again? (y/n) ') == 'n'\n")
            .front();
    };
    CHECK(verdict("a + b") == "earned");
    CHECK(verdict("a * b").starts_with("lost: After you typed `2`, `3`"));
}

TEST_CASE("a choice that the menu lacks is typed there too", "[dialogue][by-meaning]") {
    const Workspace workspace;
    workspace.write("a.py",
                    "input('What is your name? ')\n" +
                        read_file(source_path("rubrics/examples/shopping-list/shopping.py")));
    CHECK_THAT(workspace.grader({"try", "shopping-list", "a.py"}).out, Has("Total: 8/8"));
}

TEST_CASE("a screen that never changes, and asks nothing, raises no doubt",
          "[dialogue][by-meaning]") {
    const Workspace workspace;
    workspace.write("a.py",
                    "while True:\n    print('bread milk tea.', *range(100))\n    input('> ')");
    CHECK_THAT(workspace.grader({"try", "shopping-list", "a.py"}).out, Has("✗ Saves the list"));
}

TEST_CASE("a send goes to the question that the reference asks there", "[dialogue][by-meaning]") {
    const ShortRubric rubric({"dialogue: [send: '7', send: '2', send: Tuesday, number: 5]"},
                             "reference: model.py");
    rubric.write("model.py",
                 "a = int(input('How many adults? '))\nc = int(input('How many children? '))\n"
                 "print(a - c if input('Which day? ') == 'Tuesday' else 0)\n");
    const std::string reordered =
        "d = input('1) Monday\\n2) Tuesday\\nDay: ')\nc = int(input('Children: '))\n"
        "a = int(input('Adults: '))\n";
    const auto verdict = [&](const std::string& code) {
        return rubric.verdicts("main.py", code).front();
    };
    CHECK(verdict(reordered + "print(a - c if d == '2' else 0)") == "earned");
    CHECK(verdict(reordered + "print(a + c)").starts_with("lost"));
    CHECK(verdict("print(int(input()) + int(input()), input())").starts_with("lost"));
    CHECK(verdict("input('Film: ')\n" + reordered + "print(a - c)") == "earned");
    CHECK(verdict("input('Film: ')\n" + reordered + "print(a + c)").starts_with("lost"));
    CHECK(verdict("input('Film number: ')\n" + reordered + "print(a + c)").starts_with("review"));
    CHECK(verdict("a, c = map(int, input('Adults and children: ').split())\n"
                  "print(a - c if input('Day (mon/tue/wed): ') == 'tue' else 0)") == "earned");
}

TEST_CASE("a send that tests letter case is typed as it stands", "[dialogue][by-meaning]") {
    const ShortRubric rubric({"dialogue: [expect: tea, send: 'YES', expect: pouring]"});
    CHECK(rubric.verdicts("main.py", "if input('Tea? (yes/no) ') == 'yes': print('Pouring')")
              .front()
              .starts_with("lost"));
}

TEST_CASE("a transcript allows a stray question, and questions in another order",
          "[dialogue][by-meaning]") {
    const ShortRubric rubric({R"(transcript: "Sums\nFirst: 7\nSecond: 2\nIt is 5\n")"});
    const auto verdict = [&](const std::string& code) {
        return rubric.verdicts("main.py", "print('Sums')\n" + code).front();
    };
    const std::string asks = "b = int(input('Second: '))\na = int(input('First: '))\n";
    const std::string greets =
        "print('Hello', input('Your name: '))\ninput('Press Enter to start')\n";
    CHECK(verdict(greets + asks + "print('It is', a - b)") == "earned");
    CHECK(contains(verdict(greets + asks + "print('It is', a + b)"), "It is 9"));
    CHECK(verdict("input('Colour: ')\n" + asks + "print('It is', a - b)").starts_with("lost"));
}

}  // namespace grader::test
