#include "tests/support/short_rubric.hpp"

namespace grader::test {
namespace {

const std::string form_inputs = R"(inputs:
  width: {asked: [width, wide], usually: 3}
  height: {asked: [height, tall], usually: 4}
  day: {usually: Friday, one_of: [Monday, Tuesday, Friday]}
)";

const std::string menu_inputs = R"(inputs:
  action: {one_of: {add: [new], list: [show, view], delete: [remove], quit: [exit]}}
  name: {usually: Ann}
  mark: {asked: [mark, score], usually: 5}
)";

std::string only_verdict(const std::string& check, const std::string& inputs,
                         const std::string& code) {
    return ShortRubric({check}, inputs).verdicts("main.py", code).front();
}

}  // namespace

TEST_CASE("each value reaches its own question, however that is put", "[conversation]") {
    const std::string questions = GENERATE(
        as<std::string>{},
        "d = input('Which day? ')\nh = int(input('How tall? '))\nw = int(input('How wide? '))",
        "h, w = map(int, input('Enter the height and width: ').split())\nd = input('Day: ')",
        "w, h = map(int, input('Width and height: ').split(','))\nd = input('Day: ')",
        "print('Type the width and the height')\nw = int(input())\nh = int(input())\nd = "
        "input('Day: ')",
        "w = int(input('Width '))\nh = int(input('Height '))\nprint('1. Friday\\n2. Monday\\n3. "
        "Tuesday')\n"
        "d = ['', 'Friday', 'Monday', 'Tuesday'][int(input('Your choice: '))]",
        "w = int(input('Width '))\nh = int(input('Height '))\n"
        "d = {'b': 'Tuesday'}[input('a) Monday  b) Tuesday  c) Friday: ')]",
        "w = int(input('Width '))\nh = int(input('Height '))\n"
        "d = {'t' + 'ue': 'Tuesday'}[input('Day (mon/tue/fri): ')]",
        "w = int(input('Width '))\nh = int(input('Height '))\nd = input('Day: ')\n"
        "while not d.islower():\n    d = input('Invalid. Day: ')\nd = d.title()",
        "input('Who is playing? ')\nassert input('1. Start\\n2. Quit\\n> ') == '1'\ninput('Press "
        "Enter to go on')\n"
        "w = int(input('Width: '))\nh = int(input('Height: '))\nd = input('Day: ')\n"
        "assert input('Is that correct? (yes/no) ') == 'yes'\nassert input('Another? (y/n) ') == "
        "'n'",
        "input('Colour of the paper: ')\nw = int(input('Width: '))\nh = int(input('How high? "
        "'))\nd = input('Day: ')",
        "w = int(input('Width: '))\nh = int(input('Height: '))\nd = input('Day: "
        "')\nprint('Done')\ninput()");
    INFO(questions);
    CHECK(only_verdict("given: {width: 5, day: Tuesday}\n        stops: true", form_inputs,
                       questions + "\nassert (w, h, d.title()) == (5, 4, 'Tues' + 'day')\n") ==
          "earned");
}

TEST_CASE("a question that cannot be placed makes a loss a doubt", "[conversation]") {
    const std::string form = "input('Width: ')\ninput('Height: ')\ninput('Day: ')\n";
    const std::string check = "given: {width: -1}\n        asks_again: width";
    CHECK(only_verdict(check, form_inputs, form).starts_with("lost"));
    CHECK(only_verdict(check, form_inputs, "input('Paper: ')\n" + form).starts_with("lost"));
    const std::string stray = only_verdict(check, form_inputs, "input('Paper limit: ')\n" + form);
    CHECK(stray.starts_with("review"));
    CHECK(contains(stray, "\"Paper limit:\""));
    CHECK(only_verdict(check, form_inputs, "input('Paper: ')\ninput('Width, not height: ')\n")
              .starts_with("review"));
    CHECK(only_verdict("asks: [width, day]", form_inputs, "input('Width: ')\ninput('Height: ')\n")
              .starts_with("lost"));
    CHECK(only_verdict("asks: day", form_inputs,
                       "input('Width: ')\ninput('Height: ')\ninput('Paper: ')\n")
              .starts_with("review"));
}

TEST_CASE("a menu's action is chosen by its meaning", "[conversation]") {
    const std::string loop = R"(
marks = {}
while True:
    c = input(MENU)
    if c == ADD:
        n = input('Name: ')
        marks[n] = int(input(f'Score for {n}: '))
        while EXTRA and input('Add another? (y/n) ') == 'y':
            marks[input('Name: ')] = 0
    elif c == DELETE:
        del marks[input('Name to remove: ')]
    elif c == QUIT:
        break
assert marks == {'Bob': 7}
)";
    const std::string check =
        "stops: true\n        given: [{action: add}, {action: add, name: Bob, mark: 7}, "
        "{action: delete}, {action: quit}]";
    const std::string menu = GENERATE(
        as<std::string>{},
        R"('1. Show all\n2. New pupil\n3. Remove a name\n0. Exit\nChoice: ', '2', '3', '0', False)",
        R"('(A)dd, (D)elete, (L)ist or (Q)uit? ', 'a', 'd', 'q', True)",
        R"('1 Add, 2 List, 3 Remove, 4 Quit > ', '1', '3', '4', False)",
        R"('Commands: new, view, remove, exit\n> ', 'new', 'remove', 'exit', False)",
        R"('Press 1 to add\nPress 2 to delete\nPress 3 to quit\n', '1', '2', '3', False)");
    INFO(menu);
    CHECK(only_verdict(check, menu_inputs, "MENU, ADD, DELETE, QUIT, EXTRA = " + menu + loop) ==
          "earned");
}

