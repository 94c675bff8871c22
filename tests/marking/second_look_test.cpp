#include "tests/support/catch.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

std::string repeated(const std::string& line, int times) {
    std::string text;
    for (; times > 0; --times) {
        text += line;
    }
    return text;
}

}  // namespace

TEST_CASE("a long, working answer is not failed for what was not found in it", "[second-look]") {
    const std::string plenty = repeated("x = 1\n", 40);
    const std::string doubles = "print(int(input()) * 2)\n";
    const auto [program, top, missed] = GENERATE_COPY(table<std::string, std::string, std::string>(
        {{plenty + doubles, "", "greets? thanks? parts? sum"},
         {plenty + doubles, "second_look: false", "greets thanks parts sum"},
         {plenty + doubles, "second_look: {losing: 80%}", "greets thanks parts sum"},
         {doubles, "second_look: {lines: 1}", "greets? thanks? parts? sum"},
         {repeated("# x = 1\n", 40) + doubles, "", "greets thanks parts sum"},
         {plenty + "print(1 / 0)\n", "", "greets thanks parts sum"},
         {plenty + "print('Hello, thanks')\n" + doubles, "", "parts sum"}}));
    CAPTURE(program, top);
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", program},
              {"id: greets, dialogue: [expect: hello]", "id: thanks, dialogue: [expect: thanks]",
               "id: parts, source: {subprogram: square}",
               "id: sum, once: x, dialogue: [send: 3, number: 9]"},
              top)
              .missed == missed);
}

TEST_CASE("output that is the same whatever is typed earns nothing unseen", "[second-look]") {
    const auto [reply, missed] =
        GENERATE(table<std::string, std::string>({{"'odd' if n % 2 else 'even'", "exact"},
                                                  {"'even'", "even? odd"},
                                                  {"n, 'is even'", "even? odd exact"}}));
    CAPTURE(reply);
    CHECK(mark_by_criteria(Workspace(), {"a.py", "n = int(input())\nprint(" + reply + ")"},
                           {"id: even, dialogue: [send: 2, expect: even]",
                            "id: odd, dialogue: [send: 3, expect: odd]",
                            R"(id: exact, stdin: '5', stdout: "even\n", match: exact)"})
              .missed == missed);
}

TEST_CASE("a wrong sum that gives one result twice is no constant", "[second-look]") {
    const auto [sum, missed] = GENERATE(
        table<std::string, std::string>({{"abs(n * 2)", "negative"}, {"6", "small? negative"}}));
    CAPTURE(sum);
    CHECK(mark_by_criteria(Workspace(), {"a.py", "n = int(input())\nprint(" + sum + ")"},
                           {"id: small, dialogue: [send: 3, number: 6]",
                            "id: negative, dialogue: [send: -3, number: -6]"})
              .missed == missed);
}

TEST_CASE("the further run has the rubric's files", "[second-look]") {
    CHECK(mark_by_criteria(Workspace(),
                           {"a.py", "print(abs(int(input()) * int(open('rate.txt').read())))"},
                           {"id: small, dialogue: [send: 3, number: 6]",
                            "id: negative, dialogue: [send: -3, number: -6]"},
                           "files: {rate.txt: '2'}")
              .missed == "negative");
}

TEST_CASE("a function with one result for every call earns nothing unseen", "[second-look]") {
    const auto [body, missed] = GENERATE(table<std::string, std::string>(
        {{"n % 2 == 0", ""}, {"True", "even? odd"}, {"n == n", "even? odd"}, {"n < 5", "odd"}}));
    CAPTURE(body);
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", "def is_even(n):\n    return " + body},
              {"id: type, call: {is_even(1..2): boolean}", "id: even, call: {is_even(2|4): true}",
               "id: odd, call: {is_even(3|7): false}"})
              .missed == missed);
}

}  // namespace grader::test
