#include <nlohmann/json.hpp>

#include "tests/languages/workbench.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

/// Marks one file by the rubric that wants a greeting, with these words before the command.
Finished greeting_tried(const Workspace& workspace, Strings before, const std::string& answer) {
    before.insert(before.end(), {program_path(), "try",
                                 source_path("fixtures/languages/rubric.yaml"), answer, "--json"});
    return workspace.run(before);
}

}  // namespace

TEST_CASE("Every language finds files as Windows does", "[language][home]") {
    const File program = GENERATE(values<File>({
        {"a.c", R"(#include <stdio.h>
int main(void) { fputc(fgetc(fopen("DATA\\in.txt", "r")), fopen("C:\\Lab\\Out.txt", "w")); })"},
        {"a.cpp", R"(#include <fstream>
int main() { std::ofstream("C:\\Lab\\Out.txt") << std::ifstream("DATA\\in.txt").rdbuf(); })"},
        {"A.java", R"(import java.io.*; import java.nio.file.*;
class A { public static void main(String[] a) throws Exception {
    String text = new java.util.Scanner(new File("DATA\\in.txt")).next();
    Files.writeString(Path.of("C:\\Lab\\Out.txt"), text); } })"},
        {"a.cs", R"(if (File.Exists(@"DATA\in.txt"))
    File.WriteAllText(@"C:\Lab\Out.txt", File.ReadAllText(@"DATA\in.txt"));)"},
    }));
    INFO(program.path);
    Workbench bench;
    sandbox::Run run = bench.built({program, {"data/In.txt", "7"}});
    run.collect = {"out.txt"};
    const sandbox::Turn turn = bench.sandbox().start(run);
    INFO(turn.output << turn.channel);
    CHECK(turn.collected == Files{{"out.txt", "7"}});
}

TEST_CASE("A line of one letter is a line, although readline is loaded", "[language][home]") {
    Workbench bench;
    const sandbox::Run run = bench.built({{"a.py", "import readline\nprint(input('? ') * 2)"}});
    REQUIRE(bench.sandbox().start(run).state == sandbox::State::waiting);
    CHECK(bench.sandbox().reply({"1", {}}).output == "11\n");
}

TEST_CASE("What works at a terminal earns a batch run's mark", "[language][home]") {
    const auto [answer, missed] = GENERATE(table<File, std::string>({
        {{"A.java", R"(class A { public static void main(String[] a) {
int width = new java.util.Scanner(System.in).nextInt();
System.out.println(width * Integer.parseInt(System.console().readLine())); } })"},
         ""},
        {{"a.py", "import os\nos.get_terminal_size()\nprint(int(input()) * int(input()))\ninput()"},
         ""},
        {{"a.py", "print(int(input()) * int(input()))\ninput('Press Enter to exit')"}, "exact"},
        {{"a.c", R"(#include <stdio.h>
int main(void) { int w, h; scanf("%d %d", &w, &h); printf("%d\nPress Enter to close.", w * h);
getchar(); getchar(); })"},
         "exact"},
        {{"a.py", "print(int(input()) * int(input()))\ninput('Another width? ')"}, "loose exact"},
        {{"a.py", "print(int(input()) + int(input()))\ninput('Press Enter to exit')"},
         "loose exact"},
        {{"a.py", "import sys\nprint(int(input()) * int(input()), file=sys.stderr)"},
         "loose exact"},
    }));
    INFO(answer.content);
    CHECK(mark_by_criteria(Workspace(), answer,
                           {R"(id: loose, stdin: "6\n7\n", stdout: "42")",
                            R"(id: exact, stdin: "6\n7\n", stdout: "42\n", match: exact)"})
              .missed == missed);
}

TEST_CASE("A notebook runs as it does in Jupyter", "[language][home]") {
    nlohmann::json notebook;
    for (const std::string cell :
         {"pip install rich\n%load_ext rich", "%%bash\necho it's not Python", "len?\n?print",
          "%%writefile sizes.txt\n\"6\"\n",
          "%%time\ndef twice(n):\n    !cls\n    display('in')\n    return (2 * n\n%99)",
          "from IPython.display import clear_output\nclear_output()\n%time n = int(input())",
          "twice(n);", "'unseen'\ntwice(n)",
          "print(\"\"\"\nready?\n\"\"\", open('sizes.txt').read())"}) {
        notebook["cells"].push_back({{"cell_type", "code"}, {"source", cell}});
    }
    const Marks marks = mark_by_criteria(
        Workspace(), {"lab.ipynb", notebook.dump()},
        {R"(id: runs, stdin: "21\n", stdout: "'in'\n'in'\n42\n\nready?\n \"6\"\n\n", match: exact)",
         "id: calls, call: {twice(4): 8}"});
    CAPTURE(marks.messages);
    CHECK(marks.missed.empty());
}

