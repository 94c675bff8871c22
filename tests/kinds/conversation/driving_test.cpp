#include "tests/support/short_rubric.hpp"

namespace grader::test {
namespace {

const std::string game_inputs = R"(chance: 62
inputs:
  guess: {asked: [guess, number]}
  level: {asked: [level, difficulty], one_of: {medium: [7]}, usually: medium, optional: true}
)";

/// A game that needs `top` and `tries`.
const std::string game_loop = R"(
secret = random.randint(1, top)
print('You have', tries, 'tries')
for turn in range(tries):
    guess = int(input('Guess: '))
    if guess > top:
        print('Keep between 1 and', top)
    elif guess == secret:
        print('You win')
        break
)";

const std::string seven_tries =
    "given: {guess: [1, 2, 3, 4, 5, 6, 7, 8]}\n        asks: {guess: 7}";
const std::string wins = "given: {guess: 62}\n        says: won";

}  // namespace

TEST_CASE("the level that is most like the task is played", "[driving]") {
    const std::string levels = GENERATE(
        as<std::string>{},
        "top, tries = {'1': (10, 3), '2': (1000, 7), '3': (100, 7)}[input('Level (1,2,3): ')]",
        "top, tries = 100, {'easy': 10, 'hard': 7}[input(\"Type 'easy' or 'hard': \")]",
        "top, tries = 100, {'A': 9, 'B': 8, 'C': 7}[input('A) Easy\\nB) Medium\\nC) Hard\\n> ')]",
        "top, tries = [0, 100, 50][int(input('1. Grande\\n2. Petit\\nChoix : '))], 7",
        "top, tries = 50, 7\nwhile input('1. Start\\n2. Difficulty\\n3. Quit\\n> ') == '2':\n"
        "    top = 10 ** int(input('1. Easy\\n2. Hard\\n> '))");
    INFO(levels);
    CHECK(ShortRubric({seven_tries, wins, "draws: 1..100"}, game_inputs)
              .verdicts("a.py", "import random\n" + levels + game_loop) == Strings(3, "earned"));
}

TEST_CASE("a game that refuses the rubric's secret loses nothing by it", "[driving]") {
    const Strings found = ShortRubric({wins, "draws: 1..100"}, game_inputs)
                              .verdicts("a.py", "import random\ntop = 10\ntries = 7" + game_loop);
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("lost"));
}

TEST_CASE("what surrounds a game is not given a guess, or taken for a menu", "[driving]") {
    const auto [before, after] = GENERATE(table<std::string, std::string>({
        {"if not print('Round 1 begins!\\nI think of 1 to 100'):", ""},
        {"if not print('1. The game starts at once\\n2. Have fun'):", ""},
        {"while True:", " input('Press Enter to play again')"},
        {"while True:", " if input('Fancy it? (y/n) ') == 'n': break"},
        {"while True:", " if input('Continue (Y/N)? ') != 'Y': break"},
    }));
    INFO(before);
    const std::string loop = " for turn in range(7): assert input('Guess: ') == str(turn + 1)\n";
    CHECK(ShortRubric({seven_tries}, "inputs: {guess: {}}")
              .verdicts("a.py", before + "\n" + loop + after) == Strings{"earned"});
}

TEST_CASE("`one_game` ends at the next draw", "[driving]") {
    const Strings found =
        ShortRubric({seven_tries + "\n        one_game: true", seven_tries}, game_inputs)
            .verdicts("a.py", R"(import random
for game in range(3):
    secret = random.randint(1, 100)
    for turn in range(7):
        print(int(input('Guess: ')) == secret)
)");
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("lost"));
}

TEST_CASE("a first question in unknown words may not be for the guess", "[driving]") {
    const ShortRubric rubric({"given: {guess: [1, 2]}\n        asks: {guess: 2}",
                              "given: {guess: 1}\n        says: too_low"},
                             "inputs: {guess: {}}");
    for (const std::string& verdict : rubric.verdicts(
             "a.py",
             "input('Nimi: ')\nfor _ in 'ab':\n    int(input('Arvaus: '))\n    print('Too low')")) {
        CHECK_THAT(verdict, !Has("lost"));
    }
}

