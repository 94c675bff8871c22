#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

constexpr const char* doubler = R"(def twice(n):
    return n * 2

def shout(text):
    return text.upper()

print("The doubler")
print("Twice that is", twice(int(input("Number: "))))
)";

constexpr const char* commented_rubric = R"(# My notes
format: 1
id: doubler
total: 2   # so far
reference: model.py
sections:
- id: first
  criteria:
  - id: asks   # keep this
    marks: 1
    transcript: |
      The doubler
      # not a comment

# About the second part
- id: second
  criteria:
    - {id: style, marks: 1, review: Is it tidy}
advice: {below: 1, text: Try again.}
)";

}  // namespace

TEST_CASE("new starts a working rubric from a solution", "[authoring]") {
    const Workspace workspace;
    workspace.write("model.py", doubler);
    output_of(workspace.grader({"new", "week: 1", "--from-solution", "model.py"}));
    fs::rename(workspace.path("model.py"), workspace.path("right.py"));
    CHECK_THAT(output_of(workspace.grader({"verify", "week: 1"})), Has("gets 2 of 2"));
    CHECK_THAT(workspace.read("week: 1/rubric.yaml"),
               Has("twice(1..10): reference") && !Has("shout"));
    workspace.write("wrong.py", replace_all(doubler, "n * 2", "n + 2"));
    CHECK(reaches(workspace, "week: 1", "right.py", 2));
    CHECK_FALSE(reaches(workspace, "week: 1", "wrong.py", 2));
}

TEST_CASE("new starts from transcripts, which a solution must follow", "[authoring]") {
    const Workspace workspace;
    workspace.write("model.py", doubler);
    workspace.write("sheet/four.txt", "The doubler\r\nNumber: 4\r\nTwice that is 8\r\n");
    workspace.write("sheet/five.txt", "The doubler\nNumber: 5\nTwice that is 11\n");
    output_of(workspace.grader({"new", "plain", "--from-transcripts", "sheet"}));
    CHECK(reaches(workspace, "plain", "model.py", 1));
    CHECK_FALSE(reaches(workspace, "plain", "model.py", 2));

    const Finished refused = workspace.grader(
        {"new", "both", "--from-transcripts", "sheet", "--from-solution", "model.py"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("five.txt: the solution does not follow it"));
    CHECK_FALSE(fs::exists(workspace.path("both")));
}

TEST_CASE("new takes a solution that is only predicates", "[authoring]") {
    const Workspace workspace;
    workspace.write("family.pl", "parent(tom, bob).\n");
    output_of(workspace.grader({"new", "r", "--from-solution", "family.pl"}));
    CHECK_THAT(output_of(workspace.grader({"verify", "r"})), Has("works for review"));
}

TEST_CASE("new refuses a solution that does not run", "[authoring]") {
    const Workspace workspace;
    workspace.write("model.py", "print(open('stock.txt').read())\n");
    const Finished refused = workspace.grader({"new", "made", "--from-solution", "model.py"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("stock.txt"));
    workspace.write("stock.txt", "3 pens\n");
    output_of(
        workspace.grader({"new", "made", "--from-solution", "model.py", "--data", "stock.txt"}));
    CHECK_THAT(workspace.read("made/rubric.yaml"), Has("line: [3, pens]"));
}

TEST_CASE("record adds a criterion, and changes nothing else but the total", "[authoring]") {
    const Workspace workspace;
    workspace.write("r/model.py", doubler);
    const std::string line_end = GENERATE("\n", "\r\n");
    workspace.write("r/rubric.yaml", replace_all(commented_rubric, "\n", line_end));
    output_of(script(workspace, "echo 21 | grader record r --section first --id big --marks 1.5"));
    std::string wanted = replace_all(commented_rubric, "total: 2 ", "total: 3.5 ");
    wanted = replace_all(wanted, "# not a comment\n", R"(# not a comment

  - id: big
    title: big
    marks: 1.5
    dialogue: [send: "21", number: 42]
)");
    CHECK(workspace.read("r/rubric.yaml") == replace_all(wanted, "\n", line_end));

    output_of(script(workspace, "echo 1 | grader record r --prompts --hidden"));
    CHECK_THAT(replace_all(workspace.read("r/rubric.yaml"), "\r", ""),
               Has("tidy}\n\n    - id: recorded-1") && Has("expect: \"Number:\"") &&
                   Has("hidden: true") && Has("exit: any]\nadvice:"));
}

TEST_CASE("record leaves the rubric alone when it cannot add to it", "[authoring]") {
    const Workspace workspace;
    workspace.write("r/model.py", doubler);
    workspace.write("r/rubric.yaml", commented_rubric);
    workspace.write("clock.py", "import os\nprint('Token', os.urandom(16).hex())\n");
    for (const auto& [arguments, message] :
         std::map<std::string, std::string>{{"r --id asks", "already used"},
                                            {"r --section third", "use one of: first, second"},
                                            {"r --marks -1", "`marks` must be"},
                                            {"r", "must run without a fault"},
                                            {"r clock.py", "a second run went differently"},
                                            {"vending-machine", "bundled"}}) {
        const Finished refused = script(workspace, "echo word | grader record " + arguments);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, Has(message));
    }
    CHECK(workspace.read("r/rubric.yaml") == commented_rubric);
    CHECK_THAT(everything_in(workspace.path("r")), !Has("draft"));
}

TEST_CASE("record checks the results, and leaves the wording to the student", "[authoring]") {
    const Workspace workspace;
    const std::string model = R"py(stock = [line.strip().split(',') for line in open('stock.txt')]
while (choice := input('1 List\n2 Price\n3 Dearest\n4 Quit\nChoice: ')) != '4':
    if choice == '1':
        print('In the shop')
        for name, pence in stock: print(name, 'costs', pence)
    elif choice == '2':
        count = int(input('How many? '))
        print('Invalid amount' if count < 0 else f'Price of {count}: {count / 3:.2f} pounds')
    elif choice == '3':
        print('Dearest is', *max(stock, key=lambda item: int(item[1])))
    input('Press Enter to continue')
print('Goodbye')
)py";
    const std::string other = R"py(while (c := input('SHOP> ')) != '4':
    if c == '1': print('| Tea | 120 |\n| Jam | 340 |')
    if c == '3': print('Jam!')
    if c == '2':
        while (n := int(input('Number: '))) < 0: pass
        print(n / 3)
)py";
    workspace.write("model.py", model);
    workspace.write("stock.txt", "Tea,120\nJam,340\n");
    output_of(script(workspace, R"(set -e; grader new r --from-solution model.py --data stock.txt
        for typed in '1\n\n4' '2\n7' '3' '2\n-7\n\n1'; do
            echo -e $typed | grader record r
        done)"));
    CHECK_THAT(workspace.read("r/rubric.yaml"),
               Has("[waits: true]") && Has("line: [Tea, 120], line: [Jam, 340]") &&
                   Has("number: {value: 2.33, within: 0.005}]") && Has("expect: Jam]") &&
                   Has("refuses: {unlike: \"1\"}]") && !Has("Goodbye") && !Has("Choice"));
    workspace.write("other.py", other);
    CHECK(reaches(workspace, "r", "other.py", 5));
    for (const auto& [right, wrong] : std::map<std::string, std::string>{
             {"120", "12"}, {"n / 3", "n // 3"}, {"Jam!", "Tea!"}, {"< 0", "< -9"}}) {
        workspace.write("other.py", replace_all(other, right, wrong));
        CHECK(reaches(workspace, "r", "other.py", 4));
        CHECK_FALSE(reaches(workspace, "r", "other.py", 5));
    }
}

