#include <algorithm>
#include <random>

#include "grader/similarity/fingerprints.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

similarity::Prints prints_in(const std::string& language, const std::string& code) {
    return similarity::prints_of(similarity::normal_form_of(language, {{"answer", code}}));
}

struct Rewrite {
    std::string what;
    std::string language;
    std::string before;
    std::string after;
};

std::string in_method(const std::string& body) {
    return "class A { void f(int a, int b) { " + body + " } }";
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int count = 0; count < times; ++count) {
        all += text;
    }
    return all;
}

}  // namespace

TEST_CASE("A disguise changes no print", "[similarity]") {
    const Rewrite rewrite = GENERATE(values<Rewrite>({
        {"names", "python", "def f(a):\n  return g(a) + a\ndef g(a):\n  return len(a)\n",
         "def one(x):\n  return two(x) + x\ndef two(y):\n  return len(y)\n"},
        {"main's name", "python", "def main():\n  x = 1\nmain()", "def go():\n  x = 1\ngo()"},
        {"a function in a variable", "python", "def f(test):\n  g = test\n  g(test(1))",
         "def f(t):\n  h = t\n  h(t(1))"},
        {"comments", "python", "def f():\n  x = [1, 2]\n",
         "# a\ndef f():\n  '''Doc.'''\n  x = [1,  # b\n  2]\n"},
        {"layout", "python", "if a:\n  b = 1\n  c = 2\n", "if a: b = \\\n 1; c=2"},
        {"order of statements", "python", "a = 1\nb = a + 2\ndef f():\n  print(b)\n",
         "def f():\n  print(b)\nb = a + 2\na = 1\n"},
        {"order of branches", "python", "if a == 1: f()\nelif b: c = 2\nelse: c = 3\n",
         "if b: c = 2\nelif a == 1: f()\nelse: c = 3\n"},
        {"order of operands", "python", "x = a == 1 and b > c and d\n",
         "x = d and c < b and 1 == a\n"},
        {"brackets", "python", "x = a * b + c\nprint('no')\nif a or b or c: x = 1, 2\n",
         "x = (((a) * b) + c)\nprint(('no'))\nif (a or (b or c)): x = (1, 2)\n"},
        {"quotes", "python", "print(\"it's\", f\"{a} b\", \"x y\", \"\", \"--\")",
         "print('it\\'s', f'''{a} b''', 'x ' 'y', '', r'--')"},
        {"braces", "java", in_method("if (a > b) a++; else b = 1;"),
         in_method("if (a > b) { a += 1; } /* c */ else { b = 1; }")},
        {"kind of loop", "java", in_method("for (int i = 0; i < a; i++) b = b * i;"),
         in_method("int i; i = 0; while (i < a) { b *= i; i = i + 1; }")},
        {"std::", "cpp", "using namespace std; int main() { cin >> a; cout << max(a, 1) << endl; }",
         "int main() { std::cin >> a; std::cout << std::max(a, 1) << '\\n'; }"},
        {"prototypes", "c", "int f(int a) { return a; } int main() { f(1); }",
         "int g(int); int main(void) { g((1)); } int g(int b) { return (b); }"},
        {"frames", "csharp", "class A { static void Main() { int a = F(\"x\"); a--; } }",
         "using System; namespace N { class B { void Main() { var b = F(@\"x\"); b -= 1; } } }"},
        {"all of them", "prolog", "p(a, X) :- q(X, [X|T]), \\+ r(T), write('a b'). q(1.5, _).",
         "s(1.5,_Y). % c\nt('k',Z) :- /* d. */ (write(\"a b\"), (s(Z,[Z|U]))), not(v(U))."},
    }));
    INFO(rewrite.language << ": " << rewrite.what);
    const similarity::Prints before = prints_in(rewrite.language, rewrite.before);
    CHECK_FALSE(before.empty());
    CHECK(before == prints_in(rewrite.language, rewrite.after));
}

TEST_CASE("Another program has other prints", "[similarity]") {
    const Rewrite rewrite = GENERATE(values<Rewrite>({
        {"operator", "python", "x = a + b", "x = a - b"},
        {"operands that cannot swap", "python", "x = a - 1", "x = 1 - a"},
        {"brackets that matter", "python", "x = (a + b) * c", "x = a + b * c"},
        {"library call", "python", "x = a.lower()", "x = a.upper()"},
        {"wording", "python", "print('yes')", "print('no')"},
        {"nesting", "python", "if a:\n  b = 1\n  f()", "if a:\n  b = 1\nf()"},
        {"shared variables", "prolog", "p(X, X, Y).", "p(X, Y, Z)."},
        {"a quoted comment sign", "prolog", "p :- write('5% a'), nl.", "p :- write('5% a')."},
        {"a character code", "prolog", "p(0'%, a).", "p(0'%)."},
    }));
    INFO(rewrite.what);
    CHECK(prints_in(rewrite.language, rewrite.before) !=
          prints_in(rewrite.language, rewrite.after));
}

TEST_CASE("The frame of a program has no prints", "[similarity]") {
    CHECK(prints_in("python", "import os\n# to do\n").empty());
    CHECK(prints_in("java", "import a.B; class A { public static void main(String[] a) {} }")
              .empty());
    CHECK(prints_in("cpp", "#include <string>\nusing namespace std;\nint main() {}").empty());
    CHECK(prints_in("prolog", "% to do\n/* never closed").empty());
}

TEST_CASE("Deep nesting is read without overflowing the stack", "[similarity]") {
    CHECK_FALSE(prints_in("python", "x = " + repeated("[", 5000) + repeated("]", 5000)).empty());
    CHECK_FALSE(prints_in("java", in_method(repeated("if (a) ", 3000) + "b++;")).empty());
    CHECK_FALSE(
        prints_in("cpp", "int main() { " + repeated("(", 60) + "a" + repeated("+=1)", 60) + "; }")
            .empty());
}

TEST_CASE("Damaged code gives statements that lie within its lines", "[similarity]") {
    const auto [language, file] = GENERATE(table<std::string, std::string>({
        {"python", "fox-tuning/s09-copy/crossing.py"},
        {"java", "fox-tuning/s23-copy/Crossing.java"},
        {"csharp", "fox-tuning/s24-copy/Program.cs"},
        {"cpp", "fox-tuning/s31-copy/river.cpp"},
        {"prolog", "prolog-tuning/p03-copy/answer.pl"},
    }));
    std::string code = read_file(source_path("fixtures/similarity/" + file));
    std::mt19937 random(7);
    const std::string marks = "(){}[]'\"\\.,;:%0\n";
    for (int round = 0; round < 25; ++round) {
        const std::size_t at = random() % code.size();
        code[at] = marks[random() % marks.size()];
        const std::string cut = code.substr(0, random() % code.size());
        const auto lines = std::ranges::count(cut, '\n') + 1;
        INFO(cut);
        CHECK(std::ranges::all_of(similarity::normal_form_of(language, {{"answer", cut}}),
                                  [&](const similarity::Statement& statement) {
                                      return statement.first_line >= 1 &&
                                             statement.first_line <= statement.last_line &&
                                             statement.last_line <= lines;
                                  }));
    }
}

}  // namespace grader::test
