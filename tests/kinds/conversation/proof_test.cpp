#include "tests/support/short_rubric.hpp"

// What is, and what is not, enough to take a mark away.
namespace grader::test {
namespace {

const std::string words = "inputs: {word: {usually: toast}}";
const std::string films = R"(inputs:
  action: {one_of: {add: [new], list: [show], remove: [delete], quit: [exit]}}
  title: {usually: Alien}
  year: {usually: 1995}
)";
const std::string game = R"(chance: 62
inputs:
  guess: {asked: [guess, number]}
  highest: {usually: 100, optional: true}
)";
const std::string listed = "given: [{action: add, title: Jaws}, {action: list}]\n        ";

/// `after` ends each reply, and `ending` the game.
std::string guessing(const std::string& tries, const std::string& after,
                     const std::string& ending) {
    return "import random\nsecret = random.randint(1, 100)\nleft = " + tries + R"(
while left > 0:
    guess = int(input())
    left -= 1
    if guess == secret:
        print('You win')
        break
    print('Nope, it is higher' if guess < secret else 'Nope, it is lower')
    )" + after +
           "\n" + ending;
}

}  // namespace

TEST_CASE("a program with no loop is started again for each turn", "[proof]") {
    const Strings found =
        ShortRubric({"given: {word: [toast, tent]}\n        stops: false",
                     "given: {word: [toast, ox]}\n        says: invalid",
                     "given: {word: [toast, tent]}\n        shows: {score: 9}"},
                    words)
            .verdicts("a.py", "print('Invalid' if len(input('Word: ')) < 3 else 'Fine')");
    CHECK_THAT(found.at(0), Has("lost"));
    CHECK(found.at(1) == "earned");
    CHECK_THAT(found.at(2), Has("lost"));
}

TEST_CASE("what a needed criterion did not show is not missed twice", "[proof]") {
    const std::string removed =
        "given: [{action: add}, {action: add, title: Jaws}, {action: remove, title: Jaws}, "
        "{action: list}]\n        rows: [[Alien, 1995]]\n        never_shows: Jaws\n        needs: "
        "c0";
    const ShortRubric rubric(
        {"given: [{action: add}, {action: list}]\n        rows: [[Alien, 1995]]", removed}, films);
    const std::string start = R"(shelf = {}
while (key := input('Type add, list, remove or quit: ')) != 'quit':
    if key == 'add':
        title = input('Title: ')
        shelf[title] = input('Year: ')
    elif key == 'list':
        print('Films:', *shelf)
    else:
        )";
    const Strings found = rubric.verdicts("a.py", start + "del shelf[input('Title: ')]");
    CHECK_THAT(found.at(0), Has("lost"));
    CHECK(found.at(1) == "earned");
    CHECK_THAT(rubric.verdicts("a.py", start + "input('Title: ')").at(1), Has("review"));
}