TEST_CASE("record keeps a result that is wording, or one of the typed lines", "[authoring]") {
    const auto [program, steps] = GENERATE(table<std::string, std::string>(
        {{"print('pass' if a > 2 else 'fail')\nprint('Thank you')", "expect: pass]"},
         {"print('The larger is', max(a, b))", "number: 7]"},
         {"print(a, '+', b, '=', a + b)", "number: 10]"},
         {"print(f'{a}e{b}777')", "expect: \"3e7777\"]"},
         {"print(b / a)", "number: {value: 2.3333, within: 0.006}]"},
         {"print(f'Total {a * b * 100:,}')", "number: 2100]"}}));
    const Workspace workspace;
    workspace.write("model.py", "a = int(input('A? '))\nb = int(input('B? '))\n" + program);
    CHECK_THAT(output_of(script(workspace,
                                "grader new r --from-solution model.py && "
                                "printf '3\\n7\\n' | grader record r")),
               Has("send: \"7\", " + steps));
}

TEST_CASE("record expects the files that the program wrote", "[authoring]") {
    const Workspace workspace;
    const std::string diary = "open('log.txt', 'a').write(input('Entry? ') + '\\n')\n";
    workspace.write("model.py", diary);
    workspace.write("log.txt", "first\n");
    workspace.write("overwrites.py", replace_all(diary, "'a'", "'w'"));
    output_of(script(workspace,
                     "grader new r --from-solution model.py --data log.txt && "
                     "echo 'caf\u00e9: \"#2\"' | grader record r"));
    CHECK(reaches(workspace, "r", "model.py", 2));
    CHECK_FALSE(reaches(workspace, "r", "overwrites.py", 2));
}

}  // namespace grader::test
