#include "tests/kinds/call/tables.hpp"

namespace grader::test {
namespace {

Strings doings(Strings rows) {
    for (std::string& row : rows) {
        row.insert(0, "does:\n  ");
    }
    return calls(rows);
}

struct Watching : ShortRubric {
    Watching()
        : ShortRubric(
              doings({"half(-4): {raises: ValueError, holds: negative}", "half(4): raises",
                      "greet(\"Zed\"): {prints: [hello, Zed]}", "greet(\"Zed\"): {prints: Amy}",
                      "flip([1, 2]): {leaves: [2, 1]}", "flip([3, 4]): {leaves: [3, 4]}"})) {}
};

}  // namespace

TEST_CASE_METHOD(Watching, "A table sees exceptions, printing and changed arguments",
                 "[call][effects]") {
    const auto [name, code] = GENERATE(table<std::string, std::string>({
        {"a.py",
         "def half(n):\n    if n < 0: raise ValueError('negative')\n    return n / 2\n"
         "def greet(name): print('Hello,', name, end='')\ndef flip(items): "
         "items.reverse()\ngreet('Amy')\n"},
        {"a.js",
         "function half(n) { if (n < 0) throw new Error('negative'); return n / 2; }\n"
         "function greet(name) { console.log('Hello,', name); }\nfunction flip(items) { "
         "items.reverse(); }\ngreet('Amy');\n"},
        {"A.java",
         "class A { static int half(int n) { if (n < 0) throw new "
         "IllegalArgumentException(\"negative\"); return n / 2; }\n"
         "static void greet(String name) { System.out.print(\"Hello, \" + name); }\n"
         "static void flip(java.util.List<Integer> items) { java.util.Collections.reverse(items); "
         "} }\n"},
        {"a.cs",
         "using System; class A { static int Half(int n) { if (n < 0) throw new "
         "ArgumentException(\"negative\"); return n / 2; }\n"
         "static void Greet(string name) { Console.Write(\"Hello, \" + name); }\n"
         "static void Flip(int[] items) { Array.Reverse(items); } static void Main() {} }\n"},
        {"a.cpp",
         "#include <iostream>\n#include <vector>\nint half(int n) { if (n < 0) throw "
         "std::invalid_argument(\"negative\"); return n / 2; }\n"
         "void greet(std::string name) { std::cout << \"Hello, \" << name; }\n"
         "void flip(std::vector<int>& items) { std::swap(items[0], items[1]); }\n"},
    }));
    const Strings found = verdicts(name, code);
    INFO(name << join(found, "\n"));
    CHECK(without_messages(found) == "earned lost earned lost earned lost");
    CHECK(contains(found.at(5), "left its argument as [4, 3]; it should leave [3, 4]."));
}

TEST_CASE("In C, an array or a string is seen as the call left it", "[call][effects]") {
    const ShortRubric rubric(
        doings({"flip([1, 2]): {leaves: [2, 1]}", "cut(\"tea\"): {leaves: t, prints: 1}",
                "cut(\"tea\"): {leaves: tea}"}));
    CHECK(without_messages(rubric.verdicts("a.c",
                                           "#include <stdio.h>\nvoid flip(int a[], int n) { int t "
                                           "= a[0]; a[0] = a[n - 1]; a[n - 1] = t; }\n"
                                           "void cut(char* s) { s[1] = 0; printf(\"1\"); }\n")) ==
          "earned earned lost");
}

TEST_CASE("Outside `does`, the words for effects are plain values", "[call][effects]") {
    const ShortRubric rubric(calls({"word(): raises", "table(): {prints: 2, returns: 1}"}));
    CHECK(without_messages(rubric.verdicts(
              "a.py",
              "def word(): return 'raises'\ndef table(): return dict(prints=2, returns=1)\n")) ==
          "earned earned");
}

}  // namespace grader::test
