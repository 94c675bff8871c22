#include "tests/support/catch.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

const char* const adder = R"py(a = int(input("First number (1 to 8): "))
b = int(input("Second number: "))
print("The sum is", a + b)
)py";

}  // namespace

TEST_CASE("each step of a dialogue reads only its own turn", "[behaviour]") {
    const Marks marks = mark_by_criteria(
        Workspace(), {"a.py", adder},
        {"id: whole, dialogue: [expect: first number, send: 2, waits: true, send: 3, number: 5, "
         "never: error, exit: 0]",
         "id: unfinished, dialogue: [send: 2]",
         "id: pattern, dialogue: [send: 2, send: 3, expect: {regex: 'is \\d$'}]",
         "id: near, dialogue: [send: 2, send: 3, number: {value: 5.1, within: 0.2}]",
         "id: prompt, dialogue: [send: 2, send: 3, number: 8]",
         "id: early, dialogue: [send: 2, exit: any]",
         "id: late, dialogue: [send: 2, send: 3, send: 4]",
         "id: crash, dialogue: [send: two, never: sum]",
         "id: unread, dialogue: [expect: first, send: two]",
         "id: eof, dialogue: [eof: true, exit: any]"});
    CHECK(marks.missed == "prompt early late crash eof");
    CHECK_THAT(marks.messages.at("early"), Has("still waiting for input"));
    CHECK_THAT(marks.messages.at("prompt"), Has("After you typed `2`, `3`"));
}

TEST_CASE("a lone `never` is not earned by silence", "[behaviour]") {
    const Strings criteria{"id: a, dialogue: [never: error]"};
    CHECK(mark_by_criteria(Workspace(), {"a.py", "x = 1"}, criteria).missed == "a");
    CHECK(mark_by_criteria(Workspace(), {"a.py", "print('fine')"}, criteria).missed.empty());
}

TEST_CASE("a key is pressed at \"press any key\"", "[behaviour]") {
    const std::string program =
        "import msvcrt\nprint('Press any key')\nmsvcrt.getch()\n"
        "print(input('Name? ') * 2)\nmsvcrt.getch()\n";
    CHECK(mark_by_criteria(
              Workspace(), {"a.py", program},
              {"id: a, dialogue: [expect: name, send: ab, expect: abab, exit: 0]",
               "id: b, dialogue: [send: ab, expect: abab]", "id: c, dialogue: [expect: age]"})
              .missed == "c");
}

TEST_CASE("a batch run compares the whole output", "[behaviour]") {
    const Workspace space;
    space.write("in.txt", "2\r\n3\r\n");
    const std::string prompts = "First number (1 to 8): Second number: ";
    const Marks marks = mark_by_criteria(
        space, {"a.py", adder},
        {"id: exact, stdin: {file: in.txt}, match: exact, stdout: \"" + prompts +
             "The sum is 5\\n\"",
         "id: loose, stdin: {file: in.txt}, exit: 0, stdout: \"" + prompts + "THE SUM IS: 5\"",
         "id: near, stdin: {file: in.txt}, within: 0.1, stdout: \"" + prompts + "The sum is 5.05\"",
         "id: pattern, stdin: {file: in.txt}, stdout: {regex: '.*is 5'}",
         "id: newline, stdin: {file: in.txt}, match: exact, stdout: \"" + prompts +
             "The sum is 5\"",
         "id: part, stdin: {file: in.txt}, stdout: The sum is 5",
         "id: empty, stdin: {file: in.txt}, stdout: ''",
         "id: status, stdin: {file: in.txt}, exit: 3"});
    CHECK(marks.missed == "newline part empty status");
}

TEST_CASE("a criterion supplies files and arguments, and reads a file back", "[behaviour]") {
    const std::string given = "args: [in.txt], files: {in.txt: tea}, ";
    CHECK(mark_by_criteria(
              Workspace(),
              {"a.py",
               "import sys\nwith open('out.txt', 'w') as f: f.write(open(sys.argv[1]).read() * "
               "2)\ninput()"},
              {"id: batch, " + given + "stdin: x, writes: {out.txt: teatea}",
               "id: running, " + given + "dialogue: [waits: true], writes: {out.txt: teatea}",
               "id: wrong, " + given + "stdin: x, writes: {out.txt: tea}",
               "id: absent, " + given + "stdin: x, writes: {other.txt: ''}"})
              .missed == "wrong absent");
}

TEST_CASE("a pasted transcript is a check as it stands", "[behaviour]") {
    const std::string beside =
        R"(id: beside, transcript: "First number (1 to 8): -2\nSecond number: 3\nThe sum is 1")";
    const std::string below =
        R"(id: below, transcript: "First number (1 to 8):\n2\nSecond number:\n3\n\nThe sum is 5")";
    const std::string wrong =
        R"(id: wrong, transcript: "First number (1 to 8): 2\nSecond number: 3\nThe sum is 6")";
    CHECK(mark_by_criteria(Workspace(), {"a.py", adder}, {beside, below, wrong}).missed == "wrong");

    const std::string reads_the_answer = GENERATE(
        "while True: input()",
        "input('First number (1 to 8): ')\ninput('Second number: ')\ninput('The sum is ')");
    CHECK(mark_by_criteria(Workspace(), {"a.py", reads_the_answer}, {beside, below}).missed ==
          "beside below");
}

TEST_CASE("a dialogue reads facts, and sends a near miss to review", "[behaviour]") {
    const std::string facts =
        "facts: {sold: {say: The shop has tea}, bag: {list: [tea, jam, ham], under: basket},"
        " shelf: {list: [ham], under: shelf}, cost: {number_after: total}}";
    CHECK(
        mark_by_criteria(
            Workspace(),
            {"a.py",
             "print('The shop had tea\\nYour baskte: jam, Tea\\nLeft: ham\\nTotal = 3.50')"},
            {"id: list, dialogue: [shows: {bag: [tea, jam], cost: 3.5}]",
             "id: short, dialogue: [shows: {bag: [tea]}]",
             "id: heading, dialogue: [shows: {shelf: [ham]}]", "id: near, dialogue: [says: sold]"},
            facts)
            .missed == "short heading? near?");
}

TEST_CASE("checks combine, and fall back", "[behaviour]") {
    const std::string yes = "dialogue: [expect: first]";
    const std::string no = "dialogue: [expect: third]";
    const Marks marks = mark_by_criteria(
        Workspace(), {"a.py", adder},
        {"id: a, all: [{" + yes + "}, {review: Look.}]",
         "id: b, all: [{review: Look.}, {" + no + "}]", "id: c, any: [{" + no + "}, {" + yes + "}]",
         "id: d, review: Look., otherwise: {" + yes + "}",
         "id: e, " + no + ", otherwise: {" + yes + "}, message: No third."});
    CHECK(marks.missed == "a? b e");
    CHECK(marks.messages.at("e") == "No third.");
}

}  // namespace grader::test
