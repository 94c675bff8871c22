#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("validation asks again until the value is right", "[conversation]") {
    const ShortRubric rubric({"validates: {input: age, accepts: [11, 18], refuses: [10, 19]}"},
                             "inputs:\n  age: {usually: 14}\n  town: {usually: Hull}\n");
    const auto verdict = [&](const std::string& check) {
        return rubric
            .verdicts("main.py", "a = int(input('Age? '))\n" + check + "\ninput('Town? ')\n")
            .front();
    };
    CHECK(verdict("while not 11 <= a <= 18: a = int(input('Once more: '))") == "earned");
    CHECK(verdict("while input('Town? ') and not 11 <= a <= 18: a = int(input('Age? '))\nexit()") ==
          "earned");
    CHECK(contains(verdict("if not 11 <= a <= 18: a = int(input('Age? '))"), "keep asking"));
    CHECK(contains(verdict("while not 11 < a <= 18: a = int(input('Age? '))"), "refused `11`"));
    CHECK(contains(verdict("while a < 11: a = int(input('Age? '))"), "accepted `19`"));
    CHECK(contains(verdict("if not 11 <= a <= 18: print('Invalid'); exit()"),
                   "did not ask for it again"));
}

TEST_CASE("a program that need not ask again must check again if it does", "[conversation]") {
    const ShortRubric rubric(
        {"validates: {input: age, accepts: [11], refuses: [10], asks_again: false}"},
        "inputs:\n  age: {usually: 14}\n");
    const auto verdict = [&](const std::string& then) {
        return rubric
            .verdicts("main.py", "a = int(input('Age? '))\nif a < 11: print('Invalid'); " + then +
                                     "\nprint('Added')\n")
            .front();
    };
    CHECK(verdict("exit()") == "earned");
    CHECK(contains(verdict("a = int(input('Age? '))"), "keep asking"));
}

TEST_CASE("a bare request to try again refuses a word's capitals", "[conversation]") {
    const ShortRubric rubric({"validates: {input: move, accepts: [rock, ROCK]}"},
                             "inputs:\n  move: {usually: rock}\n");
    const auto verdict = [&](const std::string& folding) {
        return rubric
            .verdicts("main.py", "while True:\n    m = input('Move: ')\n    while m" + folding +
                                     " != 'rock': m = input('try again ')\n    print('Draw')\n")
            .front();
    };
    CHECK(verdict(".lower()") == "earned");
    CHECK(contains(verdict(""), "refused `ROCK`"));
}

TEST_CASE("in a game a refusal is known by contrast, and may have to be free", "[conversation]") {
    const ShortRubric rubric({"validates: {input: guess, accepts: [1, 9], refuses: [0, 10]}",
                              "given: {guess: [2, 8, 5]}\n        ignores: {guess: 10}"},
                             "inputs:\n  guess: {}\n");
    const auto verdicts = [&](const std::string& check) {
        Strings found = rubric.verdicts("main.py", R"(
n = g = 0
while g != 5:
    g = int(input('Guess: '))
    n += 1
    )" + check + "\n    print(g, 'is', 'small' if g < 5 else 'big')\nprint('Taken:', n)\n");
        for (std::string& one : found) {
            one = split(one, ':').front();
        }
        return found;
    };
    CHECK(verdicts("if not 1 <= g <= 9: print('Silly!'); n -= 1; continue") ==
          Strings{"earned", "earned"});
    CHECK(verdicts("if not 1 <= g <= 9: print('Silly!'); continue") == Strings{"earned", "lost"});
    CHECK(verdicts("if not 1 < g <= 9: print('Silly!'); n -= 1; continue") ==
          Strings{"lost", "earned"});
    CHECK(verdicts("pass") == Strings{"lost", "lost"});
}

TEST_CASE("a prompt in new words asks again, and an offer of another round does not",
          "[conversation]") {
    const ShortRubric rubric(
        {"validates: {input: ocean, accepts: [A, C], refuses: [D, '7']}"},
        "inputs:\n  ocean: {usually: B, one_of: [A, B, C]}\n  hill: {usually: Fuji}\n");
    CHECK(rubric.verdicts("main.py", R"(
a = input('Largest ocean?\nA Atlantic\nB Pacific\nC Indian\n> ')
while a not in ('A', 'B', 'C'):
    a = input('Please type A, B or C: ')
input('Highest hill? ')
)") == Strings{"earned"});
    CHECK(
        rubric
            .verdicts("main.py", "while input('Ocean? ') and input('Another? (y/n) ') == 'y': pass")
            .front()
            .starts_with("lost"));
}

TEST_CASE("asking for more towards a total is no refusal", "[conversation]") {
    const ShortRubric rubric({"validates: {input: coin, accepts: [5, 10], refuses: 3}"},
                             "inputs:\n  coin: {usually: 200}\n");
    const std::string loop =
        "due = 65\nwhile due > 0:\n    c = int(input(f'{due}p to pay. Coin: '))\n    ";
    CHECK(rubric.verdicts("main.py", loop + "if c % 5: print('Clunk!')\n    else: due -= c") ==
          Strings{"earned"});
    CHECK(rubric.verdicts("main.py", loop + "due -= c").front().starts_with("lost"));
}

TEST_CASE("a message is enough where the rubric says so", "[conversation]") {
    const ShortRubric rubric(
        {"given: {action: add}\n        validates: {input: mark, refuses: 101, asks_again: false}"},
        "inputs:\n  action: {one_of: {add: new, quit: exit}}\n  mark: {usually: 5}\n");
    const std::string loop =
        "while input('1. Add\\n2. Quit\\n> ') == '1':\n    m = int(input('Mark: '))\n    ";
    CHECK(rubric.verdicts("main.py", loop + "print('Too big' if m > 100 else 'Saved')") ==
          Strings{"earned"});
    CHECK(rubric.verdicts("main.py", loop + "print('Saved', m)").front().starts_with("lost"));
}

}  // namespace grader::test
