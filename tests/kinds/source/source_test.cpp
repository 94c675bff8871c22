#include "tests/kinds/source/asking.hpp"

namespace grader::test {

TEST_CASE("A subprogram is known by its name, another name or its words", "[source]") {
    Asking asking("{subprogram: menu, parameters: 0}");
    CHECK(asking("def Menu():\n    print(1)\n") == "yes");
    CHECK(asking("class A:\n    def display(self):\n        print(1)\n") == "yes");
    CHECK(asking("def wares():\n    print('--For sale--')\n") == "yes");
    CHECK(asking("def wares():\n    print('For sale')\n    input()\n") == "no");
    CHECK(asking("def wares():\n    'For sale'\n    print(1)  # for sale\n") == "no");
    CHECK(asking("def solve():\n    print('For sale')\n") == "no");
    CHECK(asking("def menu():\n    pass\n") == "no");
    CHECK(asking("def menu():\n    print('TODO')\n") == "no");
    CHECK(asking("def menu():\n    print('To do list')\n") == "yes");
    CHECK(asking("print('def menu():')\n# def menu():\n") == "no");
    CHECK(asking("class A { static void Menu() { Go(); } static void Main() {} }", "a.cs") ==
          "yes");
    CHECK(asking("void menu(int n) { go(); }\nint main() {}", "a.cpp") == "no");

    CHECK(asking("x = " + std::string(400, '(') + "1" + std::string(400, ')')) == "unsure");
}

TEST_CASE("Imported files are read, and earlier attempts are not", "[source]") {
    Asking asking("{subprogram: menu, called: true}");
    const File helper{"wares.py", "def menu():\n    print(1)\n"};
    CHECK(asking.finding({{"main.py", "import wares\nwares.menu()\n"}, helper}).is_yes());
    CHECK(asking.finding({{"main.py", "import wares\nprint(1)\n"}, helper}).is_no());
    CHECK(asking.finding({{"main.py", "menu()\n"}, helper}).is_no());
}

TEST_CASE("Code is absent only if no file has it", "[source]") {
    Asking asking("{subprogram: menu}");
    const File main{"main.py", "print('Welcome to the shop')\n"};
    CHECK(asking.finding({main, {"spare.py", "def other():\n    print(1)\n"}}).is_no());
    const check::Finding apart =
        asking.finding({main, {"wares.py", "def menu():\n    print(1)\n"}});
    CHECK(apart.is_unsure());
    CHECK_THAT(apart.evidence.message, Has("`wares.py`") && Has("no part of `main.py`"));
    const File tangled{"deep.py", "x = " + std::string(400, '(') + "1" + std::string(400, ')')};
    CHECK(asking.finding({main, tangled}).is_unsure());
}

TEST_CASE("Classes in other files and in headers are part of the program", "[source]") {
    Asking asking("{subprogram: search, loop: true, called: true}");
    CHECK(
        asking
            .finding({{"main.cpp", "#include \"shop.h\"\nint main() { Shop shop; shop.search(); }"},
                      {"shop.h", "struct Shop { void search() { for (;;) {} } };"}})
            .is_yes());
    CHECK(asking
              .finding({{"Main.java",
                         "class Main { static void search() { new Shop().walk(); }\n"
                         "public static void main(String[] a) { search(); } }"},
                        {"Shop.java",
                         "class Shop { void walk() { for (;;) {} }\n"
                         "public static void main(String[] a) {} }"}})
              .is_yes());
    CHECK(asking
              .finding({{"main.py",
                         "from parts import shop\ndef search():\n    shop.walk()\nsearch()\n"},
                        {"parts/shop.py", "def walk():\n    while input():\n        pass\n"}})
              .is_yes());
}

TEST_CASE("A language with no syntax gives no verdict on its code", "[source]") {
    Asking asking("{loop: true}");
    CHECK(asking("#!/bin/sh\nwhile true; do :; done\n", "game") == "unsure");
    CHECK(asking("main :- repeat, fail.\n", "game.pl") == "unsure");
}

TEST_CASE("A rubric may charge for a full path", "[source]") {
    Asking asking("{calls: open, full_paths: false}");
    CHECK(asking("open('stock.txt')") == "yes");
    CHECK(asking("open('C:/Users/ann/stock.txt')") == "no");
}

TEST_CASE("Names must be read, and not replaced by a literal", "[source]") {
    Asking asking("{subprogram: fits, reads: [width, height], literal_never: 3}");
    const std::string sizes = "width = height = 3\n";
    CHECK(asking(sizes + "def fits(s):\n    return len(s) == 3 and s[3] < width * height\n") ==
          "yes");
    CHECK(asking(sizes + "area = width * height\ndef limit():\n    return area\ndef fits(s):\n    "
                         "return s < limit()\n") == "yes");
    CHECK(asking(sizes + "def fits(s):\n    return s < width, 'height'  # height\n") == "no");
    CHECK(asking(sizes + "def fits(s):\n    return s < width * height and s != 3\n") == "no");
}

TEST_CASE("Loops, recursion and calls count only if they can run", "[source]") {
    const std::string down = "def down(n):\n    if n:\n        down(n - 1)\n";
    Asking recursion("{recursion: true, loop: false}");
    CHECK(recursion(down + "down(3)\n") == "yes");
    CHECK(recursion(down) == "no");
    CHECK(recursion(down + "for n in [1]:\n    down(n)\n") == "no");
    Asking loop("{loop: true}");
    CHECK(loop("while input():\n    pass\n") == "yes");
    CHECK(loop("def unused():\n    while input():\n        pass\nprint('while')\n") == "no");
    CHECK(loop("x = 1\nwhile x == 1 do\n    x = (2\n") != "no");
    Asking calls("{calls: goal, outside: search, calls_never: eval}");
    const std::string solve =
        "def goal(s):\n    return s == 0\ndef solve(s):\n    return goal(s)\nsolve(1)\n";
    CHECK(calls(solve) == "no");
    CHECK(calls(solve + "goal(1)\n") == "yes");
    CHECK(calls(solve + "goal(eval('1'))\n") == "no");
}

TEST_CASE("Code that is switched off does not run, in any language", "[source]") {
    Asking loop("{loop: true}");
    const auto [file, opening, closing] = GENERATE(table<std::string, std::string, std::string>({
        {"a.cpp", "int main() {\n", "}\n"},
        {"A.java", "class A { public static void main(String[] a) {\n", "} }\n"},
        {"a.cs", "class A { static void Main() {\n", "} }\n"},
    }));
    CHECK(loop(opening + "if (false) { for (;;) {} }\n" + closing, file) == "no");
    CHECK(loop(opening + "if (false) {} else { for (;;) {} }\n" + closing, file) == "yes");
    CHECK(loop("int main() {\n#if 0\nfor (;;) {}\n#endif\n}\n", "a.c") == "no");
}

TEST_CASE("A method that the language calls is run, if its class is used", "[source]") {
    Asking loop("{loop: true}");
    const std::string shop =
        "class Shop:\n    def __str__(self):\n        for n in [1]:\n            return str(n)\n";
    CHECK(loop(shop + "print(Shop())\n") == "yes");
    CHECK(loop(shop + "print(1)\n") == "no");
    CHECK(loop("class A { public String toString() { for (;;) {} }\n"
               "public static void main(String[] a) { System.out.print(new A()); } }",
               "A.java") == "yes");
}

TEST_CASE("A property is run, and so is a method that is handed on", "[source]") {
    Asking loop("{loop: true}");
    const std::string total = "    def total(self):\n        for n in [1]:\n            print(n)\n";
    CHECK(loop("class Shop:\n    @property\n" + total + "Shop().total\n") == "yes");
    CHECK(loop("class Shop:\n" + total + "jobs = {'t': Shop().total}\njobs['t']()\n") == "yes");
    CHECK(loop("class Shop:\n" + total + "shop = Shop()\n") == "no");
}

TEST_CASE("A method that passes its work to a list is not recursive", "[source]") {
    Asking asking("{subprogram: pop, recursion: false}");
    const auto holding = [](const std::string& rest) {
        return "class Pile:\n    def __init__(self, below):\n        self.rest = " + rest +
               "\n    def pop(self):\n        return self.rest.pop()\n";
    };
    CHECK(asking(holding("[]")) == "yes");
    CHECK(asking(holding("below")) == "no");
    const auto declaring = [](const std::string& type) {
        return "class Stack { " + type + " rest; int pop() { return rest.pop(); } }";
    };
    CHECK(asking(declaring("ArrayDeque<Integer>"), "Stack.java") == "yes");
    CHECK(asking(declaring("Stack"), "Stack.java") == "no");
}

TEST_CASE("A function is called by `map`, by `filter` and as a key", "[source]") {
    Asking asking("{calls: fits}");
    const std::string fits = "def fits(s):\n    return s < 3\n";
    CHECK(asking(fits + "print(list(filter(fits, [1])))") == "yes");
    CHECK(asking(fits + "print(sorted([1], key=fits))") == "yes");
    CHECK(asking(fits + "print(fits)") == "no");
}

TEST_CASE("A student's own function under a forbidden name goes to review", "[source]") {
    Asking asking("{loop: true, calls_never: [sum, menu]}");
    const std::string loop = "for n in [1]:\n    ";
    CHECK(asking(loop + "print(sum([n]))") == "no");
    CHECK(asking("def sum(row):\n    return row[0]\n" + loop + "print(sum([n]))") == "unsure");
    CHECK(asking("def menu():\n    print(1)\n" + loop + "menu()") == "no");
}

TEST_CASE("A trial is a call on an example, with its result shown", "[source]") {
    Asking asking("{tries: goal}");
    const std::string goal =
        "def goal(s):\n    return s == 0\ndef walk(s):\n    print(goal(s))\n    return [s] if "
        "goal(s) else walk(s - 1)\n";
    for (const char* trial :
         {"print(goal(0))", "assert not goal(1)", "r = goal(0)\nprint('got', r)",
          "for s in [0, 1]:\n    print(f'{goal(s)}')", "if goal(0):\n    print('ok')",
          "def t(s):\n    print(goal(s))\nt(0)", "print([goal(s) for s in (0, 1)])",
          "logging.info('got %s', goal(0))", "LOG.warning(f'{goal(0)}')",
          "if goal(0):\n    logger.info('ok')", "sys.stderr.write(str(goal(0)))",
          "if not goal(0):\n    print('Wrong')\n    exit()\nwalk(3)",
          "if False:\n    pass\nelse:\n    print(goal(0))"}) {
        INFO(trial);
        CHECK(asking(goal + trial) == "yes");
    }
    for (const char* other :
         {"walk(3)", "goal(0)", "print('goal(0)')", "def t():\n    print(goal(0))",
          "s = int(input())\nprint(goal(s))", "for s in walk(3):\n    print(goal(s))",
          "s = 3\nwhile s:\n    s -= 1\n    print(goal(s))", "if False:\n    print(goal(0))",
          "def t():\n    print(goal(0))\nif 0:\n    t()",
          "r = goal(0)\nwhile (False):\n    print(r)", "math.log(goal(0))",
          "if goal(3):\n    print(walk(3))",
          "s = 3\nif not goal(s):\n    print('Cannot start')\n    exit()\nwalk(s)"}) {
        INFO(other);
        CHECK(asking(goal + other) == "no");
    }
    CHECK(asking(goal + "def t(f):\n    print(f(0))\nt(goal)") == "yes");
    CHECK(asking(goal + "import trial\ntrial.run(goal)") == "unsure");
}

TEST_CASE("Integer variables are found in their usual forms", "[source]") {
    Asking asking("{integers: [stock, till], start: 0}");
    for (const char* code :
         {"stock = till = 0", "StockCount, till_sum = 0, int(0)",
          "NONE = 0\nstock = NONE\ntill = NONE", "shop = {'stock': 0, 'Till': 0}", "shop = [0, 0]",
          "shop = [0] * 2", "shop = {k: 0 for k in names}",
          "def f():\n    stock = 'x'\nstock = till = 0"}) {
        INFO(code);
        CHECK(asking(code) == "yes");
    }
    for (const char* code : {"stock = till = '0'", "stock = till = False", "stock = 0\ntill = 1",
                             "stock = 0", "print('stock = till = 0')", "shop = [False, False]",
                             "stock = till = False\nscores = [0, 0]"}) {
        INFO(code);
        CHECK(asking(code) == "no");
    }
    CHECK(asking("a = b = 0") == "unsure");
    CHECK(asking("int stock;\nint main() { int till; till = 0; }", "a.cpp") == "yes");
    CHECK(asking("bool stock = 0, till = 0;\nint main() {}", "a.cpp") == "no");
    CHECK(
        asking("class A { static int[] shop = new int[2]; public static void main(String[] a) {} }",
               "A.java") == "yes");
}

TEST_CASE("Comment checks agree with the sample class's marks", "[source]") {
    Asking sections("{comments: 2, in: main}");
    Asking purposes("{commented: [output, wrong_move, puzzle_solved]}");
    const std::string folder = source_path("fixtures/fox-chicken-grain");
    const Strings rows = lines_of(read_file(folder + "/marks.csv", 1 << 20));
    REQUIRE(rows.size() > 30);
    for (std::size_t index = 1; index < rows.size(); ++index) {
        const Strings cells = split(rows[index], ',');
        const fs::path file = fs::directory_iterator(folder + "/class/" + cells[0])->path();
        const std::string code = read_file(file, 1 << 20);
        INFO(cells[0]);
        CHECK(sections(code, file.filename()) == (contains(cells[9], "C1") ? "no" : "yes"));
        CHECK(purposes(code, file.filename()) == (contains(cells[9], "C2") ? "no" : "yes"));
    }
}

TEST_CASE("`comment_words` passes over a label of one word", "[source]") {
    Asking asking("{comments: 1, comment_words: 2}");
    CHECK(asking("lives = 3\n# loop\nwhile lives: lives -= 1\n", "a.py") == "no");
    CHECK(asking("lives = 3\n# count down\nwhile lives: lives -= 1\n", "a.py") == "yes");
}

TEST_CASE("A source check that cannot work is refused", "[source]") {
    CHECK_THROWS_WITH(Asking("{loop: false}"), Has("an empty program would pass"));
    CHECK_THROWS_WITH(Asking("{loop: true, parameters: 0}"), Has("needs `subprogram`"));
    CHECK_THROWS_WITH(Asking("{recursive: {subprogram: menu}}"), Has("beside `recursive`"));
    CHECK_THROWS_WITH(Asking("{comments: 0}"), Has("1 or more"));
    CHECK_THROWS_WITH(Asking("{recursoin: true}"), Has("recursion"));
}

TEST_CASE("Feedback on a source check shows the line", "[source]") {
    const Workspace workspace;
    const Finished tried = workspace.grader(
        {"try", workspace.write("rubric.yaml", source_rubric("{subprogram: menu, parameters: 0}")),
         workspace.write("shop.py", "def display(stock):\n    print(stock)\n")});
    CHECK_THAT(tried.out, Has("takes 1 parameter, but should take no parameters"));
    CHECK_THAT(tried.out, Has("def display(stock):"));
}

}  // namespace grader::test
