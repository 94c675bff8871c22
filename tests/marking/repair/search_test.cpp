#include "tests/marking/repair/tracing.hpp"

namespace grader::test {
namespace {

const std::string sum_table = R"(call:
          total(1): 1
          total(3): 6
          total(4): 10
          total(10): 55)";

const Strings sum_runs{"stdin: \"3\\n\"\n        stdout: The sum is 6",
                       "stdin: \"10\\n\"\n        stdout: The sum is 55",
                       "stdin: \"0\\n\"\n        stdout: The sum is 0"};

TEST_CASE("each kind of small fault in a function is traced to its line", "[repair]") {
    const TracedRubric rubric({place_table}, "reference: right.py");
    rubric.write("right.py", right_place);
    const auto [code, line, hint] = GENERATE(table<std::string, int, std::string>({
        {strict_place, 3, "two sides are equal"},
        {"def place(n, xs):\n  for k in range(len(xs) - 1):\n    if xs[k] >= n:\n      return k\n"
         "  return len(xs)\n",
         2, "stops one item too soon"},
        {"def place(n, xs):\n  for k, v in enumerate(xs):\n    if n <= v:\n      return k\n"
         "    return len(xs)\n",
         5, "inside a loop"},
        {"def place(n, xs):\n  for k, v in enumerate(xs):\n    if n <= v:\n      return k\n", 4,
         "without giving its answer back"},
        {"def place(n, xs):\n  k = 0\n  for v in xs:\n    if v < n:\n      k += 1\n  print(k)\n", 6,
         "does not give it back"},
        {"def place(n, xs):\n  k = 0\n  for v in items:\n    if v < n:\n      k += 1\n  return k\n",
         3, "no value yet"},
        {"def place(n, xs):\n  if n > xs[-1]:\n    return len(xs)\n  k = 0\n  while xs[k] < n:\n"
         "    k += 1\n  return k\n",
         2, "smallest input"},
        {"def place(n, xs):\n  for k in range(len(xs)):\n    if n <= xs(k):\n      return k\n"
         "  return len(xs)\n",
         3, "does not mean what it seems to"},
        {"def place(n, xs):\n  k = 0\n  for v in xs:\n    if value < n:\n      k += 1\n"
         "  return count\n",
         6, "no value yet"},
    }));
    CHECK_THAT(rubric.feedback("a.py", code),
               Has("a.py, line " + std::to_string(line) + ": ") && Has(hint) && Has("Total: 0/1"));
}

TEST_CASE("a loop that stops too soon is traced in every language", "[repair]") {
    const std::string body =
        "\n  int sum = 0;\n  for (int i = 1; i < n; i++) {\n    sum += i;\n  }\n"
        "  return sum;\n}\n";
    const auto [name, code] = GENERATE_COPY(table<std::string, std::string>({
        {"a.c", "int total(int n) {" + body},
        {"a.cpp", "int total(int n) {" + body},
        {"A.java", "public class A { static int total(int n) {" + body + "}\n"},
        {"A.cs", "class A { static void Main() {} static int total(int n) {" + body + "}\n"},
        {"a.js", "function total(n) {" + replace_all(body, "int", "let")},
    }));
    CHECK_THAT(TracedRubric({sum_table}).feedback(name, code),
               Has(name + ", line 3: This loop stops one item too soon."));
}

TEST_CASE("a whole program is repaired for all its runs together", "[repair]") {
    const TracedRubric rubric(sum_runs);
    const std::string code = R"(#include <stdio.h>
int main(void) {
    int n, sum = 0;
    scanf("%d", &n);
    while (n > 1)
        sum += n--;
    printf("The sum is %d\n", sum);
}
)";
    CHECK(rubric.traces("a.c", code) == Strings{"0 line 5", "0 line 5", "1"});
    CHECK(rubric.traces("b.py",
                        "n = int(input())\nsum = n * (n + 1) // 2\nprint('The total is', sum)\n") ==
          Strings{"0 line 3", "0 line 3", "0 line 3"});
}

