#include "grader/base/encoding.hpp"
#include "grader/intake/documents/documents.hpp"
#include "tests/intake/helpers.hpp"

namespace grader::test {

TEST_CASE("Source in any common encoding is the clean file", "[intake]") {
    const std::string clean = "# café\nprint('Zoë')\n";
    const std::string bytes = GENERATE_COPY(
        "\xEF\xBB\xBF" + clean, convert_encoding("\uFEFF" + clean, "UTF-8", "UTF-16LE"),
        convert_encoding(clean, "UTF-8", "UTF-16BE"), convert_encoding(clean, "UTF-8", "CP1252"),
        replace_all(clean, "\n", "\r"), replace_all(clean, "\n", "\r\n"));
    CHECK(answer_of({{"main.py", bytes}}).files == Files{{"main.py", clean}});
}

TEST_CASE("Executables, pictures and documents are kept byte for byte", "[intake]") {
    const Files files{{"essay.docx", zip_of({{"word/document.xml", "<w/>"}})},
                      {"program", read_file("/bin/true")},
                      {"scan.pdf", "%PDF-1.4\r\n%\xE2\xE3\r\n"}};
    CHECK(answer_of(files).files == files);
    CHECK(intake::read_answer("/bin/true").files == Files{{"true", files[1].content}});
    CHECK(paths_in(answer_of({{"bin/Debug/game.exe", "MZ"}})) == Strings{"bin/Debug/game.exe"});
}

TEST_CASE("A large virtual environment, of any name, does not hide the program", "[intake]") {
    const Workspace space;
    run_python(
        space,
        "import os, zipfile\nos.mkdir('ann')\n"
        "with zipfile.ZipFile('ann/work.zip', 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as z:\n"
        "    z.writestr('main.py', '1')\n"
        "    z.writestr('env3/pyvenv.cfg', '')\n"
        "    z.writestr('env3/Scripts/activate_this.py', '2')\n"
        "    z.writestr('env3/Lib/site-packages/big.dll', bytes(130 << 20))\n");
    CHECK(paths_in(intake::read_answer(space.path("ann"))) == Strings{"main.py"});
}

TEST_CASE("An IDE's clutter is left out, with a note", "[intake]") {
    const Submission answer = answer_of({{"Game/Program.cs", "class P {}"},
                                         {"Game/obj/Debug/AssemblyInfo.cs", "generated"},
                                         {"Game/bin/Debug/Game.dll", "MZ"},
                                         {".vs/Game/x.suo", "x"},
                                         {"._Program.cs", "x"},
                                         {"venv/lib/site-packages/pip/main.py", "x"},
                                         {"venv/mine.py", "print(1)"},
                                         {"src/obj/Thing.java", "package obj;"}});
    CHECK(paths_in(answer) == Strings{"Game/Program.cs", "src/obj/Thing.java", "venv/mine.py"});
    for (const char* path : {"Game/obj/Debug", "Game.dll", ".vs", "._Program.cs", "venv/lib"}) {
        CHECK_THAT(join(answer.notes, "\n"), Has(path));
    }
}

TEST_CASE("Archives inside archives are unpacked, down to the limit", "[intake]") {
    std::string nested = zip_of({{"main.py", "print(1)\n"}, {"__MACOSX/._main.py", "x"}});
    for (int depth = 1; depth < 4; ++depth) {
        nested = zip_of({{"inner.zip", nested}});
    }
    CHECK(answer_of({{"work.zip", nested}}).files == Files{{"main.py", "print(1)\n"}});
    const Submission deeper = answer_of({{"work.zip", zip_of({{"inner.zip", nested}})}});
    CHECK(paths_in(deeper) == Strings{"inner.zip"});
    CHECK_THAT(join(deeper.notes, "\n"), Has("limit of 4 archives"));
}

TEST_CASE("Two archives of one student are not mixed", "[intake]") {
    CHECK(paths_in(answer_of(
              {{"v1.zip", zip_of({{"main.py", "1"}})}, {"v2.zip", zip_of({{"main.py", "2"}})}})) ==
          Strings{"v1/main.py", "v2/main.py"});
}

TEST_CASE("Every path in a hand-in can be written under one folder", "[intake]") {
    const Submission answer =
        answer_of({{"work.zip", zip_of({{"../../up.py", "1"},
                                        {"/root.py", "2"},
                                        {"C:\\win\\a.py", "3"},
                                        {"copy 1", "4"},
                                        {"twice.py", "5"},
                                        {"twice.py", "6"},
                                        {"twice.py/below.py", "7"},
                                        {std::string(300, 'n') + ".py", "8"}})}});
    REQUIRE(answer.files.size() == 8);
    const Workspace space;
    for (const File& file : answer.files) {
        CHECK_FALSE((contains(file.path, "..") || file.path.starts_with('/')));
        space.write(file.path, file.content);
    }
    for (const File& file : answer.files) {
        CHECK(space.read(file.path) == file.content);
    }
}

TEST_CASE("A student's broken archive is kept, as something that is not text", "[intake]") {
    const std::string whole = zip_of({{"main.py", "print(1)\n"}});
    const std::string broken =
        GENERATE_COPY(whole.substr(0, 60), std::string(), std::string("Rar!\x1A\7"), zip_of({}));
    const intake::Class found = class_of({{"ann.zip", broken}, {"bo.zip", whole}});
    const Submission ann = found.entries.at(0).load();
    REQUIRE(paths_in(ann) == Strings{"ann.zip"});
    CHECK(detect_encoding(ann.files[0].content).empty());
    CHECK_THAT(join(ann.notes, "\n"), Has("ann.zip could not be unpacked"));
    CHECK(paths_in(found.entries.at(1).load()) == Strings{"main.py"});
}

TEST_CASE("A file over the limit is named, and the rest are read", "[intake]") {
    const Workspace space;
    space.write("answer/main.py", "print(1)\n");
    fs::resize_file(space.write("answer/film.mp4", ""), std::uintmax_t{65} << 20U);
    const Submission answer = intake::read_answer(space.path("answer"));
    CHECK(paths_in(answer) == Strings{"main.py"});
    CHECK_THAT(join(answer.notes, "\n"), Has("film.mp4 (it is over the limit of 64 MB"));
}

TEST_CASE("A notebook's code cells become a program", "[intake]") {
    const std::string notebook = R"json({"cells": [
        {"cell_type": "markdown", "source": "prose"},
        {"cell_type": "code", "source": ["!pip install x\n", "a = (7\n", "% 2)"]},
        {"cell_type": "code", "source": "print(a)"}]})json";
    CHECK(answer_of({{"lab.ipynb", notebook}}).files ==
          Files{{"lab.py", "# In[1]:\n# !pip install x\na = (7\n% 2)\n\n# In[2]:\nprint(a)\n"}});
    const Submission damaged = answer_of({{"lab.ipynb", notebook.substr(0, 50)}});
    CHECK(detect_encoding(damaged.files.at(0).content).empty());
    CHECK_THAT(join(damaged.notes, "\n"), Has("lab.ipynb"));
}

TEST_CASE("Pasted code keeps its lines, indentation and symbols", "[intake]") {
    const std::string html =
        GENERATE("<p>if a &lt; 1:</p>\n<p>&nbsp; &nbsp; print(&quot;é&quot;)</p>",
                 "<div>if a &#60; 1:<br>\n    <span>print</span>(\"&eacute;\")<br></div>",
                 "<pre><code>if a &lt; 1:\n    print(\"é\")</code></pre>",
                 "<p>if a &lt; 1:<br></p><p>    print(\"é\")</p><script>x</script>");
    CHECK(intake::text_of_html(html) == "if a < 1:\n    print(\"é\")\n");
}

}  // namespace grader::test
