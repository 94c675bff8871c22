#include "grader/authoring/variants/model.hpp"
#include "grader/languages/registry.hpp"
#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

namespace variants = authoring::variants;

/// The main file after a rewrite; empty if that does not apply.
template <typename Make>
std::string rewritten(const std::string& code, Make make, const std::string& language = "python",
                      const std::string& rubric = "") {
    const variants::Model model(*languages::find_language(language), {{{"a", code}}, "a"}, rubric);
    const variants::Rewrite rewrite = make(model);
    return rewrite.edits.empty() ? "" : syntax::apply_edits(code, rewrite.edits);
}

auto first_way(variants::Rewrite (*make)(const variants::Model&, int)) {
    return [=](const variants::Model& model) { return make(model, 0); };
}

std::string rubric_for(const std::string& reference, const std::string& check,
                       const std::string& top = "") {
    return "format: 1\nid: r\ntotal: 1\nreference: " + reference + "\n" + top +
           "sections:\n- id: s\n  criteria:\n  - {id: c, marks: 1, " + check + "}\n";
}

constexpr const char* fare_program = R"(RATE = 3


def fare(miles, bags):
    return miles * RATE + bags


distance = int(input("How many miles? "))
cases = int(input("How many bags? "))
print(f"Total to pay: {fare(distance, cases)}")
)";

const Files fare_programs{{"fare.py", fare_program},
                          {"fare.c", R"(#include <stdio.h>

int fare(int miles, int bags) {
    return miles * 3 + bags;
}

int main(void) {
    int distance, cases;
    printf("How many miles? ");
    scanf("%d", &distance);
    printf("How many bags? ");
    scanf("%d", &cases);
    printf("Total to pay: %d\n", fare(distance, cases));
    return 0;
}
)"},
                          {"fare.cpp", R"(#include <iostream>

int fare(int miles, int bags) {
    return miles * 3 + bags;
}

int main() {
    int distance;
    std::cout << "How many miles? ";
    std::cin >> distance;
    int cases;
    std::cout << "How many bags? ";
    std::cin >> cases;
    std::cout << "Total to pay: " << fare(distance, cases) << "\n";
}
)"},
                          {"Taxi.java", R"(import java.util.Scanner;

class Meter {
    static int fare(int miles, int bags) {
        return miles * 3 + bags;
    }
}

public class Taxi {
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        System.out.print("How many miles? ");
        int distance = keys.nextInt();
        System.out.print("How many bags? ");
        int cases = keys.nextInt();
        System.out.printf("Total to pay: %d%n", Meter.fare(distance, cases));
    }
}
)"},
                          {"Taxi.cs", R"(using System;

class Meter
{
    public static int Fare(int miles, int bags)
    {
        return miles * 3 + bags;
    }
}

class Taxi
{
    static void Main()
    {
        Console.Write("How many miles? ");
        int distance = int.Parse(Console.ReadLine());
        Console.Write("How many bags? ");
        int cases = int.Parse(Console.ReadLine());
        Console.WriteLine($"Total to pay: {Meter.Fare(distance, cases)}");
    }
}
)"}};

void check_fair_rubric_passes(const File& program) {
    const Workspace workspace;
    workspace.write(program.path, program.content);
    workspace.write("rubric.yaml",
                    rubric_for(program.path, "given: {miles: 10, bags: 2}, shows: 32",
                               "inputs: {miles: {usually: 1}, bags: {usually: 1}}\n"));
    const std::string out = output_of(workspace.grader({"verify", ".", "--variants"}));
    INFO(out);
    CHECK(contains(out, "Variants: 12 tried, 0 lost marks, 0 went to review."));
}

}  // namespace

TEST_CASE("Only text that is shown is reworded", "[variants]") {
    const auto reworded = first_way(variants::reworded);
    CHECK(rewritten("print(f'Well done, {discount} is your discount')\n", reworded) ==
          "print(f'Congratulations, {discount} is your saving')\n");
    CHECK(rewritten("def ask(q):\n    return input(q)\nask('How many cats? ')\n", reworded) ==
          "def ask(q):\n    return input(q)\nask('Number of cats: ')\n");
    CHECK(rewritten("def ask(q):\n    return q == input(q)\nask('Well done')\n", reworded).empty());
    CHECK(rewritten("print('Well done', file=log)\n", reworded).empty());
    CHECK(rewritten("if input('Type discount: ') == 'discount':\n    pass\n", reworded).empty());
}

TEST_CASE("A new layout leaves values, escapes and commands alone", "[variants]") {
    CHECK(rewritten(R"(int main() { printf("sum: %5.2lf\n\tor quit", x); f("quit"); })",
                    first_way(variants::laid_out),
                    "c") == R"(int main() { printf("SUM = %5.2lf\n\tOR quit", x); f("quit"); })");
}

