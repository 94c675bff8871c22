#include "tests/support/short_rubric.hpp"

namespace grader::test {

TEST_CASE("A checker in any language judges an output with many right forms", "[checker]") {
    using Program = std::pair<std::string, std::string>;
    const Program checker =
        GENERATE(Program{"check.py",
                         "n, d = int(open('input.txt').read()), int(input())\n"
                         "print('yes' if n % d == 0 else f'no: {d} is no factor')\n"},
                 Program{"check.c", R"(#include <stdio.h>
int main(void) { int n, d; fscanf(fopen("input.txt", "r"), "%d", &n); scanf("%d", &d);
    if (n % d) printf("no: %d is no factor\n", d); else puts("yes"); })"},
                 Program{"Check.java", R"(import java.util.Scanner;
class Check { public static void main(String[] a) throws Exception {
    int n = new Scanner(new java.io.File("input.txt")).nextInt(), d = new Scanner(System.in).nextInt();
    System.out.println(n % d == 0 ? "yes" : "no: " + d + " is no factor"); } })"});
    const ShortRubric rubric({"checker: {use: " + checker.first + ", stdin: '12'}",
                              "checker: {use: " + checker.first + ", stdin: '10'}"});
    rubric.write(checker.first, checker.second);
    CHECK(rubric.verdicts("a.py", "print(4)\n") == Strings{"earned", "lost: 4 is no factor"});
}

TEST_CASE("Criteria share one run of the program and one of the checker", "[checker]") {
    const ShortRubric rubric(
        {"checker: {use: both, ask: first}", "checker: {use: both, ask: second}", "checker: both"},
        "checkers: {both: check.py}");
    rubric.write("check.py", R"(import os
seen = input() + os.urandom(8).hex()
print("first: no:", seen)
print("second: cannot tell:", seen)
print("Yes")
print("note: Neatly done.")
)");
    const std::string code = "import os\nprint(os.urandom(8).hex())\n";
    const Strings verdicts = rubric.verdicts("a.py", code);
    CHECK(verdicts.at(0).starts_with("lost: "));
    CHECK(verdicts.at(1) == replace_all(verdicts.at(0), "lost", "review"));
    CHECK(verdicts.at(2) == "earned");
    CHECK(contains(rubric.attempt("a.py", code).out, "Neatly done."));
}

TEST_CASE("A checker and a student's program cannot see each other's files", "[checker]") {
    const ShortRubric rubric({"checker: {use: check.py, expected: secret}"});
    rubric.write("check.py", R"(import os
apart = input() == "a.py" and not os.path.exists("/tmp/left") and not os.path.exists("left")
given = open("expected.txt").read() == "secret" and "remark" not in open("source.txt").read()
print("yes" if apart and given and "listdir" in open("source.txt").read() else "no")
)");
    CHECK(rubric.verdicts("a.py",
                          "import os  # remark\nprint(*os.listdir())\nopen('left', "
                          "'w')\nopen('/tmp/left', 'w')\n") == Strings{"earned"});
}

TEST_CASE("A crash loses the mark, unless the checker only reads the source", "[checker]") {
    const ShortRubric rubric({"checker: check.py", "checker: {use: check.py, run: false}"});
    rubric.write("check.py", "print('yes')\n");
    const Strings verdicts = rubric.verdicts("a.py", "print(1 / 0)\n");
    CHECK(contains(verdicts.at(0), "lost: Your program crashed"));
    CHECK(verdicts.at(1) == "earned");
    const std::string unanswered = rubric.verdicts("a.py", "print(input())\n").at(0);
    CHECK(unanswered.starts_with("review: "));
    CHECK(contains(unanswered, "with no answers typed in."));
}

TEST_CASE("A checker that fails gives an error, never a lost mark", "[checker]") {
    using Fault = std::pair<std::string, std::string>;
    const Fault fault = GENERATE(
        Fault{"print('no'); 1 / 0", "ZeroDivisionError"}, Fault{"print('no'); exit(1)", "status 1"},
        Fault{"while True: pass", "time ran out"}, Fault{"print('no'", "does not build"},
        Fault{"print('wrong')", "a line must be"},
        Fault{"print('other: yes')", "no verdict on `right`"},
        Fault{"print('yes'); print('no')", "second verdict"}, Fault{"print()", "no verdict"});
    const ShortRubric rubric({"checker: {use: mine, ask: right}"},
                             "checkers: {mine: {program: check.py, limits: {time: 200ms}}}");
    rubric.write("check.py", fault.first + "\n");
    const Finished run = rubric.attempt("a.py", "print(1)\n");
    INFO(run.out << run.err);
    CHECK(run.status == 3);
    const nlohmann::json student = nlohmann::json::parse(run.out);
    CHECK(student.at("status") == "error");
    CHECK(student.at("total").is_null());
    CHECK(contains(run.out + run.err, fault.second));
}

TEST_CASE("A misnamed checker is refused when the rubric is read", "[checker]") {
    const Finished run = ShortRubric({"checker: ruote"}, "checkers: {route: {bundled: ../grader}}")
                             .attempt("a.py", "print(1)\n");
    CHECK(run.status == 2);
    CHECK(contains(run.err, "did you mean `route`?"));
    CHECK(contains(run.err, "unknown bundled checker"));
}

}  // namespace grader::test
