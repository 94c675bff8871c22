#include "tests/support/catch.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

std::string missed_by(const std::string& python, const Strings& criteria) {
    return mark_by_criteria(Workspace(), {"a.py", python}, criteria).missed;
}

}  // namespace

TEST_CASE("Enter is pressed at a pause, which does not swallow the next line", "[behaviour]") {
    const std::string pause =
        GENERATE("Press Enter to continue...", "Saved! Hit <RETURN> to go back to the menu\\n",
                 "Please enter 1 to 5. Press enter to continue", "[press ENTER]",
                 "Press any key to continue . . .", "Ready? Press Enter to start: ");
    CAPTURE(pause);
    CHECK(
        missed_by("print('Hello')\ninput('" + pause +
                      "')\nprint('Got', input('Name: ') + '!')\ninput('Press Enter to exit')\n",
                  {"id: skips, dialogue: [send: ab, expect: got ab, exit: 0]",
                   "id: one-turn, dialogue: [expect: name, expect: hello]",
                   "id: own, dialogue: [send: '', send: ab, expect: got ab]",
                   "id: expected, dialogue: [expect: {regex: '(?i)press|hit'}, send: x, send: ab, "
                   "expect: got ab]",
                   "id: absent, dialogue: [expect: age]"}) == "absent");
}

TEST_CASE("a prompt that asks for data is no pause", "[behaviour]") {
    const std::string prompt =
        GENERATE("Type a name and press Enter: ", "Your name, then press Enter",
                 "Name (press Enter to skip): ", "Enter a name, or press Enter to continue: ",
                 "Press Enter to go back, or type a name: ", "Type your name.\\nPress Enter.",
                 "1 Add\\n2 Show\\nPress Enter to quit\\n> ",
                 "Press Enter after each name: ", "What is your name? Press Enter to continue");
    CAPTURE(prompt);
    CHECK(missed_by("print('Got', input('" + prompt + "'))",
                    {"id: a, dialogue: [send: ab, expect: got ab]"})
              .empty());
}

TEST_CASE("a file's lines and separators count, and its line ends do not", "[behaviour]") {
    const auto [written, missed] = GENERATE(table<std::string, std::string>(
        {{R"(tea,100\njam,2\n)", ""},
         {R"(\ufefftea,100 \r\njam,2)", "exact"},
         {R"(tea,100\njam,2\n\n)", "exact"},
         {R"(tea,100.4\njam,2.0\n)", "plain loose exact"},
         {R"(tea,101\njam,2\n)", "plain near loose exact"},
         {R"(tea,100jam,2)", "plain near exact"},
         {R"(tea 100\njam 2\n)", "plain near exact"},
         {R"(tea,100\n\njam,2\n)", "plain near exact"},
         {R"(tea,100\n)", "plain near loose exact"},
         {R"(tea,100\njam,2\njam,2\n)", "plain near loose exact"}}));
    CAPTURE(written);
    const std::string writes = R"(writes: {f.txt: "tea,100\njam,2\n"})";
    CHECK(missed_by("with open('f.txt', 'w') as f: f.write('" + written + "')",
                    {"id: plain, dialogue: [exit: 0], " + writes,
                     "id: near, within: 0.5%, " + writes, "id: loose, match: forgiving, " + writes,
                     "id: exact, match: exact, " + writes}) == missed);
}

TEST_CASE("`line` finds pieces in order on one line", "[behaviour]") {
    const auto [printed, missed] =
        GENERATE(table<std::string, std::string>({{"Tea - 1200", ""},
                                                  {"| tea | 1200.0 |", ""},
                                                  {"1. TEA costs 1,200 pence", ""},
                                                  {"Tea-1200", ""},
                                                  {"Tea 1203", "list text"},
                                                  {"Tea -1200", "list text near"},
                                                  {"1200 Tea", "list text near"},
                                                  {"Teapot 1200", "list text near"},
                                                  {"Tea 5\\nJam 1200", "list text near"}}));
    CAPTURE(printed);
    CHECK(missed_by(
              "print('" + printed + "')",
              {"id: list, dialogue: [line: [Tea, 1200]]", "id: text, dialogue: [line: Tea 1200]",
               "id: near, dialogue: [line: [Tea, {value: 1200, within: 0.5%}]]"}) == missed);
}