TEST_CASE("Names that the task or a library gives are kept", "[variants]") {
    CHECK(rewritten("def area(side, end):\n    print(side, end=end)\ndef wait(n):\n    pass\n"
                    "count = 1\nwait([1].count(count))\nsize = 2\n",
                    first_way(variants::renamed), "python", "area uses `size`") ==
          "def area(side_value, end):\n    print(side_value, end=end)\ndef wait_now(n_value):\n    "
          "pass\n"
          "count = 1\nwait_now([1].count(count))\nsize = 2\n");
}

TEST_CASE("Questions change places only if none depends on another", "[variants]") {
    const auto reordered = first_way(variants::reordered);
    const std::string age = "a = input('Age? ')\nwhile a == '':\n    a = input('Age? ')\n";
    CHECK(rewritten(age + "b = input('Town? ')\n", reordered) == "b = input('Town? ')\n" + age);
    CHECK(rewritten(age + "b = input('Town, at ' + a)\n", reordered).empty());
    CHECK(rewritten("a = input('First number? ')\nb = input('Second number? ')\n", reordered)
              .empty());
    CHECK(rewritten("a = input()\nb = input()\n", reordered).empty());
    CHECK(rewritten("int main() {\ncout << \"Town? \";\ngetline(cin, t);\ncout << \"Age? \";\ncin "
                    ">> a;\n}\n"
                    "string t;\nint a;\n",
                    reordered, "cpp")
              .empty());
}

TEST_CASE("A program goes again only if it would start afresh", "[variants]") {
    const std::string play = "def play():\n    seen.append(input())\n";
    CHECK(rewritten("seen = []\n" + play + "play()\n", variants::with_again).empty());
    CHECK(contains(rewritten(play + "seen = []\nplay()\n", variants::with_again),
                   "while True:\n    seen = []\n    play()\n"));
}

TEST_CASE("Code is not moved away from the variables that it needs", "[variants]") {
    const std::string code = "def show():\n    print(score)\nscore = 1\nshow()\n";
    CHECK(rewritten(code, variants::in_a_subprogram).empty());
    CHECK(rewritten(code, variants::in_two_files).empty());
}

TEST_CASE("verify --variants names what a right answer loses, and the cure", "[variants]") {
    const Workspace workspace;
    workspace.write("fare.py", fare_program);
    const std::string check =
        R"(stdin: "10\n2\n", stdout: "How many miles? How many bags? Total to pay: 32")";
    workspace.write("rubric.yaml", rubric_for("fare.py", check));
    const Finished strict = workspace.grader({"verify", ".", "--variants", "--save-variants", "v"});
    CHECK(strict.status == 1);
    CHECK(contains(strict.err, R"("Amount due" for "Total to pay")"));
    CHECK(contains(strict.err, "fare.py with its questions backwards is right, but loses marks"));
    CHECK(contains(strict.err, "rubric.yaml:8:5: it loses `c`."));
    CHECK(contains(strict.err, "add `fixed: [order]`"));
    CHECK(contains(workspace.read("v/fare-py-files/helpers.py"), "def fare("));

    workspace.write("rubric.yaml",
                    rubric_for("fare.py", check, "fixed: [wording, layout, order, questions]\n"));
    CHECK(contains(output_of(workspace.grader({"verify", ".", "--variants"})), "4 tried, 0 lost"));
}

TEST_CASE("Variants need a reference, and `fixed` a known aspect", "[variants]") {
    const Workspace workspace;
    workspace.write("rubric.yaml", rubric_for("[]", "review: Judge it"));
    const Finished bare = workspace.grader({"verify", ".", "--variants"});
    CHECK(bare.status == 2);
    CHECK(contains(bare.err, "add `reference: FILE`"));
    workspace.write("rubric.yaml", rubric_for("[]", "review: Judge it", "fixed: [wordng]\n"));
    CHECK(contains(workspace.grader({"verify", "."}).err, "wording"));
}

TEST_CASE("Every variant still gives the right result", "[variants]") {
    check_fair_rubric_passes(fare_programs[0]);
}

TEST_CASE("Every variant of a compiled program does too", "[variants][.slow]") {
    check_fair_rubric_passes(fare_programs[GENERATE(1, 2, 3, 4)]);
}

TEST_CASE("No bundled rubric is too strict", "[.slow][bundled-variants]") {
    const Workspace workspace;
    for (const auto& entry : fs::recursive_directory_iterator(source_path("rubrics"))) {
        if (entry.path().filename() == "rubric.yaml") {
            CHECK(contains(output_of(workspace.grader({"verify", entry.path(), "--variants"})),
                           " 0 lost marks"));
        }
    }
}

}  // namespace grader::test