TEST_CASE("a choice is spelt in the way that the program accepts", "[driving]") {
    const ShortRubric rubric({"given: {drink: hot chocolate}\n        shows: 120"},
                             "inputs: {drink: {one_of: [tea, coffee, hot chocolate]}}");
    const auto verdict = [&](const std::string& prompt, const std::string& wanted) {
        return rubric
            .verdicts("a.py", "while input(" + prompt + ") != " + wanted +
                                  ":\n    print('Huh')\nprint('Choose a coin for', 100 + 20)")
            .front();
    };
    CHECK(verdict("'Tea, coffee or hot chocolate? '", "'hot chocolate'") == "earned");
    CHECK(verdict("'Type the name of your drink: '", "'hot chocolate'.upper()") == "earned");
    CHECK(verdict("'Drink: '", "'h'") == "earned");
    CHECK(verdict(R"('Tea costs 65p, press 1\nHot choclate is dear, press 2\n')", "'2'") ==
          "earned");
    CHECK_THAT(verdict("'Drink: '", "'cocoa'"), Has("review"));
}

TEST_CASE("a menu is worked in any layout, and through what comes between", "[driving]") {
    const std::string plain = R"('1. Pay\n2. Show\n3. Quit\n', '12')";
    const auto [menu, between] = GENERATE_COPY(table<std::string, std::string>({
        {R"('| 1 | Pay |\n| 2 | Show |\n| 3 | Quit |\n> ', '12')", "pass"},
        {R"('Pay.....1\nShow....2\nQuit....3\n', '12')", "pass"},
        {"'P pay, V show, X quit: ', 'PV'", "pass"},
        {R"('in = pay\nsee = show\nend = quit\n', ['in', 'see'])", "pass"},
        {R"('1. Pay\n   (up to 90)\n2. Show\n3. Quit\n', '12')", "pass"},
        {"'What now? ', ['pay', 'show']", "pass"},
        {plain, "input('[Enter]')"},
        {plain, "assert input('M for the menu or X to exit: ') == 'M'"},
    }));
    INFO(menu << between);
    const ShortRubric rubric({"given: [{action: pay, sum: 50}, {action: show}]\n        shows: 150",
                              "given: {action: pay}\n        "
                              "validates: {input: sum, accepts: [1], refuses: [ten]}"},
                             "inputs:\n  action: {one_of: {pay: [], show: [], quit: []}}\n"
                             "  sum: {usually: 20}\n");
    CHECK(rubric.verdicts("a.py", "menu, keys = " + menu + R"(
total = 100
while True:
    key = input(menu)
    if key == keys[0]:
        text = input('Sum: ')
        while not text.isdigit():
            text = input('Digits please: ')
        total += int(text)
    elif key == keys[1]:
        print('You have', total)
    else:
        print('Eh?')
    )" + between) == Strings(2, "earned"));
}

TEST_CASE("a complaint at a menu is not taken for part of its question", "[driving]") {
    CHECK(ShortRubric({"validates: {input: action, refuses: [9], complains: true}"},
                      "inputs: {action: {one_of: {show: [], quit: []}}}")
              .verdicts("a.py", R"(while (key := input('a) Show\nb) Quit\n> ')) != 'b':
    print('Nothing yet' if key == 'a' else 'Eh? Pick a letter from the menu'))") ==
          Strings{"earned"});
}

TEST_CASE("a list is typed, and ended, as the program asks", "[driving]") {
    const std::string code = GENERATE(
        as<std::string>{}, "while t := input('Mark (blank to finish): '): m.append(t)",
        "while (t := input('Mark, or -1 to stop: ')) != '-1': m.append(t)",
        "m = input('Marks, separated by commas: ').split(',')",
        "for _ in 'abc':\n m.append(input('Mark: '))\n assert input('Confirm mark: ') == m[-1]");
    INFO(code);
    CHECK(ShortRubric({"given: {mark: [10, 20, 60]}\n        shows: 90"}, "inputs: {mark: {}}")
              .verdicts("a.py", "m = []\n" + code + "\nprint(sum(map(int, m)))") ==
          Strings{"earned"});
}

TEST_CASE("a second try is for the question that was last asked", "[driving]") {
    const std::string retry =
        GENERATE(as<std::string>{}, "Thats wrong. Second try: ", R"(Not quite\nAnswer: )",
                 R"(Incorrect, one more go\n)");
    INFO(retry);
    CHECK(ShortRubric({"given: {km: [1, 2], cm: [3, 4]}\n        asks: {km: 2, cm: 2, kg: 1}"},
                      "inputs: {km: {usually: 9}, cm: {usually: 9}, kg: {usually: 9}}")
              .verdicts("a.py",
                        "for unit in 'km', 'cm', 'kg':\n"
                        "    if input(f'How many {unit}?\\nAnswer: ') != '9':\n"
                        "        input('" +
                            retry + "')\nprint('Bye')\n") == Strings{"earned"});
}

TEST_CASE("a choice is not refused just because the menu comes back", "[driving]") {
    const ShortRubric rubric({"validates: {input: action, accepts: [show], refuses: [9]}"},
                             "inputs:\n  action: {one_of: {add: [], show: []}, usually: add}\n"
                             "  item: {usually: pen}\n");
    const auto verdict = [&](const std::string& key) {
        return rubric
            .verdicts("a.py", "KEY = '" + key + R"('
while True:
    key = input('1. Add\n2. Show\n> ')
    if key == '1':
        input('Item: ')
    else:
        print('All empty' if key == KEY else 'Not on the menu')
)")
            .front();
    };
    CHECK(verdict("2") == "earned");
    CHECK_THAT(verdict("two"), Has("refused `show`"));
}

TEST_CASE("a word is drawn as its letter, or as the number that the player's gets", "[driving]") {
    const ShortRubric rubric({"chance: paper\n        given: {move: paper}\n        shows: 11",
                              "chance: rock\n        given: {move: paper}\n        shows: 22",
                              "chance: rock\n        draws: [rock, paper]"},
                             "inputs: {move: {usually: rock}}");
    const auto verdicts = [&](const std::string& code) {
        return rubric.verdicts("a.py", "import random\nmove = input('Move: ')\n" + code +
                                           "\nprint(10 + 1 if own == other else 20 + 2)\n");
    };
    CHECK(verdicts("own = move[0]\nother = random.choice('rp')") == Strings(3, "earned"));
    CHECK(verdicts("own = move[0].upper()\nkeys = ['R', 'P']\nother = random.choice(keys)") ==
          Strings(3, "earned"));
    CHECK(verdicts("if move == 'rock':\n    own = 5\nif move == 'paper':\n    own = 4\n"
                   "other = random.randint(4, 5)") == Strings(3, "earned"));
    CHECK_THAT(verdicts("own = move[1]\nother = random.choice('oa')").at(0), Has("review"));
}

TEST_CASE("a game that is never called costs one mark", "[driving]") {
    const Strings found =
        ShortRubric({"asks: guess", "source: {own_subprograms: 1}"},
                    "mend: {charge: {never_called: c1}}\ninputs: {guess: {usually: 1}}")
            .verdicts("a.py", "def game():\n    print(int(input('Guess: ')) + 1)\n");
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("lost") && Has("`game` is never called"));
}

TEST_CASE("a dialogue knows the rubric's inputs", "[driving]") {
    const ShortRubric rubric({"dialogue: [send: '7', send: '2', number: 5]"}, R"(inputs:
  price: {asked: [price, cost], usually: 7}
  discount: {asked: [discount, off], usually: 2}
  shop: {usually: Corner, optional: true})");
    CHECK(rubric.verdicts("a.py",
                          "assert input('Shop: ') == 'Corner'\noff = int(input('How much off? '))\n"
                          "print(int(input('Cost: ')) - off)") == Strings{"earned"});
}

}  // namespace grader::test
