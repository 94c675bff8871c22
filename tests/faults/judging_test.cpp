// Faults that users of other graders have met. Those of files and names are in tests/intake, those
// of compilers in tests/languages and tests/containment, and those of pages in tests/report.

#include "grader/base/encoding.hpp"
#include "grader/base/unicode.hpp"
#include "tests/faults/one_criterion.hpp"

namespace grader::test {

TEST_CASE("a number in the prompt is not taken for the answer", "[faults]") {
    const std::string keys = "dialogue: [send: '5', number: 1]";
    CHECK(verdict_for(keys, "input('Enter 1 to 8')\nprint(2)") == "lost");
    CHECK(verdict_for(keys, "input('Enter 1 to 8')\nprint(1)") == "earned");
}

TEST_CASE("a program that still runs is not asking again", "[faults]") {
    const std::string keys = "limits: {time: 200ms}, dialogue: [send: a, waits: true]";
    CHECK(verdict_for(keys, "input()\nprint('Again?', flush=True)\nwhile True: pass") == "lost");
    CHECK(verdict_for(keys, "input()\ninput()") == "earned");
}

TEST_CASE("waiting for more input is named, and is no time-out", "[faults]") {
    const std::string outcome = outcome_for("dialogue: [send: a, exit: 0]", "input()\ninput()");
    CHECK(outcome.starts_with("lost"));
    CHECK_THAT(outcome, Has("still waiting for input"));
}

TEST_CASE("an answer is found among extra words", "[faults]") {
    CHECK(verdict_for("dialogue: [expect: the sum is, number: 5]",
                      "print('Well, Ann, THE  SUM is... 5! Bye.')") == "earned");
}

TEST_CASE("a crash is named, and exit(139) is none", "[faults]") {
    const std::string keys = "stdin: '', stdout: ''";
    const std::string crash =
        outcome_for(keys, "int main(void) { return *(volatile int*)0; }", "a.c");
    CHECK_THAT(crash, Has("lost: Your program crashed") && !Has("139") && !Has("-11"));
    CHECK(verdict_for(keys + ", exit: 139", "int main(void) { return 139; }", "a.c") == "earned");
}

TEST_CASE("nan, -5 and 15 do not pass for 5", "[faults]") {
    const auto [printed, verdict] = GENERATE(table<std::string, std::string>(
        {{"nan", "lost"}, {"-5", "lost"}, {"15", "lost"}, {"5.05", "earned"}}));
    CHECK(verdict_for("dialogue: [number: {value: 5, within: 0.1}]", "print('" + printed + "')") ==
          verdict);
}

TEST_CASE("only empty output passes for empty output", "[faults]") {
    const std::string keys =
        std::string("stdin: '', stdout: '', match: ") + GENERATE("exact", "forgiving");
    CHECK(verdict_for(keys, "print('anything')") == "lost");
    CHECK(verdict_for(keys, "print(end='')") == "earned");
}

TEST_CASE("output that is not UTF-8 is marked, and shown with replacement marks", "[faults]") {
    const std::string code = "import os\nos.write(1, b'sum \\xff\\x00 5\\n')";
    CHECK(verdict_for("dialogue: [number: 5]", code) == "earned");
    const Workspace space;
    space.write("rubric.yaml", rubric_of_criteria({"stdin: '', stdout: six"}));
    const std::string feedback = space.grader({"try", ".", space.write("a.py", code)}).out;
    CHECK(is_utf8(feedback));
    CHECK_THAT(feedback, Has("sum \uFFFD\uFFFD 5"));
}

TEST_CASE("a source in any encoding earns what the clean file does", "[faults]") {
    const std::string clean =
        "# Ce programme écrit un mot français.\nif True:\n    print('café')\n";
    const std::string code = GENERATE_COPY("\xEF\xBB\xBF" + clean, replace_all(clean, "\n", "\r"),
                                           convert_encoding(clean, "UTF-8", "UTF-16"),
                                           convert_encoding(clean, "UTF-8", "CP1252"));
    CHECK(verdict_for(R"(stdin: '', stdout: "café\n", match: exact)", code) == "earned");
}

TEST_CASE("a typed line longer than a terminal's arrives whole", "[faults]") {
    CHECK(verdict_for("dialogue: [send: " + std::string(9000, 'x') + ", number: 9000]",
                      "print(len(input()))") == "earned");
}

TEST_CASE("a picture or a document goes to the teacher", "[faults]") {
    using namespace std::string_literals;
    CHECK(verdict_for("stdout: '5'", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s, "screen.png") == "review");
    CHECK(verdict_for("stdout: '5'", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0\0"s, "a.doc") ==
          "review");
}

TEST_CASE("a crash drops no later test, and no later student", "[faults]") {
    const Workspace space;
    space.write("rubric.yaml",
                rubric_of_criteria({"stdin: '0', stdout: '0'", "stdin: '2', stdout: '3'"}));
    space.write("class/a.py", "print(6 // int(input()))");
    space.write("class/b.zip", "PK\x03\x04 and no more");
    space.write("class/c.py", "print(int(input()) * 3 // 2)");
    REQUIRE(space.grader({"mark", ".", "class", "-o", "out", "-j", "1"}).status == 0);
    const auto students = nlohmann::json::parse(space.read("out/results.json"))["students"];
    CHECK(students[0]["total"] == 1);
    CHECK(students[0]["sections"][0]["max"] == 2);
    CHECK(students[1]["pending"] == 2);
    CHECK(students[2]["total"] == 2);
}

TEST_CASE("a hidden test shows in nothing that a student is given", "[faults]") {
    const Workspace space;
    space.write("rubric.yaml",
                rubric_of_criteria({"hidden: true, stdin: quince, stdout: medlar",
                                    "hidden: true, dialogue: [send: quince, expect: medlar]",
                                    "stdin: apple, stdout: pear"}));
    const std::string answer =
        space.write("class/a.py", GENERATE("print(input())", "raise ValueError(input())",
                                           "__import__(input())", "open(input())"));
    space.grader({"mark", ".", "class", "-o", "out"});
    for (const std::string& given :
         {space.read("out/feedback/a.html"), space.grader({"try", ".", answer}).out,
          space.grader({"try", ".", answer, "--json"}).out}) {
        CHECK_THAT(given, Has("a.py") && !Has("quince") && !Has("medlar"));
    }
}

}  // namespace grader::test
