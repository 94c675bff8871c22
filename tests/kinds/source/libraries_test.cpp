#include "tests/kinds/source/asking.hpp"

namespace grader::test {

TEST_CASE("A length is known in each language's own words", "[source]") {
    Asking asking("{subprogram: fits, literal_never: 3}");
    CHECK(asking("def fits(row):\n    return len(row) == 3\n") == "yes");
    CHECK(asking("function fits(row) { return row.length === 3; }", "a.js") == "yes");
    CHECK(asking("class A { bool fits(int[] row) { return row.Length == 3; } }", "a.cs") == "yes");
    CHECK(asking("function fits(row) { return len(row) === 3; }", "a.js") == "no");
}

TEST_CASE("A filled collection is known in each language's own words", "[source]") {
    Asking asking("{integers: [stock, till], start: 0}");
    CHECK(asking("const shop = new Array(2).fill(0);", "a.js") == "yes");
    CHECK(asking("const shop = new Array(2).fill(1);", "a.js") == "no");
    CHECK(asking("int shop[2] = {};\nint main() {}", "a.cpp") == "yes");
    CHECK(asking("shop = dict.fromkeys(names, 0)") == "yes");
}

TEST_CASE("A subprogram that only prints a blank line or throws is a stub", "[source]") {
    Asking asking("{subprogram: menu}");
    CHECK(asking("def menu():\n    print()\n    ...\n") == "no");
    CHECK(asking("def menu():\n    raise NotImplementedError\n") == "no");
    CHECK(asking("function menu() { console.log(''); return null; }", "a.js") == "no");
    CHECK(asking("class A { void menu() { Console.WriteLine(); } }", "a.cs") == "no");
    CHECK(asking("class A { void menu() { DrawLine(); } }", "a.cs") == "yes");
}

}  // namespace grader::test