TEST_CASE("a conversation is traced, and a loop that never ends is too", "[repair]") {
    const TracedRubric rubric(
        {"dialogue: [send: '4', number: 10]", "dialogue: [send: '1', number: 1]"},
        "limits: {time: 0.3s}");
    const std::string code =
        "n = int(input('Up to? '))\ntotal = 0\nwhile n > 0:\n    total += n\n"
        "n -= 1\nprint(total)\n";
    CHECK(rubric.traces("a.py", code) == Strings{"0 line 5", "0 line 5"});
}

TEST_CASE("a Python try is stopped while a list that keeps doubling is small", "[repair]") {
    const Workspace place;
    place.write("grow.py", R"(import grader_switch
def rounds(grow, items):
    try:
        for count in grader_switch.each(range(1, 26)):
            items = grow(items)
    except grader_switch.Endless:
        return "stopped" if count < 20 else "late"
    return count
print(rounds(lambda x: x + x, [0]), rounds(lambda x: x + [0], [0] * 100000))
)");
    const std::string assets = source_path("grader/languages/python/assets");
    CHECK(place.run({"env", "PYTHONPATH=" + assets, "python3", "-B", "grow.py"}).out ==
          "stopped 25\n");
}

TEST_CASE("a function that was written and never called is traced", "[repair]") {
    CHECK_THAT(TracedRubric({"call: {total(1): 1, total(2): 5, total(3): 14}"})
                   .feedback("a.py",
                             "def square(v):\n  return v * v\ndef total(n):\n  t = 0\n"
                             "  for k in range(n + 1):\n    t += k\n  return t\n"),
               Has("line 6: A function that you wrote is needed here"));
}

TEST_CASE("a missing else, and one wrong operator throughout a test, are one fault each",
          "[repair]") {
    const TracedRubric rubric(
        {"stdin: \"1 1 1\\n\"\n        stdout: all", "stdin: \"1 1 0\\n\"\n        stdout: some",
         "stdin: \"1 0 1\\n\"\n        stdout: some", "stdin: \"0 1 1\\n\"\n        stdout: some"},
        "partial: true");
    const std::string right =
        "a, b, c = map(int, input().split())\nif a and b and c:\n    print('all')\n"
        "else: print('some')\n";
    CHECK_THAT(rubric.feedback("a.py", replace_all(right, "else: ", "")),
               Has("line 4: This runs even when") && Has("One small fix"));
    CHECK_THAT(rubric.feedback("a.py", replace_all(right, " and ", " or ")),
               Has("line 2: The parts of this condition") && Has("One small fix"));
}

TEST_CASE("a scenario is traced", "[repair]") {
    const TracedRubric rubric(
        {"scenario:\n          - t = Tank(5)\n          - t.fill(2)\n"
         "          - t.level: 7"});
    CHECK(rubric.traces("a.py",
                        "class Tank:\n    def __init__(self, level):\n        self.level = level\n"
                        "    def fill(self, more):\n        self.level -= more\n") ==
          Strings{"0 line 5"});
}

TEST_CASE("a change that only fits a scenario's numbers is no repair", "[repair]") {
    const Strings checks{"scenario: [s = Square(2), s.area(): 4]"};
    const std::string start =
        "class Square:\n    def __init__(self, side):\n        self.side = side\n"
        "    def area(self):\n";
    const std::string code = start + "        return self.side - self.side\n";
    CHECK_THAT(TracedRubric(checks, "repair: {show: true}").feedback("a.py", code),
               Has("self.side + self.side"));
    const TracedRubric compared(checks, "repair: {show: true}\nreference: right.py");
    compared.write("right.py", replace_all(start, "side", "n") + "        return pow(self.n, 2)\n");
    CHECK_THAT(compared.feedback("a.py", code), !Has("self.side + self.side"));
    CHECK_THAT(compared.feedback("a.py", start + "        return self.side / self.side\n"),
               Has("self.side * self.side"));
}

