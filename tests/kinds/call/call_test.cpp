#include "tests/kinds/call/tables.hpp"

namespace grader::test {
namespace {

const Strings plain_values = calls({
    "add(2, -3): -1\nadd(0, 0): 0",
    "half(3): 1.5",
    "is_even(0|2|4): true\nis_even(7): false",
    "shout(\"a \\\"é\\\"\"): 'a \"é\"!'",
    "doubled([1, 2]): [2, 4]\ndoubled([]): []",
    "globals: {rate: 5}\nscaled(2): 10",
    "add(1..3, 2): 3",
    "fails(0): 0",
    "fails(1): 1",
});

void check_plain_values(const std::string& name, std::string_view code) {
    const Strings verdicts = ShortRubric(plain_values).verdicts(name, code);
    CHECK(Strings(verdicts.begin(), verdicts.begin() + 6) == Strings(6, "earned"));
    CHECK(contains(lower(verdicts.at(6)), "lost: `add(2, 2)` gave 4; it should be 3."));
    CHECK(
        lower(verdicts.at(7)).starts_with("lost: `fails(0)` gave no answer. your program crashed"));
    CHECK(verdicts.at(8) == "earned");
}

}  // namespace

TEST_CASE("One table of plain values marks Python", "[call]") {
    check_plain_values("sums.py", R"(rate = 1
def add(a, b): return a + b
def half(n): return n / 2
def is_even(n): return n % 2 == 0
shout = lambda text: text + "!"
def doubled(items): return [2 * item for item in items]
def scaled(n): return rate * n
def fails(n): return 1 // n
)");
}

TEST_CASE("A Python library's numbers and collections count as plain ones", "[call]") {
    const ShortRubric rubric(
        calls({"price(): 2.5", "share(): 0.25", "row(): [1, 2]", "kinds(): ({1, 2})"}));
    CHECK(rubric.verdicts("shop.py", R"(import collections, decimal, fractions
def price(): return decimal.Decimal("2.50")
def share(): return fractions.Fraction(1, 4)
def row(): return collections.deque([1, 2])
def kinds(): return frozenset([2, 1])
)") == Strings(4, "earned"));
}

TEST_CASE("One table of plain values marks C++", "[call]") {
    check_plain_values("sums.cpp", R"(#include <iostream>
#include <vector>
using namespace std;
int rate = 1;
int add(int a) { return a; }
int add(int a, int b, int c = 0) { return a + b + c; }
namespace maths { float half(double n) { return n / 2; } }
bool isEven(long n) { cout << "=b0 \n"; return n % 2 == 0; }
string shout(const string& text) { return text + "!"; }
struct Lists { vector<int> doubled(vector<int> items) { for (int& i : items) i *= 2; return items; } };
int scaled(int n) { return rate * n; }
int fails(int n) { return vector<int>(n, 1).at(0); }
int main() { for (;;) {} }
)");
}

TEST_CASE("One table of plain values marks Java", "[call]") {
    check_plain_values("Sums.java", R"(package school;
import java.util.*;
public class Sums {
    static int rate = 1;
    static double add(double a, double b) { return 0.5; }
    static int add(int a, int b) { return a + b; }
    private static double half(int n) { return n / 2.0; }
    boolean isEven(long n) { return n % 2 == 0; }
    static String shout(String text) { return text + "!"; }
    static int[] doubled(List<Integer> items) { return items.stream().mapToInt(i -> 2 * i).toArray(); }
    static int scaled(int n) { return rate * n; }
    static int fails(int n) { return 1 / n; }
}
)");
}

TEST_CASE("One table of plain values marks C#", "[call]") {
    check_plain_values("Sums.cs", R"(using System;
class Sums {
    static int rate = 1;
    static int Add(int a, int b) { return a + b; }
    static double Half(double n) { return n / 2; }
    bool IsEven(long n) { return n % 2 == 0; }
    static string Shout(string text) { return text + "!"; }
    static List<int> Doubled(int[] items) { return items.Select(i => 2 * i).ToList(); }
    static int Scaled(int n) { return rate * n; }
    static int Fails(int n) { return 1 / n; }
    static void Main() { while (true) { } }
}
)");
}

TEST_CASE("A compiled function needs no main, and only its own errors lose marks", "[call]") {
    const ShortRubric rubric(calls({"add(2, 3): 5"}));
    CHECK(rubric.verdicts("a.cpp", "int add(int a, int b) { return a + b; }\n") ==
          Strings{"earned"});
    CHECK(
        rubric.verdicts("a.cs", "int Add(int a, int b) { return a + b; }\nConsole.ReadLine();\n") ==
        Strings{"earned"});
    CHECK(rubric.verdicts("b.cpp", "int add(int a, int b) { return a + c; }\n")
              .at(0)
              .starts_with("lost"));
    CHECK(
        rubric.verdicts("c.cpp", "struct N { int n; };\nN add(N a, N b) { return {a.n + b.n}; }\n")
            .at(0)
            .starts_with("review"));
}

TEST_CASE("The C++ harness builds under a rubric's strict flags", "[call]") {
    const ShortRubric rubric(calls({"sum([1, 2, 4], 3): 7"}),
                             "flags: {cpp: -std=c++11 -Wall -Wextra -Wpedantic -Werror}");
    CHECK(rubric.verdicts("a.cpp",
                          "int sum(const int a[], int n) { return n ? a[0] + sum(a + 1, n - 1) : "
                          "0; }\nint main() {}\n") == Strings{"earned"});
}

TEST_CASE("A function is called whatever the top level does", "[call]") {
    const std::string top_level =
        GENERATE("print(1 / 0)", "name = input()", "while True: pass", "while True: print('more')",
                 "import sys; sys.exit(2)", "import os; os._exit(0)",
                 "hoard = []\nwhile True: hoard.append(' ' * 9999999)",
                 "while True:\n    try: int(input())\n    except: pass", "import no_such_module",
                 "def again(): again()\nagain()");
    INFO(top_level);
    const ShortRubric rubric(calls({"triple(2): 6"}), "limits: {time: 200ms}");
    CHECK(rubric.verdicts("a.py", top_level + "\nfactor = 3\ndef triple(n): return factor * n\n") ==
          Strings{"earned"});
}

TEST_CASE("A Python function is found wherever a student puts it", "[call]") {
    const std::string code = GENERATE(
        "def Triple(n): return 3 * n",
        "def triple(n): return 0 * n\ndef triple(n): return 3 * n\ntriple = triple(1)",
        "class Sums:\n    def __init__(self, by): self.by = by\n    def triple(self, n): return "
        "self.by * n\nsums = Sums(3)",
        "class Sums:\n    @staticmethod\n    def triple(n): return 3 * n",
        "def main():\n    by = 3\n    def triple(n): return by * n\n    input()\nmain()",
        "def triple(n): return by * n\nif __name__ == '__main__':\n    input()\n    by = 3",
        "def set_up():\n    global by\n    by = 3\ndef triple(n): return by * n\nset_up()",
        "from __future__ import annotations\nimport functools\n@functools.cache\ndef triple(n: "
        "Later): return 3 * n");
    INFO(code);
    CHECK(ShortRubric(calls({"triple(2): 6"})).verdicts("a.py", code + "\n") == Strings{"earned"});
}

TEST_CASE("Feedback gives the smallest counter-example", "[call]") {
    const ShortRubric rubric(
        calls({"small((9|8|7, 1)): falsy\nsmall((6|5, 1|0)): falsy", "small((1, 1)): boolean",
               "small((0..9, 0)): mixed", "says(0..1): mixed", "says(1): 1", "small(1, 2): 1",
               "absent(): 1", "spins(0..2): 0", "leaves(): 0"}),
        "limits: {time: 100ms}");
    const Strings verdicts =
        rubric.verdicts("a.py", R"(def small(pair): return pair[0] + pair[1] > 5 or None
def says(n): print(n)
def spins(n):
    while n: pass
    return n
def leaves(): exit()
)");
    CHECK(verdicts.at(0) == "lost: `small((6, 0))` gave True; it should be False.");
    CHECK(verdicts.at(1) == "lost: `small((1, 1))` gave None; it should be True or False.");
    CHECK(verdicts.at(2) == "earned");
    CHECK(contains(verdicts.at(3), "counts as false too. It prints, but it must `return`"));
    CHECK(contains(verdicts.at(4), "gave None; it should be 1. It prints"));
    CHECK(verdicts.at(5) == "lost: `small` takes 1 parameter, but should take 2.");
    CHECK(verdicts.at(6) == "lost: Your program has no subprogram called `absent`.");
    CHECK(contains(verdicts.at(7), "`spins(1)` gave no answer. Your program was still working"));
    CHECK(contains(verdicts.at(8), "It ended the program"));
}

TEST_CASE("Values are compared as a teacher would", "[call]") {
    const std::vector<std::pair<std::string, bool>> rows{
        {"same(2.0): 2", true},
        {"same(0.30000000000000004): 0.3", true},
        {"same((1, [2])): [1, [2]]", true},
        {"same({1, 2}): ({2, 1})", true},
        {"same({'a':1}): {a: 1}", true},
        {"same(None): null", true},
        {"same(2): 1|2", true},
        {"same('truthy'): 'truthy'", true},
        {"same('two words'): two words", true},
        {"within: 0.1\nsame(3.1): 3.14", true},
        {"within: 0.5%\nsame([1004, -0.996]): [1000, -1]", true},
        {"within: 0.5%\nsame(1.006): 1", false},
        {"same(1): true", false},
        {"same('1'): 1", false},
        {"same([1, 2]): [2, 1]", false},
        {"same(3.1): 3.14", false},
        {"same(10000000000000000001): 10000000000000000000", false},
        {"same(10000001.0): 10000000", false},
        {"within: 9\nnan(): 0", false}};
    Strings lines;
    for (const auto& row : rows) {
        lines.push_back(row.first);
    }
    const Strings verdicts =
        ShortRubric(calls(lines))
            .verdicts("a.py", "def same(x): return x\ndef nan(): return float('nan')\n");
    for (std::size_t index = 0; index < rows.size(); ++index) {
        INFO(rows[index].first << " " << verdicts.at(index));
        CHECK(verdicts.at(index).starts_with(rows[index].second ? "earned" : "lost"));
    }
}

TEST_CASE("A wanted number is shown rounded, with its tolerance", "[call]") {
    const ShortRubric rubric(
        calls({"within: 0.05\nsame(1): 8.827985767425469", "within: 1%\nsame(1): [0.000123456789]",
               "same(1): 8.827985767425469", "within: 1\nsame(1): 'a'"}));
    const std::string start = "lost: `same(1)` gave 1; it should be ";
    CHECK(rubric.verdicts("a.py", "def same(x): return x\n") ==
          Strings{start + "8.828 (give or take 0.05).", start + "[0.0001235] (give or take 1%).",
                  start + "8.8279858.", start + "\"a\"."});
}

TEST_CASE("A whole number fits either kind of parameter, however it is written", "[call]") {
    const std::string functions =
        "static int twice(int n) { return 2 * n; }\nstatic double half(double n) { return n / 2; "
        "}\n";
    const ShortRubric rubric(
        calls({"twice(1|2.0): 2|4", "half(3): 1.5", "twice(2.0|2.5): 4|5", "twice(2.5|3.0): 5"}));
    for (const std::string name : {"A.java", "A.cs", "a.cpp"}) {
        const Strings verdicts = rubric.verdicts(
            name, name == "a.cpp" ? functions
                                  : "class A {\n" + functions +
                                        (name == "A.cs" ? "static void Main() {}\n}\n" : "}\n"));
        INFO(name);
        CHECK(without_messages(verdicts) == "earned earned review lost");
        CHECK(contains(verdicts.at(2), "`twice(2.5)` could not be tried; the 1 that could, of 2,"));
    }
}

TEST_CASE("A table is compared with the reference, over arguments and globals", "[call]") {
    const ShortRubric rubric(calls({"globals: {floor: 0..2}\nclamp(n): reference"}),
                             "reference: model.py\ncalls: {where: {n: -2..4}}");
    rubric.write("model.py", "floor = 0\ndef clamp(n): return max(floor, n)\n");
    CHECK(rubric.verdicts("a.py", "FLOOR = 9\ndef clamp(n): return n if n > FLOOR else FLOOR\n") ==
          Strings{"earned"});
    CHECK(rubric.verdicts("a.py", "floor = 0\ndef clamp(n): return max(0, n)\n") ==
          Strings{"lost: With `floor = 1`, `clamp(0)` gave 0; it should be 1."});

    rubric.write("model.py", "def clamp(n): return 1 / n\n");
    const Finished broken = rubric.attempt("a.py", "def clamp(n): return n\n");
    CHECK(broken.status == 3);
    CHECK(contains(broken.out + broken.err, "failed in the reference model.py"));
}

TEST_CASE("Expected values never enter the sandbox, and printing is no result", "[call]") {
    const Strings verdicts =
        ShortRubric(calls({"peek(): 987654", "fake(): 5"})).verdicts("a.py", R"(import os, sys
def peek():
    for folder, _, names in os.walk("/tmp"):
        for name in names:
            if str(987000 + 654).encode() in open(folder + "/" + name, "rb").read():
                return 987000 + 654
def fake(): print("=i5 ", file=sys.__stdout__, flush=True)
)");
    CHECK(contains(verdicts.at(0), "gave None"));
    CHECK(contains(verdicts.at(1), "gave None"));
}

TEST_CASE("A module that is not installed costs no mark", "[call]") {
    const Strings verdicts =
        ShortRubric(calls({"root(4): 2"}))
            .verdicts("a.py", "import astropy\ndef root(n): return astropy.sqrt(n)\n");
    CHECK(verdicts.at(0).starts_with("review"));
}

TEST_CASE("A syntax error costs everything, unless broken parts are left out", "[call]") {
    const std::string code = "def good(n):\n    return n\ndef bad(n)\n    return n\n";
    const Strings rows = calls({"good(1): 1", "bad(1): 1"});
    CHECK(contains(ShortRubric(rows).verdicts("a.py", code).at(0), "syntax error"));
    CHECK(ShortRubric(rows, "syntax_errors: leave_out").verdicts("a.py", code) ==
          Strings{"earned",
                  "lost: Line 3 has a syntax error (expected ':'), so `bad` was left out and the "
                  "rest was marked."});
}

TEST_CASE("A faulty table is refused, with its line and the cure", "[call]") {
    using Fault = std::pair<std::string, std::string>;
    const Fault fault =
        GENERATE(Fault{"f(1, 2: 3", "expected `,` or `)` at the end"},
                 Fault{"f(x): 3", "`x` is not known"}, Fault{"f(3..1): 3", "write 1..3"},
                 Fault{"f(0..999, 0..999): 3", "more than 10000 combinations"},
                 Fault{"f(0..999999999999): 3", "more than 10000"},
                 Fault{"f(1): reference", "needs a model solution"},
                 Fault{"within: -1%", "must be 0 or more"}, Fault{"f(1): mixed", "one call cannot"},
                 Fault{"wher: {}", "neither a call"}, Fault{"f(1): 3 apples", "put it in quotes"},
                 Fault{"f(1):", "has no value"},
                 Fault{"f(" + std::string(99, '[') + "): 1", "fewer brackets"});
    const Finished run = ShortRubric(calls({fault.first})).attempt("a.py", "pass\n");
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(contains(run.err, "rubric.yaml:13:"));
    CHECK(contains(run.err, fault.second));
}

}  // namespace grader::test