TEST_CASE("an action that a menu lacks is lost, unless an entry might be it", "[conversation]") {
    const std::string check = "given: {action: delete}\n        asks: name";
    CHECK(only_verdict(check, menu_inputs, "input('1. Add\\n2. View\\n3. Quit\\n> ')") ==
          "lost: Your program's menu does not offer \"delete\".");
    CHECK(only_verdict(check, menu_inputs, "input('1. Add\\n2. View\\n3. Zap\\n4. Tidy\\n> ')")
              .starts_with("review"));
}

TEST_CASE("a quiz is answered in any order, by word or by key", "[conversation]") {
    const std::string inputs =
        "inputs:\n  capital: {asked: France, usually: Paris}\n  sum: {asked: times, usually: 56}\n";
    CHECK(only_verdict("stops: true", inputs, R"(
print('What is 7 times 8?\nA) 54\nB) 56\nC) 58')
assert input('Your answer: ') == 'B'
print('Yes, 7 times 8 is 56.')
print('What is the capital of France?')
assert input('Your answer: ') == 'paris'
)") == "earned");
}

TEST_CASE("a quiz of the student's own questions takes one input", "[conversation]") {
    const ShortRubric rubric(
        {"given: {answer: [a, b, c, d]}\n        asks: {answer: {at_least: 3}}"},
        "inputs:\n  name: {asked: [name, who], usually: Ann}\n  answer: {}\n");
    const std::string two = "input('Your name: ')\ninput('2 + 2? ')\ninput('Who wrote Emma? ')\n";
    CHECK(rubric.verdicts("main.py", two + "input('What is the name of our star? ')") ==
          Strings{"earned"});
    CHECK(rubric.verdicts("main.py", two).front().starts_with("lost"));
}

TEST_CASE("a record is removed by name or by number, and that is confirmed", "[conversation]") {
    const std::string check =
        "stops: true\n        given: [{action: delete, name: Bob}, {action: quit}]";
    const auto verdict = [&](const std::string& prompt, const std::string& wanted) {
        return only_verdict(check, menu_inputs, R"(
menu = '1, Add\n2, Remove\n3, Quit\nChoice: '
assert input(menu) == '2'
assert input()" + prompt + ") == " + wanted + R"(
assert input('Remove this pupil? (y/n) ') == 'y'
assert input(menu) == '3'
assert input('Really quit? (y/n) ') == 'y'
)");
    };
    CHECK(verdict(R"('1. Ann\n2. Bob\nName: ')", "'B' + 'ob'") == "earned");
    CHECK(verdict(R"('1. Ann\n2. Bob\nNumber of the pupil: ')", "'2'") == "earned");
    CHECK(verdict("'Row ID: '", "'2'").starts_with("review"));
}

TEST_CASE("a repeated input is followed through new words and none", "[conversation]") {
    const ShortRubric rubric({"given: {guess: [1, 2, 3, 4]}\n        asks: {guess: 3}",
                              "given: {guess: [1, 2]}\n        asks_again: guess",
                              "given: {guess: [1, 9]}\n        stops: true"},
                             "inputs:\n  guess: {asked: guess}\n");
    const std::string prompts = GENERATE(
        as<std::string>{}, "'Guess: ', 'Too low, have another go: ', ''", "'', '', 'Play again? '",
        "'What is my secret? ', 'Aim higher: ', 'Press Enter to close'");
    INFO(prompts);
    CHECK(rubric.verdicts("main.py", "first, later, last = " + prompts + R"(
for turn in range(3):
    if int(input(later if turn else first)) == 9:
        break
    if not later:
        print('No')
print('That is the end of the guessing.')
input(last)
)") == Strings(3, "earned"));
}

TEST_CASE("a menu that the rubric does not know is toured", "[conversation]") {
    CHECK(only_verdict("shows: [417, 933]", "", R"(
while (c := input('1 = quit, 2 = items, 3 = total: ')) != '1':
    print(400 + 17 if c == '2' else 900 + 33)
)") == "earned");
}

TEST_CASE("the player's name is the rubric's, however it is asked for", "[conversation]") {
    CHECK(only_verdict("stops: true", "inputs:\n  name: {usually: Priya}\n",
                       "assert input('What should I call you? ') == 'Pri' + 'ya'") == "earned");
}

TEST_CASE("a question that sets a game up is not given a guess", "[conversation]") {
    CHECK(only_verdict("given: {guess: 50}\n        stops: true",
                       "inputs:\n  guess: {asked: [guess, number]}\n", R"(
assert input('How many rounds? ') != '50' and input('Enter the limit number: ') != '50'
assert input('Enter a number: ') == '50'
)") == "earned");
}

TEST_CASE("a wrong name among the inputs is an error with its cure", "[conversation]") {
    const Finished run =
        ShortRubric({"given: {widht: 1}\n        stops: true"}, form_inputs).attempt("a.py", "1");
    CHECK(run.status == 2);
    CHECK(contains(run.err, "rubric.yaml:"));
    CHECK(contains(run.err, "`width`"));
}

}  // namespace grader::test