TEST_CASE("a field that is never set costs one scenario under mend", "[repair]") {
    const std::string start = "scenario:\n          - t = Tank(5)\n          - ";
    const TracedRubric rubric({start + "t.room(): 95", start + "t.twice(): 10"}, "mend: true");
    CHECK(rubric.traces("a.js",
                        "class Tank {\n  constructor(level) {\n    level = level;\n  }\n"
                        "  room() { return 100 - this.level; }\n"
                        "  twice() { return 2 * this.level; }\n}\n") == Strings{"0 line 3", "1"});
}

TEST_CASE("a change that only fits the table is no repair", "[repair]") {
    const Strings table{"call: {square(0): 0, square(2): 4}"};
    const std::string code = "def square(n):\n    result = n - n\n    return result\n";
    CHECK_THAT(TracedRubric(table, "repair: {show: true}").feedback("a.py", code), Has("n + n"));
    const TracedRubric compared(table, "repair: {show: true}\nreference: right.py");
    compared.write("right.py", "def square(n):\n    return pow(n, 2)\n");
    CHECK_THAT(compared.feedback("a.py", code), !Has("n + n"));
}

TEST_CASE("the student sees the repair only if the rubric allows, and never the reference's code",
          "[repair]") {
    const TracedRubric usual({place_table});
    CHECK_THAT(usual.feedback("a.py", strict_place), Has("line 3") && !Has("<="));
    const TracedRubric shown({place_table}, "repair: {show: true}\nreference: right.py");
    shown.write("right.py", right_place);
    CHECK_THAT(shown.feedback("a.py", strict_place), Has("To: if item <= other:"));
    const std::string needs_borrowing =
        "def place(n, xs):\n  k = 0\n  for v in xs:\n    if v >= n:\n      return k\n    k += 1\n"
        "  return 'after all of them'\n";
    CHECK_THAT(shown.feedback("b.py", needs_borrowing), Has("line 7: ") && !Has("len("));
    CHECK(TracedRubric({place_table}, "repair: false").traces("a.py", strict_place) ==
          Strings{"0"});
}

TEST_CASE("a hidden criterion tells nothing of its line, and the teacher's record keeps it",
          "[repair]") {
    const TracedRubric rubric({"call: {'place(9, []) ': 0, 'place(2, [1, 3])': 1}",
                               "hidden: true\n        call: {'place(5, [1, 5, 10])': 1}"},
                              "partial: true\nrepair: {show: true}");
    const std::string code =
        "def place(n, xs):\n  if n > xs[-1]:\n    return len(xs)\n  for k, v in enumerate(xs):\n"
        "    if n < v:\n      return k\n";
    CHECK_THAT(rubric.feedback("a.py", code), Has("line 2: ") && !Has("line 5"));
    CHECK(rubric.traces("a.py", code) == Strings{"0.75 line 2", "0.75"});
    rubric.searching({"mark", "rubric.yaml", "answer", "-o", "out"});
    CHECK_THAT(rubric.read("out/results.json"), Has(R"("fault":{"file":"a.py","line":5})"));
    CHECK_THAT(rubric.read("out/feedback/a.html"), Has("Line 2 of") && !Has("Line 5 of"));
}

TEST_CASE("under mend a repaired fault costs one criterion, and another fault its own",
          "[repair]") {
    const Strings checks{
        "dialogue: [send: '3', line: [sum, 6]]", "dialogue: [send: '10', line: [sum, 55]]",
        "dialogue: [send: '5', line: [sum, 15]]", "dialogue: [send: '5', expect: goodbye]"};
    const std::string code =
        "n = int(input('Up to? '))\ntotal = 0\nfor i in range(n):\n    total += i\n"
        "print('sum', total)\n";
    const TracedRubric rubric(checks, "mend: true");
    CHECK(rubric.traces("a.py", code) == Strings{"0 line 3", "1", "1", "0"});
    CHECK_THAT(rubric.feedback("a.py", code), Has("Forgiven"));
    CHECK(
        TracedRubric(checks, "mend: true\nrepair: {follow_through: false}").traces("a.py", code) ==
        Strings{"0 line 3", "0 line 3", "0 line 3", "0"});
}