TEST_CASE("`refuses` takes a refusal in any words", "[behaviour]") {
    const auto [if_negative, missed] = GENERATE(table<std::string, std::string>(
        {{"print('Too low!'); continue", ""},
         {"print('Invalid'); input('Press Enter to continue'); continue", ""},
         {"print('Nombre refusé'); continue", "alone?"},
         {"input('How many? ')", "alone?"},
         {"pass", "alone? compared"},
         {"continue", "alone compared"},
         {"input('Press Enter to continue'); continue", "alone compared"},
         {"print('Invalid'); 1 / 0", "alone compared"}}));
    CAPTURE(if_negative);
    const Marks marks = mark_by_criteria(
        Workspace(),
        {"a.py",
         "while True:\n    input('1 Add\\nDo not shout: ')\n    n = int(input('How many? '))\n"
         "    if n < 0: " +
             if_negative + "\n    print('Added', n)\n"},
        {"id: alone, dialogue: [send: 1, send: -4, refuses: true]",
         "id: compared, dialogue: [send: 1, send: -4, refuses: {unlike: 4}]"});
    CHECK(marks.missed == missed);
    CHECK_THAT(marks.messages.at("compared"), !Has("should have printed"));
}

TEST_CASE("a failed dialogue shows its output once, and a rounded number", "[behaviour]") {
    const Workspace space;
    CHECK(mark_by_criteria(
              space, {"a.py", "input('Go? ')\nprint('Far: 40')\ninput('Main menu\\n> ')"},
              {"id: a, dialogue: [send: y, number: {value: 37.099543218, within: 0.5%}]",
               "id: b, dialogue: [send: y, number: {value: 40.1, within: 0.5%}]"})
              .missed == "a");
    const std::string page = space.read("out/feedback/one.html");
    for (const std::string& feedback : {space.grader({"try", "rubric.yaml", "class/one"}).out,
                                        page.substr(0, page.find("Go? ", page.find("Far: 40")))}) {
        CHECK_THAT(feedback, Has("37.1 (give or take 0.5%)") && Has("Far: 40"));
        CHECK(feedback.find("Main menu") == feedback.rfind("Main menu"));
    }
    CHECK(missed_by("print(200.9)", {"id: a, stdout: '200', within: 0.5%",
                                     "id: b, stdout: '200', within: 0.4%"}) == "b");
}

TEST_CASE("a step that cannot be judged is refused with its cure", "[behaviour]") {
    const auto [steps, cure] = GENERATE(
        table<std::string, std::string>({{"refuses: true", "`send` the bad input first"},
                                         {"send: a, refuses: false", "must be `true`"},
                                         {"line: []", "`line` is empty"},
                                         {"line: [a, '!']", "remove it"},
                                         {"number: {value: 1, within: -1%}", "0 or more"}}));
    const Workspace space;
    space.write("rubric.yaml",
                "format: 1\nid: t\ntotal: 1\nsections:\n- id: s\n  criteria:\n"
                "  - {id: a, marks: 1, dialogue: [" +
                    steps + "]}\n");
    CHECK_THAT(space.grader({"verify", "rubric.yaml"}).err, Has("rubric.yaml:7:") && Has(cure));
}

TEST_CASE("a number that is only counted past goes to review", "[behaviour]") {
    CHECK(missed_by("print(*range(int(input('From? ')), 101))",
                    {"id: inside, dialogue: [send: 1, number: 51]",
                     "id: last, dialogue: [send: 2, number: 100]",
                     "id: short, dialogue: [send: 95, number: 97]"}) == "inside?");
}

TEST_CASE("feedback quotes what matched, and never a pattern", "[behaviour]") {
    const Marks marks = mark_by_criteria(Workspace(), {"a.py", "print('Error 42')"},
                                         {"id: a, dialogue: [never: {regex: 'Err.r [0-9]+'}]",
                                          "id: b, dialogue: [expect: {regex: 'Su[m]'}]"});
    CHECK_THAT(marks.messages.at("a"), Has("\"Error 42\""));
    CHECK_THAT(marks.messages.at("b"), Has("should have printed") && !Has("Su[m]"));
}

}  // namespace grader::test
