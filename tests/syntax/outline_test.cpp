#include "grader/syntax/outline.hpp"

#include "grader/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/trees.hpp"

namespace grader::test {
namespace {

using syntax::Effect;
using syntax::Outline;

std::string headers_of(const Outline& outline) {
    Strings all;
    for (const syntax::Subprogram& one : outline.subprograms()) {
        Strings names;
        for (const syntax::Parameter& parameter : one.parameters) {
            names.push_back(parameter.name);
        }
        all.push_back((one.owner.empty() ? "" : one.owner + ".") + one.name + "(" +
                      join(names, ",") + ")" + one.return_type + (one.is_static ? "" : " bound") +
                      (one.is_stub ? " stub" : "") + (outline.main_reaches(one) ? "" : " unused"));
    }
    return join(all, "; ");
}

std::string variables_of(const Outline& outline) {
    Strings all;
    for (const syntax::Variable& one : outline.variables()) {
        all.push_back(std::string(1, "gfl"[static_cast<int>(one.scope)]) + " " + one.type + ":" +
                      one.name + "=" + std::string(one.value.text()));
    }
    return join(all, "; ");
}

}  // namespace

TEST_CASE("Python's subprograms and variables are outlined", "[source]") {
    const Outline outline(tree_in("python", R"(
a = b = 0
c, d = 1, "x"
twice = lambda n: n * 2
class Shop:
    def __init__(self, size=3):
        self.stock = size
    @staticmethod
    def tax(price):
        "Not yet."
        return False
def run(*words):
    global e
    e = f = Shop()
    def inner():
        pass
    print("tax(1) is due")  # inner()
{"go": run}["go"](twice(1))
)"));
    CHECK(headers_of(outline) ==
          "twice(n); Shop.__init__(size) bound; Shop.tax(price) stub unused; run(words); inner() "
          "stub unused");
    CHECK(variables_of(outline) ==
          "g :a=0; g :b=0; g :c=1; g :d=\"x\"; f :stock=size; g :e=Shop(); l :f=Shop()");
    CHECK(outline.subprogram("inner")->parent == outline.subprogram("run"));
    CHECK(syntax::string_literals(outline.subprogram("tax")->body).empty());
}

TEST_CASE("C++ is outlined", "[source]") {
    const Outline outline(tree_in("cpp", R"(
int a = 0, b[2];
void later(int);
struct Shop { int stock = 3; bool open(void); };
bool Shop::open(void) { return stock > 0; }
void later(int) {}
int ask(const std::string& prompt, int* out) { std::cin >> *out; return 1; }
int main() { Shop shop; auto stop = [&](int code) { exit(code); }; if (shop.open()) stop(ask("", b)); }
)"));
    CHECK(headers_of(outline) ==
          "Shop.open()bool bound; later()void stub unused; ask(prompt,out)int; main()int; "
          "stop(code)");
    CHECK(variables_of(outline) == "g int:a=0; g int[]:b=; f int:stock=3; l Shop:shop=");
    CHECK(outline.does(Effect::reads_input, *outline.subprogram("main")));
    CHECK(outline.does(Effect::exits, *outline.subprogram("main")));
    CHECK_FALSE(outline.does(Effect::prints, *outline.subprogram("main")));
}

TEST_CASE("Java is outlined", "[source]") {
    const Outline outline(tree_in("java", R"(
class Main {
    static final int A = 1; Random dice = new Random();
    int roll() { return dice.nextInt(6); }
    static void print(String text) { System.out.print(text); }
    public static void main(String[] args) { Runnable greet = () -> print("hi"); greet.run(); }
})"));
    CHECK(headers_of(outline) ==
          "Main.roll()int bound unused; Main.print(text)void; Main.main(args)void; Main.greet() "
          "bound");
    CHECK(outline.variables().front().is_constant);
    CHECK(outline.places(Effect::reads_input).empty());
    CHECK_FALSE(outline.is_recursive(*outline.subprogram("print")));
}

TEST_CASE("C# with top-level statements is outlined", "[source]") {
    const Outline outline(tree_in("csharp", R"(
int a = 0, b;
while (!Even(a)) { var word = Console.ReadLine(); }
bool Even(int n) => n == 0 || Odd(n - 1);
bool Odd(int n) { return n != 0 && Even(n - 1); }
void Later() { throw new NotImplementedException(); }
)"));
    CHECK(headers_of(outline) == "Even(n)bool; Odd(n)bool; Later()void stub unused");
    CHECK(variables_of(outline) == "g int:a=0; g int:b=; g var:word=Console.ReadLine()");
    CHECK(outline.is_recursive(*outline.subprogram("Odd")));
    CHECK(outline.does(Effect::reads_input, syntax::loops(outline.tree().root()).at(0)));
}

TEST_CASE("A def with a broken header is still a subprogram", "[source]") {
    const Outline outline(
        tree_in("python", "def show(a, b)\n    print(a)\n\ndef done:\n    print(2)\nshow(1, 2)\n"));
    REQUIRE(outline.subprogram("show") != nullptr);
    CHECK(outline.subprogram("show")->parameters.size() == 2);
    REQUIRE(outline.subprogram("done") != nullptr);
    CHECK(outline.subprogram("done")->parameters.empty());
}

TEST_CASE("Linked outlines follow calls from file to file", "[source]") {
    Outline start(tree_in("csharp", "class Program { static void Main() { new Shop().Run(); } }"));
    Outline shop(tree_in("csharp", R"(class Shop {
    public void Run() { while (Till.Ask() != "") {} }
    void Spare() {}
})"));
    Outline till(
        tree_in("csharp", "class Till { public static string Ask() => Console.ReadLine(); }"));
    CHECK_FALSE(shop.main_reaches(*shop.subprogram("Run")));

    Outline::link({&start, &shop, &till});
    CHECK(till.main_reaches(*till.subprogram("Ask")));
    CHECK_FALSE(shop.main_reaches(*shop.subprogram("Spare")));
    CHECK(shop.does(Effect::reads_input, syntax::loops(shop.tree().root()).at(0)));
}

TEST_CASE("A table that names what its grammar lacks is refused", "[source]") {
    syntax::SyntaxTable table = tree_in("python", "").table();
    SECTION("a node") {
        table.roles.emplace_back(syntax::Role::loop, "repeat_statement");
        CHECK_THROWS_WITH(syntax::Syntax(table), Has("no node named repeat_statement"));
    }
    SECTION("a field") {
        table.parts.emplace_back(syntax::Part::body, "suite");
        CHECK_THROWS_WITH(syntax::Syntax(table), Has("no field named suite"));
    }
}

}  // namespace grader::test