TEST_CASE("code that was never written is not repaired into marks", "[repair]") {
    const TracedRubric rubric(
        {"dialogue: [send: '3', line: [total, 12]]", "dialogue: [send: '5', line: [total, 20]]"},
        "mend: true\nreference: right.py");
    const std::string start =
        "PRICE = 4\ncount = int(input('How many? '))\nprint('You want', count)\ntotal = 0\n";
    const std::string end = "print('total', total)\nprint('Thank you')\n";
    rubric.write("right.py", start + "total = count * PRICE\n" + end);
    CHECK(rubric.traces("a.py", start + end) == Strings{"0 line 5", "0 line 5"});
    CHECK(rubric.traces("a.py", start + "total = count + PRICE\n" + end) ==
          Strings{"0 line 5", "1"});
}

TEST_CASE("a wrong price, a misspelt word and a short list each cost one mark", "[repair]") {
    const TracedRubric rubric({"dialogue: [send: coffee, send: '200', line: [change, 110]]",
                               "dialogue: [send: coffee, send: '200', number: 110]"},
                              "mend: true\nreference: right.py");
    rubric.write("right.py", R"(COINS = [50, 100, 200]
price = 90 if input("Drink? ") == "coffee" else 65
coin = int(input("Coin? "))
print("change", coin - price if coin in COINS else 0)
)");
    const std::string code = R"(costs = {'tea': 65, 'coffee': 90}
cost = costs.get(input('Which drink? '), 0)
paid = int(input('Pay: '))
if paid in (50, 100, 200):
    print('Your change is', paid - cost)
)";
    const auto [from, to, line] = GENERATE(table<std::string, std::string, std::string>(
        {{"90", "80", "1"}, {"coffee", "cofee", "1"}, {", 200", "", "4"}}));
    CHECK(rubric.traces("a.py", replace_all(code, from, to)) == Strings{"0 line " + line, "1"});
}

TEST_CASE("a reference in another language lends its numbers", "[repair]") {
    const TracedRubric rubric({"dialogue: [send: '2', number: 180]"}, "reference: right.py");
    rubric.write("right.py", "print(90 * int(input()))\n");
    CHECK(rubric.traces("a.c",
                        "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n"
                        "  printf(\"%d\\n\", n * 80);\n}\n") == Strings{"0 line 5"});
}

TEST_CASE("what to reteach groups students by their fault, and marking again changes nothing",
          "[repair]") {
    const TracedRubric rubric({place_table, sum_table}, "partial: true");
    const std::string total = "def total(n):\n    return n * (n + 1) // 2\n";
    rubric.write("class/ann.py", strict_place + total);
    rubric.write("class/bob.py", replace_all(right_place, "<=", "<") + total);
    rubric.write("class/cy.py", right_place + total);
    rubric.searching({"mark", "rubric.yaml", "class", "-o", "out", "-j", "1"});
    CHECK_THAT(rubric.read("out/index.html"),
               Has("The boundary of a comparison") && Has("2 students") && Has("Repaired"));
    CHECK_THAT(rubric.read("out/feedback/ann.html"), Has("Part marks") && !Has("Repaired"));
    rubric.write("rubric.yaml",
                 replace_all(rubric.read("rubric.yaml"), "total(10): 55", "total(5): 15"));
    rubric.searching({"mark", "rubric.yaml", "class", "-o", "out", "-j", "1"});
    rubric.searching({"mark", "rubric.yaml", "class", "-o", "afresh", "-j", "1"});
    CHECK(rubric.read("out/results.json") == rubric.read("afresh/results.json"));
}

TEST_CASE("wrong settings for the search are refused with their line", "[repair]") {
    const auto [setting, words] =
        GENERATE(table<std::string, std::string>({{"repair: {effort: 99}", "from 0 to 20"},
                                                  {"repair: {shows: true}", "`show`"},
                                                  {"partial: half", "true"}}));
    const Finished run = ShortRubric({sum_table}, setting).attempt("a.py", "");
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("rubric.yaml:4:") && Has(words));
}

}  // namespace
}  // namespace grader::test
