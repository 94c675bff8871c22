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
    CHECK_THAT(workspace.read("made/rubric.yaml"), Has("3 pens"));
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
    dialogue:
      - send: "21"
      - expect: Twice that is 42
      - exit: any
)");
    CHECK(workspace.read("r/rubric.yaml") == replace_all(wanted, "\n", line_end));

    output_of(script(workspace, "echo 1 | grader record r --prompts --hidden"));
    CHECK_THAT(replace_all(workspace.read("r/rubric.yaml"), "\r", ""),
               Has("tidy}\n\n    - id: recorded-1") && Has("expect: \"Number:\"") &&
                   Has("hidden: true") && Has("exit: any\nadvice:"));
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
