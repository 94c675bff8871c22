#include "tests/support/catch.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {

TEST_CASE("`once` forgives a repeated slip, and never unwritten work", "[once]") {
    const std::string asks = "n = int(input('Side? '))\n";
    const auto [program, missed] = GENERATE_COPY(table<std::string, std::string>(
        {{asks + "print('Area', n * n)", ""},
         {asks + "print('Area', n + n)", "first"},
         {asks + "print('Area ' + n * n)", "first"},
         {asks + "if n == 3: print('Area ' + n)\nprint('Area ' + n)", "first second"},
         {"print('hi')", "first second batch pasted"},
         {"print(40 + 2)", "first second batch pasted"},
         {"print(1 / 0)\n" + asks, "first second batch pasted"},
         {asks, "first second batch pasted"},
         {asks + "print('Area', 0)", "first second batch pasted"},
         {asks + "print('You typed', n)", "first second batch pasted"},
         {asks + "raise NotImplementedError", "first second batch pasted"}}));
    CAPTURE(program);
    CHECK(mark_by_criteria(Workspace(), {"a.py", program},
                           {"id: first, once: x, dialogue: [send: 3, number: 9]",
                            "id: second, once: x, dialogue: [send: 4, line: [area, 16]]",
                            "id: batch, once: x, stdin: '5', stdout: 'Side? Area 25'",
                            R"(id: pasted, once: x, transcript: "Side? 6\nArea 36")"})
              .missed == missed);
}

TEST_CASE("`once` forgives a function's repeated slip, and never a stub", "[once]") {
    const std::string slip = "def area(n):\n    return n + n\n";
    const std::string rest =
        "def volume(n):\n    return area(n) * n\nprint(volume(int(input())))\n";
    const auto [program, missed] = GENERATE_COPY(table<std::string, std::string>(
        {{slip + rest, "area"},
         {"def area(n):\n    return n * side\n" + rest, "area"},
         {"print('hi')", "area volume main"},
         {slip, "area volume main"},
         {slip + "def volume(n):\n    return 0\ninput()", "area volume main"},
         {slip + "def volume(n):\n    v = n * n\ninput()", "area volume main"}}));
    CAPTURE(program);
    CHECK(mark_by_criteria(Workspace(), {"a.py", program},
                           {"id: area, once: x, call: {area(3): 9}",
                            "id: volume, once: x, call: {volume(3): 27}",
                            "id: main, once: x, dialogue: [send: 4, number: 64]"})
              .missed == missed);
}

TEST_CASE("`once` tells functions that share a mistake from those that do not", "[once]") {
    const auto [file, missed] = GENERATE(table<File, std::string>(
        {{{"a.py",
           "def area(n):\n    r = n + n\n    return r\ndef edge(n):\n    r = n * 3\n    return r"},
          "area edge"},
         {{"a.py", "K = 2\ndef area(n):\n    return n * K\ndef edge(n):\n    return n + K"},
          "area"},
         {{"a.py",
           "def f(n):\n    return n - 1\ndef area(n):\n    return f(n) * n\ndef edge(n):\n    "
           "return f(n) * 4"},
          "area"},
         {{"a.c",
           "int area(int n) { return n + n; }\nint edge(int n) { return n * 3; }\nint main(void) { "
           "return 0; }"},
          "area edge"}}));
    CAPTURE(file.content);
    CHECK(mark_by_criteria(
              Workspace(), file,
              {"id: area, once: x, call: {area(3): 9}", "id: again, once: x, call: {area(5): 25}",
               "id: edge, once: x, call: {edge(3): 12}"})
              .missed == missed);
}

TEST_CASE("`once` tells printed answers that share a mistake from those that do not", "[once]") {
    const std::string asks = "n = int(input())\n";
    const auto [program, missed] = GENERATE_COPY(table<std::string, std::string>(
        {{asks + "print('Area', n + n)\nprint('Volume', n * n)", "area volume"},
         {asks + "r = n + n\nprint(f'Area {r}')\nr = n * n\nprint(f'Volume {r}')", "area volume"},
         {asks + "a = n + n\nprint('Area', a)\nv = a * n\nprint('Volume', v)", "area"},
         {"n = int(input()) + 1\nprint('Area', n * n)\nprint('Volume', n ** 3)", "area"}}));
    CAPTURE(program);
    CHECK(mark_by_criteria(Workspace(), {"a.py", program},
                           {"id: area, once: x, dialogue: [send: 5, line: [area, 25]]",
                            "id: again, once: x, dialogue: [send: 7, line: [area, 49]]",
                            "id: volume, once: x, dialogue: [send: 5, line: [volume, 125]]"})
              .missed == missed);
}

TEST_CASE("`once` does not forgive what follows the slip in the same criterion", "[once]") {
    const std::string slip = "dialogue: [send: 4, number: 16";
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", "print('Area', 2 * int(input()))"},
              {"id: first, once: x, dialogue: [send: 3, number: 9]",
               "id: again, once: x, " + slip + ", send: 5, number: 25]",
               "id: saves, once: x, " + slip + "], writes: {f.txt: '16'}",
               "id: both, once: x, all: [{" + slip + "]}, {dialogue: [expect: welcome]}]",
               "id: other, once: y, " + slip + "]", "id: same, once: x, all: [{" + slip + "]}]"})
              .missed == "first again saves both other");
}

TEST_CASE("feedback says what was forgiven, without revealing a hidden criterion", "[once]") {
    const Workspace space;
    CHECK(mark_by_criteria(
              space, {"a.py", "print('Area', 2 * int(input()))"},
              {"id: first, once: x, dialogue: [send: 3, number: 9]",
               "id: part, all: [{dialogue: [waits: true]}, {once: x, dialogue: [send: 4, number: "
               "16]}]",
               "id: secret, hidden: true, once: x, dialogue: [send: 777, number: 603729]"})
              .missed == "first");
    for (const std::string& feedback : {space.grader({"try", "rubric.yaml", "class/one"}).out,
                                        space.read("out/feedback/one.html")}) {
        CHECK_THAT(feedback, Has("the number 16") && !Has("603729"));
        CHECK(feedback.find("Forgiven:") < feedback.rfind("Forgiven:"));
    }
}

}  // namespace grader::test
