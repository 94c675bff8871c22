#include "tests/support/marks.hpp"
#include "tests/support/short_rubric.hpp"

namespace grader::test {
namespace {

const Strings sums{"id: sum, dialogue: [send: 7, send: 3, line: [sum, 10]]",
                   "id: less, dialogue: [send: 7, send: 3, line: [less, 4]]",
                   "id: times, dialogue: [send: 7, send: 3, line: [times, 21]]"};
const std::string asking = "a = int(input('A? '))\nb = int(input('B? '))\n";

std::string missed_in(const std::string& code, const Strings& criteria = sums,
                      const std::string& top = "mend: true") {
    return mark_by_criteria(Workspace(), {"a.py", code}, criteria, top).missed;
}

}  // namespace

TEST_CASE("Under mend, right output before a crash counts", "[follow-through]") {
    const std::string code = asking +
                             "print('sum', a + b)\nprint('less', a - b)\nprint('times', a * b)\n"
                             "print('Bye ' + a)\n";
    CHECK(missed_in(code).empty());
    CHECK(missed_in(code, sums, "") == "sum less times");
    CHECK(missed_in(code, {"id: ends, dialogue: [send: 7, send: 3, number: 10, exit: any]"}) ==
          "ends");
    CHECK(missed_in(code, {"id: calm, dialogue: [expect: A, send: 7, send: 3, never: oops]"}) ==
          "calm");
}

TEST_CASE("A crashing line costs the mark that it serves, and hides no other", "[follow-through]") {
    CHECK(missed_in(asking +
                    "print('sum', a + b)\nprint('less ' + a - b)\nprint('times', a * b)\n") ==
          "less");
    CHECK(missed_in(asking + "print('sum ' + a)\nprint('less ' + b)\nprint('times', a * b)\n") ==
          "sum less");
    CHECK(missed_in("print('Hello ' + 1)\n" + asking +
                    "print('sum', a + b)\nprint('less', a - b)\nprint('times', a * b)\n") == "sum");
}

TEST_CASE("A crash is paid for by a mark that stays lost", "[follow-through]") {
    Strings shared = sums;
    for (std::string& criterion : shared) {
        criterion += ", once: sums";
    }
    CHECK(missed_in(asking + "print('sum', a + b)\nless = a - c\nprint('less', less)\n"
                             "print('times', a * b + less * 0)\n",
                    shared) == "less");
}

TEST_CASE("A crashing line is left out of a function too", "[follow-through]") {
    CHECK(missed_in("def double(n):\n    print('Got ' + n)\n    return 2 * n\n",
                    {"id: a, call: {double(1): 2}", "id: b, call: {double(4): 8}"}) == "a");
}

TEST_CASE("A mended slip costs the mark that its line serves", "[follow-through]") {
    CHECK(missed_in(asking + "print('sum', a + b)\nprint('less', a - b\nprint('times', a * b)\n") ==
          "less");
    CHECK(
        missed_in(asking + "print('sum', a + b)\nprint('less: , a - b)\nprint('times', a * b)\n") ==
        "less");
    // Without this line the program would crash, and so lose every mark.
    CHECK(
        missed_in(asking + "s = a + b\nt = (a * b\nprint('sum', s, 'less', a - b, 'times', t)\n") ==
        "times");
}

TEST_CASE("Code that is past mending is read by the teacher", "[follow-through]") {
    const std::string code = asking + "print('sum', a + b)\nprint('less', a - b)\nx = = * 3 ? 4\n";
    CHECK(missed_in(code) == "sum? less? times?");
    CHECK(missed_in(code, sums, "") == "sum less times");
    CHECK(missed_in("x = = * 3 ? 4\n") == "sum less times");
}

TEST_CASE("Input that is never made a number is one slip", "[follow-through]") {
    const std::string rest =
        "\nb = int(input())\nprint('sum', a + b)\nprint('less', a - b)\nprint('times', a * b)\n";
    CHECK(missed_in("a = input()" + rest) == "sum");
    CHECK(missed_in("a = input()\na = int(a)" + rest).empty());
}

TEST_CASE("A criterion is never charged for the fault of one that it needs", "[follow-through]") {
    const Strings criteria{sums[0], "id: half, needs: sum, dialogue: [send: 7, send: 3, number: 5]",
                           "id: loop, needs: sum, source: {loop: true}"};
    CHECK(missed_in(asking + "s = a * b\nprint('sum', s, s / 2)\n", criteria, "") ==
          "sum half? loop");
    CHECK(missed_in(asking + "s = a + b\nprint('sum', s, s / 3)\n", criteria, "") == "half loop");
    CHECK(missed_in(asking + "print('sum', a, a - 2)\n", criteria, "") == "sum loop");
    CHECK(missed_in(asking + "print(\n", criteria, "") == "sum half loop");

    const Finished run = ShortRubric({"needs: c1\n        stdout: a", "stdout: b"})
                             .grader({"verify", "rubric.yaml"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("no criterion above this one has the id `c1`"));
}

TEST_CASE("What needs a repaired fault is judged on the repaired copy", "[follow-through]") {
    const Strings criteria{sums[0],
                           "id: half, needs: sum, dialogue: [send: 7, send: 3, number: 5]"};
    CHECK(missed_in(asking + "s = a - b\nprint('sum', s, s / 2)\n", criteria) == "sum");
    CHECK(missed_in(asking + "s = a - b\nprint('sum', s, s * s)\n", criteria) == "sum half");
}

TEST_CASE("Work that was never written is lost, whatever it needs", "[follow-through]") {
    const Strings criteria{"id: loop, given: {coin: [5, 5, 10]}, stops: true",
                           "id: change, needs: loop, given: {coin: [10, 50]}, shows: {change: 40}",
                           "id: bad, given: {item: bun}, says: invalid"};
    const std::string inputs = "inputs: {item: {usually: tea}, coin: {usually: 20}}";
    const std::string start =
        "if input('Item: ') != 'tea': print('Invalid')\npaid = int(input('Coin: '))\n";
    CHECK(missed_in(start, criteria, inputs) == "loop change");
    CHECK(missed_in(start + "if paid > 20: print('Change', paid - 20)\n", criteria, inputs) ==
          "loop change?");
    CHECK(missed_in(start + "print('Invalid' if paid < 20 else paid - 20)\n",
                    {criteria[2], "id: sum, shows: 1",
                     "id: less, needs: sum, given: {coin: 5}, shows: 15"},
                    inputs) == "sum less?");
}

TEST_CASE("A missing question costs once, and the others are judged", "[follow-through]") {
    const std::string quiz =
        "for land, city in (('France', 'Paris'), ('Peru', 'Lima')):\n"
        "    print('Right' if input(land + '? ') == city else 'Wrong')\n";
    const auto each = [](const std::string& meaning) {
        return "all: [{given: {france: Paris}, says: right}, {given: {peru: Quito}, says: " +
               meaning + "}, {given: {chad: Abeche}, says: wrong}]";
    };
    CHECK(missed_in(
              quiz,
              {"id: asks, asks: [france, peru, chad]", "id: told, " + each("wrong"),
               "id: other, " + each("right")},
              "inputs: {france: {usually: Paris}, peru: {usually: Lima}, chad: {usually: Mao}}") ==
          "asks other");
}

TEST_CASE("A message that is given in both runs costs one mark", "[follow-through]") {
    const std::string code = "print('Age 12' if input('City? ') == 'Hull' else 'Not found')\n";
    const std::string missing =
        "id: missing, given: {city: Oz}, says: not_found, unlike: {city: York}";
    const std::string inputs = "inputs: {city: {usually: Hull}}";
    CHECK(missed_in(code, {"id: finds, given: {city: York}, shows: 15", missing}, inputs) ==
          "finds");
    CHECK(missed_in(code, {missing}, inputs) == "missing");
}

TEST_CASE("A quote is closed before a value, and not within prose", "[follow-through]") {
    const std::string start = asking + "print('sum', a + b)\nless = a - b\n";
    const std::string end = "print('times', a * b)\n";
    CHECK(missed_in(start + "print('less, less)\n" + end) == "less");
    CHECK(missed_in(start + "print('less, abs(less))\n" + end) == "less");
    CHECK_THAT(ShortRubric({"stdout: Hello, world"}, "mend: true\n")
                   .verdicts("a.py", "print('Hello, world)\n")
                   .front(),
               Has("print('Hello, world')"));
}

TEST_CASE("A test that always holds costs the mark that it hides", "[follow-through]") {
    CHECK(
        missed_in("w = input('Way? ')\nif w == 'u' or 'up':\n    print(11)\nelse:\n    print(99)\n",
                  {"id: up, dialogue: [send: up, number: 11]",
                   "id: down, dialogue: [send: down, number: 99]"}) == "down");
}

}  // namespace grader::test