TEST_CASE("Pasted code loses its fences and no-break spaces", "[language][home]") {
    const auto [pasted, typed] = GENERATE(table<std::string, std::string>({
        {"```python\nif a:\n\u00a0 b('c\u00a0d')\n```\n", "\nif a:\n  b('c d')\n\n"},
        {"Here it is:\n```\nb(1)\n```\nThanks", "\n\nb(1)\n\n"},
        {"b(1)\u200b\n```\n", "b(1)\n\n"},
        {"b('5\u00a0kg')\n", "b('5\u00a0kg')\n"},
        {"b('"
         "''\n```\nc\n```\n'"
         "'')\n",
         "b('"
         "''\n```\nc\n```\n'"
         "'')\n"},
    }));
    CHECK(languages::detect({.files = {{"a.py", pasted}}}, {}).sources.main().content == typed);
}

TEST_CASE("A full path on the student's machine is noted", "[language][home]") {
    const auto notes = [](const std::string& code) {
        return join(languages::detect({.files = {{"a.py", code}}}, {}).notes, " ");
    };
    CHECK_THAT(notes("n = 1\nopen(r'C:\\Lab\\in.txt')\n"), Has("Line 2 of `a.py`"));
    CHECK(notes("# open('/home/ann/in.txt')\nprint('A: in.txt')\n").empty());
}

TEST_CASE("Code in a document is not passed over for a starter file", "[language][home]") {
    const Workspace workspace;
    const auto outcome = [&](const std::string& source, const Strings& paragraphs) {
        workspace.write("word/document.xml", "<w:p>" + join(paragraphs, "</w:p><w:p>") + "</w:p>");
        REQUIRE(workspace.run({"/usr/bin/python3", "-m", "zipfile", "-c", "work.docx", "word"})
                    .status == 0);
        return languages::detect(
                   {.files = {{"main.py", source}, {"work.docx", workspace.read("work.docx")}}}, {})
            .outcome;
    };
    using enum languages::Detection::Outcome;
    const Strings work{"def cost(n):", "  return n * 7", "n = int(input())", "print(cost(n))"};
    CHECK(outcome("# Write your code here\n", {"A picture"}) == unreadable);
    CHECK(outcome("def cost(n):\n    pass\n", work) == unreadable);
    CHECK(outcome(join(work, "\n"), work) == found);
    CHECK(outcome("print(7)\n", {"I tested it (twice), and it works.", "It prints 7."}) == found);
}

TEST_CASE("A teacher's virtual environment supplies packages", "[language][home]") {
    const Workspace workspace;
    fs::permissions(workspace.path(), fs::perms::all);
    workspace.write("course/pyvenv.cfg", "home = /usr/bin\n");
    workspace.write("course/lib/python3/site-packages/courselib.py", "GREETING = 'Hello,'\n");
    fs::create_directories(workspace.path("course/bin"));
    fs::create_symlink("/usr/bin/python3", workspace.path("course/bin/python3"));
    const std::string answer =
        workspace.write("a.py", "import courselib\nprint(courselib.GREETING, input('Name? '))\n");
    const auto total = [&](const std::string& setting) {
        return nlohmann::json::parse(
            greeting_tried(workspace, {"env", setting}, answer).out)["total"];
    };
    CHECK(total("VIRTUAL_ENV=") == 0);
    CHECK(total("VIRTUAL_ENV=" + workspace.path("course")) == 1);
    CHECK(total("GRADER_TOOL_PATH=" + workspace.path("course/bin")) == 1);
}

#ifndef GRADER_SANITIZED  // A sanitizer cannot start under such a limit either.
TEST_CASE("A runtime that cannot start is our fault", "[language][home]") {
    const Workspace workspace;
    const auto status_under = [&](const std::string& limit) {
        return greeting_tried(workspace, {"sh", "-c", "ulimit " + limit + " && exec \"$@\"", "sh"},
                              source_path("fixtures/languages/greet/java-timer.java"));
    };
    CHECK(nlohmann::json::parse(status_under("-S -v 900000").out)["total"] == 1);
    const Finished limited = status_under("-v 900000");
    CHECK(limited.status == 3);
    CHECK_THAT(limited.out + limited.err, Has("ulimit -v"));
}
#endif

TEST_CASE("Marks are the same where seccomp notification is refused", "[language][home]") {
    const Workspace workspace;
    const Strings refusing{"/usr/bin/python3", source_path("tests/containment/forbid.py"),
                           "notification"};
    for (const std::string& answer : {source_path("fixtures/languages/greet/python-timer.py"),
                                      workspace.write("a.c", R"(#include <stdio.h>
#include <unistd.h>
int main(void) { char name[9]; sleep(60); printf("Name? "); scanf("%8s", name); usleep(900000);
printf("Hello, %s", name); })")}) {
        const Finished tried = greeting_tried(workspace, refusing, answer);
        INFO(tried.out << tried.err);
        CHECK(nlohmann::json::parse(tried.out)["total"] == 1);
    }
    Strings doctor = refusing;
    doctor.insert(doctor.end(),
                  {"/usr/bin/env", "GRADER_TOOL_PATH=/none", program_path(), "doctor"});
    CHECK_THAT(workspace.run(doctor).out, Has("seccomp notification is refused"));
}

}  // namespace grader::test
