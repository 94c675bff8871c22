#include "tests/kinds/source/asking.hpp"

namespace grader::test {

TEST_CASE("A subprogram of the student's own is written and called", "[source]") {
    Asking ask("{own_subprograms: 1}");
    CHECK(ask("def main():\n    print(input())\nmain()\n") == "yes");
    CHECK(ask("def play():\n    print(input())\n") == "no");
    CHECK(ask("def check():\n    pass\ncheck()\n") == "no");
    CHECK(ask("int main() { puts(\"hi\"); }", "a.c") == "no");
    CHECK(ask("void hi() { puts(\"hi\"); }\nint main() { hi(); }", "a.c") == "yes");
    CHECK(ask("class A { public static void main(String[] a) { System.out.println(1); } }",
              "A.java") == "no");
    CHECK(ask("void Hi() { Console.WriteLine(1); }\nHi();", "a.cs") == "yes");
    CHECK(ask("const hi = () => console.log(1);\nhi();", "a.js") == "yes");
    CHECK_THAT(Asking("{own_subprograms: 2}")
                   .finding({{"a.py", "def a():\n    print(1)\ndef b():\n    print(2)\na()\n"}})
                   .evidence.message,
               Has("has 1 subprogram of your own in use, but needs 2. `b` is never called"));
}

TEST_CASE("A constant is marked as its language marks one, and is used", "[source]") {
    Asking ask("{constants: 1}");
    CHECK(ask("PRICE = 9.5\nprint(PRICE * 2)\n") == "yes");
    CHECK(ask("PRICE = 9.5\nprint(19)\n") == "no");
    CHECK(ask("TOTAL = 0\nTOTAL += 1\nprint(TOTAL)\n") == "no");
    CHECK(ask("NAME = input('Name?')\nprint(NAME)\n") == "no");
    CHECK(ask("price = 9.5\nprint(price * 2)\n") == "unsure");
    CHECK(ask("#define MOST 7\nint main() { return MOST; }", "a.c") == "yes");
    CHECK(ask("int main() { const int most = 7; return most; }", "a.cpp") == "yes");
    CHECK(ask("int main() { int most = 7; return most; }", "a.cpp") == "no");
    CHECK(ask("class A { static final int MOST = 7;\n"
              "public static void main(String[] a) { System.out.println(MOST); } }",
              "A.java") == "yes");
    CHECK(ask("const decimal Price = 9.5m;\nConsole.WriteLine(Price);", "a.cs") == "yes");
    CHECK(ask("const name = prompt('Name?');\nconsole.log(name);", "a.js") == "no");
}

TEST_CASE("Items are kept in a collection", "[source]") {
    Asking ask("{collection: 3}");
    CHECK(ask("words = ['a', 'b', 'c']\n") == "yes");
    CHECK(ask("words = []\nwords.append('a')\nwords.append('b')\nwords.append('c')\n") == "yes");
    CHECK(ask("class A { Object words = List.of(\"a\", \"b\", \"c\"); }", "A.java") == "yes");
    CHECK(ask("one = 'a'\ntwo = 'b'\nthree = 'c'\nprint(one, two, three)\n") == "no");
    CHECK(ask("words = 'a b c'.split()\n") != "no");
}

TEST_CASE("A file is opened in code that runs", "[source]") {
    Asking ask("{opens_file: true}");
    CHECK(ask("with open('a.txt') as f:\n    print(f.read())\n") == "yes");
    CHECK(ask("print(Path('a.txt').read_text())\n") == "yes");
    CHECK(ask("def load():\n    return open('a.txt')\nprint('open')\n") == "no");
    CHECK(ask("int main() { FILE* f = fopen(\"a\", \"r\"); }", "a.c") == "yes");
    CHECK(ask("int main() { std::ifstream in(name); }", "a.cpp") == "yes");
    CHECK(ask("int main() { std::ifstream in; }", "a.cpp") == "no");
    const auto java = [&](const std::string& source) {
        return ask(
            "class A { public static void main(String[] a) { new Scanner(" + source + "); } }",
            "A.java");
    };
    CHECK(java("new File(\"a\")") == "yes");
    CHECK(java("System.in") == "no");
    CHECK(ask("var all = File.ReadAllLines(\"a\");", "a.cs") == "yes");
    CHECK(ask("using var all = new StreamReader(\"a\");", "a.cs") == "yes");
    CHECK(ask("console.log(require('fs').readFileSync('a', 'utf8'));", "a.js") == "yes");
}

TEST_CASE("An exception is caught in code that runs", "[source]") {
    Asking ask("{catches: true}");
    CHECK(ask("try:\n    int(input())\nexcept ValueError:\n    pass\n") == "yes");
    CHECK(ask("try:\n    int(input())\nfinally:\n    print('except')\n") == "no");
    CHECK(ask("int main() { try { f(); } catch (...) {} }", "a.cpp") == "yes");
    CHECK(ask("class A { public static void main(String[] a) { try { f(); } catch (E e) {} } }",
              "A.java") == "yes");
    CHECK(ask("try { F(); } catch { }", "a.cs") == "yes");
    CHECK(ask("try { f(); } catch (e) { }", "a.js") == "yes");
}

}  // namespace grader::test
