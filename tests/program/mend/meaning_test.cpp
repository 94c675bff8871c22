#include "tests/program/mend/mending.hpp"

namespace grader::test {
namespace {

struct Meant {
    std::string kind;
    std::string code;
    std::string output;
};

void check_meant(Mending& mending, const Meant& meant) {
    INFO(meant.code);
    const mend::Mended mended = mending(meant.code);
    CHECK(mended.kinds() == Strings{meant.kind});
    CHECK(mending.output_of(mended.copy) == meant.output);
    CHECK(lines_of(mended.copy.sources().main().content).size() == lines_of(meant.code).size());
    CHECK(mended.without(meant.kind).sources().main().content == meant.code);
}

}  // namespace

TEST_CASE("Python that misses its meaning is mended", "[mend]") {
    const std::string shop = "stock = till = 0\ndef show():\n    print(stock, till)\n";
    Mending mending("python");
    for (const Meant& meant : std::vector<Meant>{
             {"comparison_for_assignment", shop + "stock == 1\nshow()\n", "1 0"},
             {"comparison_for_assignment", shop + "stock == 1 and till == 2\nshow()\n", "1 2"},
             {"bare_alternative",
              "w = input()\nif w == 'a' or 'b':\n    print(1)\nelif w == 'x' or 'tea' and w:\n    "
              "print(2)\n",
              "2"},
             {"bare_alternative", "if input() == ('a' or 'tea'):\n    print(1)\n", "1"},
             {"bare_alternative", "if input() != 'a' and 'tea':\n    print(1)\nprint(2)\n", "2"},
             {"method_not_called", "w = input().upper\nprint(w)\n", "TEA"},
             {"method_not_called", "w = input()\nprint(w.upper == 'TEA')\n", "True"},
             {"wrong_capitals", "done = false\nPrint(done)\n", "False"},
             {"wrong_capitals", shop + "Show()\n", "0 0"},
             {"wrong_capitals", "def Show():\n    print(1)\nshow()\n", "1"},
             {"used_before_defined", "n = 1\nshow()\ndef show():\n    print(n, 'a\\'b')\n",
              "1 a'b"},
             {"local_copy", shop + "def buy():\n    stock = 1\nbuy()\nshow()\n", "1 0"},
             {"local_copy",
              shop + "def buy():\n    if stock == 0:\n        stock, till = 1, 2\nbuy()\nshow()\n",
              "1 2"},
             {"local_copy",
              shop + "def buy():\n    'Buys.'\n    global till\n    till += 2\n    stock += "
                     "1\nbuy()\nshow()\n",
              "1 2"},
             {"local_copy", shop + "def buy(stock):\n    stock = 1\nbuy(stock)\nshow()\n", "1 0"},
             {"local_copy",
              "def show():\n    print(stock)\ndef main():\n    stock = 0\n    stock = stock + 1\n  "
              "  show()\nmain()\n",
              "1"},
             {"local_copy",
              "def show():\n    print(stock)\ndef main():\n    stock = '0'\n    if stock == '0':\n "
              "       stock = '1'\n    show()\nmain()\n",
              "1"},
             {"local_copy",
              "def main():\n    stock = 0\n    def buy():\n        stock = 1\n    buy()\n    "
              "print(stock)\nmain()\n",
              "1"},
         }) {
        check_meant(mending, meant);
    }
}

TEST_CASE("One kind of mend can be left out while another stays", "[mend]") {
    Mending mending("python");
    const mend::Mended mended = mending(
        "stock = till = 0\ndef buy():\n    stock = 1\nbuy()\ntill == 2\nprint(stock, till\n");
    CHECK(mending.output_of(mended.copy) == "1 2");
    CHECK(mending.output_of(mended.without("local_copy")) == "0 2");
    CHECK(mending.output_of(mended.without("comparison_for_assignment")) == "1 0");
}

TEST_CASE("Compiled code that misses its meaning is mended", "[mend]") {
    Mending c("c");
    const std::string shop = "int stock, till;\nvoid show() { printf(\"%d %d\", stock, till); }\n";
    check_meant(c, {"assignment_in_condition",
                    in_c("  if (stock = 1) till = 2;\n  show();\n", shop), "0 0"});
    check_meant(c, {"stray_semicolon",
                    in_c("  if (stock == 1);\n  { till = 2; }\n  show();\n", shop), "0 0"});
    check_meant(c, {"bare_alternative", in_c("  if (stock == 1 || 2) till = 2;\n  show();\n", shop),
                    "0 0"});
    check_meant(
        c, {"local_copy",
            in_c("  int stock = 0, n = 2,\n    till;\n  stock++;\n  till = n;\n  show();\n", shop),
            "1 2"});
    check_meant(c,
                {"strings_compared_by_address",
                 in_c("  char w[9];\n  scanf(\"%s\", w);\n  if (w == \"tea\") puts(w);\n"), "tea"});
    Mending cpp("cpp");
    check_meant(cpp, {"local_copy",
                      in_c("  int stock = 0;\n  buy(stock);\n  printf(\"%d\", stock);\n",
                           "void buy(int stock) { stock = 1; }\n"),
                      "1"});
    Mending java("java");
    check_meant(java, {"strings_compared_by_address",
                       in_java("    String w = new java.util.Scanner(System.in).next();\n    if (w "
                               "== \"tea\") System.out.print(1);\n"),
                       "1"});
    Mending csharp("csharp");
    check_meant(csharp,
                {"local_copy",
                 in_csharp("    int stock = 0;\n    if (stock == 0) stock = 1;\n    Show();\n",
                           "  static int stock;\n  static void Show() { Console.Write(stock); }\n"),
                 "1"});
}

TEST_CASE("Correct code is never mended", "[mend]") {
    const std::string shop = "stock = 0\ndef show():\n    print(stock)\n";
    Mending python("python");
    for (const std::string& code : Strings{
             shop + "def buy():\n    stock = 1\n    return stock\nstock = buy()\n",
             shop + "def buy(stock):\n    stock = 1 - stock\n    return stock, 1\nstock, n = "
                    "buy(stock)\n",
             shop + "def list_it(row):\n    stock = row[0]\n    print(stock)\n",
             shop + "def list_all(rows):\n    for stock in rows:\n        print(stock)\n",
             shop + "def label(n):\n    if n:\n        stock = 'Stock'\n    else:\n        stock = "
                    "''\n    print(stock)\n",
             shop + "def buy():\n    global stock\n    stock = 1\n",
             "def show(stock):\n    print(stock)\ndef main():\n    stock = 0\n    stock += 1\n    "
             "show(stock)\n",
             "w = input()\nname = w == 'a' or 'b'\nif w == 'a' or 'b' == w or w == 'c' or 'd' in "
             "w:\n    print(name)\n",
             "n = 1\nif n == 1 or 2 < n:\n    print('n == 1')  # n == 1\n",
             "true = 1\nprint(true, sorted(['a'], key=str.lower))\n",
             "def Max(a):\n    return max(a)\ndef Sorted(a):\n    return sorted(a)\n",
             "def first():\n    second()\ndef second():\n    print(1)\nfirst()\n",
         }) {
        INFO(code);
        CHECK(python(code).mends.empty());
    }
    CHECK(Mending("c")(in_c("  int c;\n  while (getchar() != 10);\n  if ((c = 1)) c = 2;\n  if (c "
                            "= getchar()) c = 3;\n"))
              .mends.empty());
    CHECK(Mending("java")(
              in_java("    String side = \"left\";\n    if (side == \"left\") side = \"right\";\n",
                      "  int stock;\n  void set(int stock) { this.stock = stock; }\n"))
              .mends.empty());
    CHECK(Mending("java")(
              in_java("    String a = side(1), b = args[0].trim().intern();\n"
                      "    if (a == \"left\" || b == \"left\" || side(0) != \"left\") a = \"\";\n",
                      "  static String side(int n) { if (n > 0) return \"left\"; return \"\"; }\n"))
              .mends.empty());
}

}  // namespace grader::test
