#include "grader/languages/detect.hpp"

#include "grader/languages/registry.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using Outcome = languages::Detection::Outcome;
using namespace std::string_literals;

const std::string greeter = "name = input('Name? ')\nprint('Hello,', name)\n";
const std::string c_main = "#include <stdio.h>\nint main(void) { puts(\"hi\"); }\n";
const std::string elf = "\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0"s;
const std::string picture = "\x89PNG\r\n\x1a\n\0\0"s;

languages::Detection detected(Files files, const Strings& allowed = {}, std::string choice = "") {
    Submission submission;
    submission.files = std::move(files);
    submission.main_file = std::move(choice);
    std::vector<const languages::Language*> languages;
    for (const std::string& name : allowed) {
        languages.push_back(languages::find_language(name));
    }
    return languages::detect(submission, languages);
}

std::string main_among(const Strings& paths) {
    Files files;
    for (const std::string& path : paths) {
        files.push_back({path, greeter});
    }
    return detected(files).sources.main_file;
}

}  // namespace

TEST_CASE("Languages are found by their usual spellings", "[language]") {
    CHECK(languages::find_language("C++")->name() == "cpp");
    CHECK(languages::find_language("c#")->name() == "csharp");
    CHECK(languages::find_language("Python3")->name() == "python");
    CHECK(languages::find_language("cobol") == nullptr);
}

TEST_CASE("The latest version is the main file, not an old one or a copy", "[language]") {
    CHECK(main_among({"game - Copy.py", "game.py"}) == "game.py");
    CHECK(main_among({"game.py", "game v10.py", "game v2.py"}) == "game v10.py");
    CHECK(main_among({"game (1).py", "game.py"}) == "game (1).py");
    CHECK(main_among({"game2.py", "game_FINAL.py"}) == "game_FINAL.py");
    CHECK(main_among({"old/main.py", "play.py"}) == "play.py");
    CHECK(main_among({"another.py", "main.py"}) == "main.py");
    CHECK(main_among({"venv/lib/main.py", "x/play.py"}) == "x/play.py");
}

TEST_CASE("A file that another imports is not the main file, unless that is a test", "[language]") {
    const auto found = detected({{"main.py", greeter}, {"start.py", "import main\nprint(1)\n"}});
    CHECK(found.sources.main_file == "start.py");
    CHECK(found.other_main_files.empty());
    CHECK(detected({{"sums.py", "def add(a, b):\n    return a + b\n"},
                    {"test_sums.py", "from sums import add\nprint(add(1, 2))\n"}})
              .sources.main_file == "sums.py");
}

TEST_CASE("A doubt about the main file is noted, and the teacher can settle it", "[language]") {
    const Files files{
        {"a.c", c_main}, {"lib.c", "// int main() {\nint one;\n"}, {"main.c", c_main}};
    const auto guessed = detected(files);
    CHECK(guessed.sources.main_file == "main.c");
    CHECK(guessed.other_main_files == Strings{"a.c"});
    CHECK(guessed.notes.size() == 1);
    CHECK(detected(files, {}, "a.c").sources.main_file == "a.c");
}

TEST_CASE("Code with no proper extension is found, with a note", "[language]") {
    const auto [name, content, read_as] = GENERATE(table<std::string, std::string, std::string>({
        {"answer.txt", greeter, "answer.py"},
        {"answer.py.txt", "x = 1\n", "answer.py"},
        {"answer", c_main, "answer.c"},
        {"a.TXT", "#include <iostream>\nint main() {}\n", "a.cpp"},
        {"a.txt", "class A { public static void main(String[] a) {} }\n", "a.java"},
        {"a.txt", "using System;\nclass A { static void Main() {} }\n", "a.cs"},
    }));
    const auto found = detected({{name, content}, {"words.txt", "one\ntwo\n"}});
    CHECK(found.sources.main_file == read_as);
    CHECK(found.sources.files == Files{{read_as, content}, {"words.txt", "one\ntwo\n"}});
    REQUIRE(found.notes.size() == 1);
    CHECK_THAT(found.notes[0], Has(name));
}

TEST_CASE("Sources are preferred to executables", "[language]") {
    CHECK(detected({{"a.out", elf}, {"z.c", c_main}}).sources.files == Files{{"z.c", c_main}});
    CHECK(detected({{"a.out", elf}}).language->name() == "executable");
    CHECK(detected({{"run", "#!/usr/bin/env python3\n" + greeter}}).language->name() == "python");
}

TEST_CASE("Only blank files or a forbidden language cost the marks", "[language]") {
    const File rust{"main.rs", "fn main() {}\n"};
    CHECK(detected({{"a.py", " \n"}}).outcome == Outcome::empty);
    CHECK(detected({rust}, {"python"}).outcome == Outcome::wrong_language);
    CHECK(detected({{"a.txt", "(defun f (x) x)\n"}}, {"python"}).outcome ==
          Outcome::wrong_language);
    CHECK_THAT(detected({{"a.c", c_main}}, {"python", "java"}).message,
               Has("written in C, but") && Has("Python or Java"));
    CHECK(detected({{"a.c", c_main}, {"b.txt", greeter}}, {"python"}).sources.main_file == "b.py");

    CHECK(detected({rust}).outcome == Outcome::unreadable);
    const File unreadable = GENERATE(
        File{"a.png", picture}, File{"a.py", picture}, File{"a.exe", "MZ\0\0"s}, File{"a.out", elf},
        File{"a.py", "{\\rtf1 print('hi')}"}, File{"a.ipynb", "{\"cells\": []}"},
        File{"a.txt", "I could not finish this one.\nAll I had was this line here:\nprint(1)\n"});
    INFO(unreadable.path);
    CHECK(detected({{"blank.py", ""}, unreadable}, {"python"}).outcome == Outcome::unreadable);
}

}  // namespace grader::test
