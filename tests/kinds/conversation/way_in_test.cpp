#include "tests/support/short_rubric.hpp"

// A game is known by what it does with its drawn number, whatever its words.
namespace grader::test {
namespace {

const std::string one_draw = "chance: 62\ninputs: {guess: {asked: [guess, number]}}\n";
const std::string counts_three = "given: {guess: [30, 80, 62]}\n        shows: {guesses: 3}";
const std::string ends_with_a_win = "given: {guess: [30, 80, 62]}\n        stops: true";
const std::string tells_of_a_loss =
    "given: {guess: [30, 80, 35, 75, 40]}\n        says: lost\n"
    "        unlike: {last_try: {guess: 62}}";

/// A game of four tries, with code before and after it.
std::string game_between(const std::string& before, const std::string& after,
                         const std::string& prompt = "Guess: ") {
    return "import random\ntop = 100\n" + before + R"(
secret = random.randint(1, top)
for count in range(1, 5):
    guess = int(input(')" +
           prompt + R"('))
    if guess == secret:
        print('You win after', count, 'guesses')
        break
    print('Too low' if guess < secret else 'Too high')
)" + after +
           "\n";
}

}  // namespace

TEST_CASE("the way into a game is found by trying it", "[way_in]") {
    const std::string before =
        GENERATE(as<std::string>{}, "if int(input('Age: ')) < 12: exit()",
                 "top = int(input('Which number shall I guess up to? '))",
                 "while input(\"To guess type 'me', to watch type 'it'\\n\") != 'me': pass",
                 "if int(input('Ready for the fun?\\n1. Let us have the fun\\n2. Rules\\n>> ')) != "
                 "1: exit()");
    INFO(before);
    CHECK(ShortRubric({counts_three, "given: {guess: 30}\n        says: too_low"}, one_draw)
              .verdicts("a.py", game_between(before, "")) == Strings(2, "earned"));
}

TEST_CASE("a game that is never reached loses nothing", "[way_in]") {
    const Strings found =
        ShortRubric({counts_three}, one_draw)
            .verdicts("a.py", game_between("while input('Guess: ')[::-1] != 'emases': pass", ""));
    CHECK_THAT(found.at(0), Has("review") && Has("never saw it test the guess"));
}

TEST_CASE("a secret that is only worked with is known by the rubric's giving it", "[way_in]") {
    const std::string code =
        replace_all(game_between("input('Age: ')", ""), "guess == secret", "guess - secret == 0");
    CHECK(ShortRubric({counts_three}, one_draw).verdicts("a.py", code) == Strings{"earned"});
}

TEST_CASE("a question after a win is for a guess only if its reply shows it", "[way_in]") {
    const ShortRubric rubric({ends_with_a_win, tells_of_a_loss}, one_draw);
    const std::string lose = "if guess != secret: print('You lose, it was', secret)\n";
    const std::string after =
        GENERATE(as<std::string>{}, "assert input() in ('true', 'false')",
                 "while input('Is your number 50, or is it too high or too low? ') != 'c': pass");
    INFO(after);
    CHECK(rubric.verdicts("a.py", game_between("", lose + after, "")) == Strings(2, "earned"));
}

TEST_CASE("a game that goes on after a win has not stopped", "[way_in]") {
    const ShortRubric rubric({ends_with_a_win + "\n        one_game: true"}, one_draw);
    const auto verdict = [&](const std::string& on_a_win) {
        return rubric
            .verdicts("a.py", R"(import random
secret = random.randint(1, 100)
while True:
    guess = int(input())
    print('Correct' if guess == secret else 'Too low' if guess < secret else 'Too high')
    if guess == secret:
        )" + on_a_win)
            .front();
    };
    CHECK_THAT(verdict("pass"), Has("lost"));
    CHECK_THAT(verdict("secret = random.randint(1, 100)"), Has("review") && Has("another game"));
}

TEST_CASE("a losing message is wrong only beside a win", "[way_in]") {
    const ShortRubric rubric({tells_of_a_loss}, one_draw);
    const std::string loses_too = game_between("", "if count == 4: print('You lose')");
    CHECK_THAT(rubric.verdicts("a.py", loses_too).at(0), Has("lost"));
    CHECK(
        rubric.verdicts("a.py", replace_all(loses_too, "== secret:", "== secret and count < 4:")) ==
        Strings{"earned"});
}

TEST_CASE("two hints that can be read either way are right together", "[way_in]") {
    const ShortRubric rubric(
        {"given: {guess: 30}\n        says: too_low\n        unlike: {guess: 80}"}, one_draw);
    const auto verdict = [&](const std::string& low, const std::string& high) {
        const std::string code = replace_all(game_between("", ""), "Too low", low);
        return rubric.verdicts("a.py", replace_all(code, "Too high", high)).front();
    };
    CHECK(verdict("The number is lower", "The number is higher") == "earned");
    CHECK(verdict("Too loo", "Too high") == "earned");
    CHECK(verdict("太小了", "太大了") == "earned");
    CHECK_THAT(verdict("Go lower", "Go higher"), Has("lost"));
}

TEST_CASE("a crash on a reply that the grader made up is no proof", "[way_in]") {
    CHECK_THAT(
        ShortRubric({"shows: {total: 6}"}, "inputs: {cost: {usually: 3}}")
            .verdicts("a.py", "int(input('Ready? '))\nprint('Total', int(input('Cost: ')) * 2)")
            .at(0),
        Has("review"));
}

}  // namespace grader::test