TEST_CASE("a question beside the task, and a menu in other words, leave no doubt", "[proof]") {
    CHECK(ShortRubric({listed + "shows: Jaws\n        never_shows: Alien",
                       "given: [{action: add, title: Jaws}, {action: remove, title: Jaws}, "
                       "{action: list}]\n        never_shows: Jaws"},
                      films)
              .verdicts("a.py", R"(input('Whose shelf is this? ')
shelf = []
while (key := input('1. New\n2. Show\n3. Throw out\n4. Count\n5. Finish\nChoice: ')) != '5':
    if key == '1':
        shelf.append(input('Called: '))
        input('Year: ')
    elif key == '2':
        print('Films:', shelf)
    elif key == '3':
        shelf.remove(input('Title to go: '))
)") == Strings(2, "earned"));
}

TEST_CASE("an unknown question whose reply is not used stays a doubt", "[proof]") {
    CHECK_THAT(ShortRubric({"shows: {total: 37}"})
                   .verdicts("a.py", "if input('Fancy the sums? ') == 'ja':\n print('Total', 37)")
                   .at(0),
               Has("review"));
}

TEST_CASE("an unwritten action loses its own marks, and hides what is stored", "[proof]") {
    ShortRubric rubric({listed + "shows: Jaws", listed + "shows: 1995\n        needs: c0"}, films);
    std::string text = rubric.read("rubric.yaml");
    rubric.write("rubric.yaml", text.replace(text.find("A line"), 6, "A film is stored"));
    const Strings found = rubric.verdicts("a.py", R"(shelf = []
while (key := input('1. Add\n2. List\n3. Remove\n4. Quit\nChoice: ')) != '4':
    if key == '1':
        shelf.append((input('Title: '), input('Year: ')))
)");
    CHECK_THAT(found.at(0), Has("review"));
    CHECK_THAT(found.at(1), Has("lost"));
}

TEST_CASE("a remark counts beside a count of lives, which is none alone", "[proof]") {
    const ShortRubric rubric(
        {"given: {word: ox}\n        says: something\n        unlike: {word: toast}"}, words);
    const std::string start = "while True:\n if len(input('Word: ')) < 3: print('";
    CHECK(rubric.verdicts("a.py", start + "Needs three vowels 2 lives left')").at(0) == "earned");
    CHECK_THAT(rubric.verdicts("a.py", start + "You have 2 lives left')").at(0), Has("lost"));
}

TEST_CASE("a list is ended at \"Any more?\", which is also asking again", "[proof]") {
    const std::string given = "given: {mark: [20, 17]}\n        ";
    CHECK(ShortRubric({given + "shows: {total: 37}", given + "asks_again: mark"},
                      "inputs: {mark: {}}")
              .verdicts("a.py", R"(total = int(input('Mark: '))
while input('Any more? (y/n) ') == 'y':
    total += int(input('Mark: '))
print('Total', total)
)") == Strings(2, "earned"));
}

TEST_CASE("a game is played to its last try, however many it has", "[proof]") {
    const ShortRubric rubric({"given: {guess: [1, 2, 3, 4, 5, 6]}\n        one_game: true\n"
                              "        says: lost\n        unlike: {last_try: {guess: 62}}"},
                             game);
    const std::string loses = " print('You lose')";
    CHECK(rubric.verdicts("a.py", guessing("12", "print(left, 'left')", "else:" + loses)).at(0) ==
          "earned");
    CHECK_THAT(rubric.verdicts("a.py", guessing("4", "", "if left == 0:" + loses)).at(0),
               Has("here too, and should not"));
}

TEST_CASE("`last_try` needs a list to stand in", "[proof]") {
    const Finished run =
        ShortRubric({"last_try: {guess: 62}\n        says: won"}, game).attempt("a.py", "");
    CHECK_THAT(run.err, Has("`last_try` takes one value"));
}

TEST_CASE("a dialogue looks past a question that opens the program", "[proof]") {
    CHECK(ShortRubric({"dialogue: [expect: planet]"})
              .verdicts("a.py", "input('Your name? ')\ninput('What follows planet? ')")
              .at(0) == "earned");
}

TEST_CASE("a program whose task was never reached goes to review", "[proof]") {
    Strings checks;
    for (const std::string word : {"ox", "cat", "goat", "horse"}) {
        checks.push_back("given: {word: " + word + "}\n        says: done");
    }
    const ShortRubric rubric(checks, words);
    const std::string gate = "if input('Word: ') == 'sesame':\n ";
    CHECK_THAT(rubric.verdicts("a.py", gate + "print('That one has been saved safely')").at(0),
               Has("review"));
    CHECK_THAT(rubric.verdicts("a.py", gate + "pass").at(0), Has("lost"));
}

TEST_CASE("a game's own range costs only the marks that are for the range", "[proof]") {
    const ShortRubric rubric({"given: {guess: [30, 62]}\n        says: won", "draws: 1..100",
                              "validates: {input: guess, accepts: [1, 100]}"},
                             game);
    const auto verdicts = [&](const std::string& top) {
        return rubric.verdicts("a.py", "import random\ntop = " + top + R"(
secret = random.randint(1, top)
while (guess := int(input('Guess: '))) != secret:
    print('Invalid' if guess > top else 'No')
print('You win')
)");
    };
    const Strings narrow = verdicts("10");
    CHECK(narrow.at(0) == "earned");
    CHECK_THAT(narrow.at(1), Has("lost"));
    CHECK_THAT(narrow.at(2), Has("lost"));
    const Strings chosen = verdicts("int(input('Type a number: '))");
    CHECK(chosen.at(0) == "earned");
    CHECK_THAT(chosen.at(1), Has("lets the player set the range"));
}

TEST_CASE("a shuffled list is a draw of its items", "[proof]") {
    const Strings found =
        ShortRubric({"draws: [ant, bee]", "draws: {at_least: 3}"}, words)
            .verdicts("a.py",
                      "import random\nall = ['ant', 'bee']\nrandom.shuffle(all)\nsecret = all[0]\n"
                      "print(input('Word: ') == secret)");
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("draws from 2 values"));
}

TEST_CASE("a report is read from the supplied file, under any heading", "[proof]") {
    CHECK(ShortRubric({"shows: {frost: 2}", "shows: {highest: 9}"},
                      "files: {t.csv: \"temp\\n9\\n-2\\n-1\\n\"}\nvalues: {frost: [below]}")
              .verdicts("a.py",
                        R"(days = [int(t) for t in open(input('Which file? ')).readlines()[1:]]
print('Days below 0')
print(sum(t < 0 for t in days))
print('Highest:\n  Day: 1\n  Temp:', max(days))
)") == Strings(2, "earned"));
}

TEST_CASE("a quiz's missing turns cost once, and so does checking only once", "[proof]") {
    const auto given = [](const std::string& answers, const std::string& check) {
        return "{given: {answer: [" + answers + "]}, " + check + "}";
    };
    const Strings found =
        ShortRubric({"given: {answer: [a, a, a]}\n        asks: {answer: {at_least: 3}}",
                     "all: [" + given("a", "says: right") + ", " + given("b", "says: wrong") +
                         ", " + given("a, a, a", "never_says: wrong") + "]",
                     "validates: {input: answer, refuses: [x]}"},
                    "inputs: {answer: {usually: a}}")
            .verdicts("a.py", R"(input('1) Play  2) How to play  3) Exit\n? ')
for question in range(2):
    answer = input('Answer: ')
    if answer not in 'ab':
        answer = input('Not an option\nAnswer: ')
    print('Right' if answer == 'a' else 'Wrong')
)");
    CHECK_THAT(found.at(0), Has("lost"));
    CHECK(found.at(1) == "earned");
    CHECK_THAT(found.at(2), Has("keep asking"));
}

TEST_CASE("a game stops at a win, whatever other question follows", "[proof]") {
    const ShortRubric rubric({"given: {guess: [30, 62]}\n        stops: true",
                              "given: {guess: 30}\n        never_says: won"},
                             game);
    const auto verdicts = [&](const std::string& outer, const std::string& after) {
        return rubric.verdicts("a.py",
                               "import random\nsecret = random.randint(1, 100)\n" + outer + R"(
    while int(input('Guess: ')) != secret:
        print('The guessed number is too low')
    print('You win')
)" + after);
    };
    CHECK(verdicts("while input('Do you want to play? (y/n) ') == 'y':", "") ==
          Strings(2, "earned"));
    CHECK(verdicts("if True:", "while True: input('Is my number 5 near yours? ')") ==
          Strings(2, "earned"));
    CHECK_THAT(verdicts("while True:", "").at(0), Has("lost"));
}

TEST_CASE("a menu comes back and quits, though a stub asks for nothing", "[proof]") {
    const std::string steps = "given: [{action: remove, title: Jaws}, {action: ";
    CHECK(ShortRubric(
              {steps + "list}]\n        asks_again: action", steps + "quit}]\n        stops: true"},
              films)
              .verdicts("a.py", R"(input('Press q to quit or any other key to continue: ')[0]
while input('1. Add\n2. List\n3. Remove\n4. Quit\nChoice: ') != '4':
    print('Not done yet')
)") == Strings(2, "earned"));
}

TEST_CASE("a quiz that takes one letter case loses only the mark for that", "[proof]") {
    const Strings found = ShortRubric({"given: {answer: b}\n        says: right",
                                       "given: {answer: B}\n        says: right",
                                       "given: {answer: c}\n        shows: A", "says: hello",
                                       "given: {answer: b}\n        says: goodbye"},
                                      "inputs: {answer: {usually: b}}")
                              .verdicts("a.py", R"(print('Hi, 5 letters, 6 goes')
print('Question 1: Which is red?\nA Venus B Mars C Earth')
print('Correct' if input() == 'B' else 'Wrong, and nor is it a')
print('Thanks for playing')
)");
    CHECK_THAT(found.at(1), Has("lost"));
    CHECK(std::ranges::count(found, "earned") == 4);
}

TEST_CASE("a value is sought from the given one on, however many turns follow", "[proof]") {
    CHECK(ShortRubric({"given: {name: Priya}\n        shows: Priya"},
                      "inputs: {name: {}, answer: {usually: [a, b]}}")
              .verdicts("a.py", "print('Hi', input('Name: '))\nfor _ in 'ab': input('Answer: ')") ==
          Strings{"earned"});
}

TEST_CASE("a result that no statement gives is absent, and not hidden", "[proof]") {
    const ShortRubric rubric({"shows: {total: 31}", "shows: {average: 15.5}\n        needs: c0"});
    const std::string start = "total = 30\nprint('Total', total)\n";
    CHECK_THAT(rubric.verdicts("a.py", start).at(1), Has("lost"));
    CHECK_THAT(rubric.verdicts("a.py", start + "if total > 30: print('Average', total / 2)").at(1),
               Has("review"));
}

TEST_CASE("a name on its own record is not thereby named as the best", "[proof]") {
    const ShortRubric rubric(
        {"shows: {best: Omar}"},
        R"(files: {laps.csv: "name,laps\nAda,3\nOmar,40\nBen,2\nCleo,31\nDev,1\n"})");
    const auto verdict = [&](const std::string& least, const std::string& ending) {
        return rubric
            .verdicts("a.py",
                      "for line in open('laps.csv').read().split()[1:]:\n"
                      "    name, laps = line.split(',')\n"
                      "    print(name, 'swam', laps, 'STAR' * (int(laps) > " +
                          least + "))\n" + ending)
            .at(0);
    };
    CHECK(verdict("30", "") != "earned");
    CHECK_THAT(verdict("35", "print('Best: ')"), Has("lost"));
    CHECK(verdict("30", "print('Best:', 'Omar')") == "earned");
}

TEST_CASE("a crash on an empty file that the program would never write is a doubt", "[proof]") {
    const ShortRubric rubric({"given: {word: toast}\n        shows: toast"},
                             words + "\nfiles: {saved.txt: ''}");
    const std::string rest = "json.load(open('saved.txt'))\nprint('Kept', input('Word: '))";
    const std::string guard = "import json, os\nif os.path.exists('saved.txt'): ";
    CHECK_THAT(rubric.verdicts("a.py", guard + rest).at(0), Has("review"));
    CHECK_THAT(rubric.verdicts("a.py", "import json\n" + rest).at(0), Has("lost"));
}

TEST_CASE("two values on a line are not joined in a way that gets no reply", "[proof]") {
    CHECK(ShortRubric({"given: {action: add, year: 1700}\n        says: something\n        unlike: "
                       "{action: add, year: 1995}"},
                      films)
              .verdicts("a.py", R"(while input('1 Add, 2 List, 3 Remove, 4 Quit: ') == '1':
    words = input('Title and year: ').split()
    while len(words) < 2:
        words += input().split()
    if int(words[1]) < 1890:
        print('Must be later')
)") == Strings{"earned"});
}

TEST_CASE("a contrast holds at a prompt that was only guessed, but an echo is none", "[proof]") {
    const ShortRubric rubric(
        {"given: {word: egg}\n        says: something\n        unlike: {word: cat}"}, words);
    const auto replying = [&](const std::string& reply) {
        return rubric.verdicts("a.py", "while True:\n    w = input('> ')\n    print(" + reply + ")")
            .at(0);
    };
    CHECK(replying("'Not allowed' if 'e' in w else 'You get 3'") == "earned");
    CHECK(replying("'You gave', w") != "earned");
}

TEST_CASE("a question for a choice is no second try at the value before it", "[proof]") {
    const std::string prompt = GENERATE("Enter A, B or C: ", "Pick one: ");
    CHECK(ShortRubric({"given: {bet: [3, 4], answer: b}\n        shows: {score: 13}"},
                      "inputs: {bet: {usually: 1}, answer: {one_of: [a, b, c], usually: a}}")
              .verdicts("a.py", "bet = int(input('Bet: '))\nif input('" + prompt +
                                    "').lower() == 'b':\n    print('Score', 10 + bet)") ==
          Strings{"earned"});
}

TEST_CASE("a greeting is no menu, and a count or a unit hides nothing", "[proof]") {
    CHECK(ShortRubric({"given: {word: egg}\n        says: something\n        unlike: {word: cat}",
                       "given: {word: egg}\n        exactly: '1.5'"},
                      words)
              .verdicts("a.py", R"(print('OK Sam, start digging')
if input('> ') == 'egg':
    print('No G available (1/3 strikes)')
print('1.5kg')
)") == Strings{"earned", "earned"});
}

TEST_CASE("the number after 'out of' is a value only with a label of its own", "[proof]") {
    const Strings found =
        ShortRubric({"shows: {sown: 437, sprouted: 220}", "shows: {right: 5}"})
            .verdicts("a.py", "print('220 seeds sprouted out of 437 sown\\n3 out of 5 right')");
    CHECK(found.at(0) == "earned");
    CHECK_THAT(found.at(1), Has("lost"));
}

}  // namespace grader::test
