#include <fmt/core.h>
#include <xlsxwriter.h>

#include "grader/authoring/scheme/mark_scheme.hpp"
#include "grader/base/encoding.hpp"
#include "grader/base/error.hpp"
#include "grader/intake/files/zip.hpp"
#include "tests/authoring/authors.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

using authoring::read_mark_scheme;

/// "section: id title=marks, ...; section: ..."
std::string lines_in(const File& document) {
    Strings sections;
    for (const auto& section : read_mark_scheme(document).sections) {
        Strings lines;
        for (const auto& line : section.lines) {
            lines.push_back(
                fmt::format("{} {}={}", line.id, line.title, format_number(line.marks)));
        }
        sections.push_back(section.id + ": " + join(lines, ", "));
    }
    return join(sections, "; ");
}

std::string marks_in(const std::string& text) {
    Strings sections;
    for (const auto& section : read_mark_scheme({"scheme.md", text}).sections) {
        Strings marks;
        for (const auto& line : section.lines) {
            marks.push_back(format_number(line.marks));
        }
        sections.push_back(join(marks, " "));
    }
    return join(sections, " | ");
}

std::string zip_of_one(const std::string& path, const std::string& content) {
    return intake::zip_of({{path, content}});
}

File word_file(const std::string& body) {
    return {"scheme.docx", zip_of_one("word/document.xml", R"(<w:document xmlns:w="w"><w:body>)" +
                                                               body + "</w:body></w:document>")};
}

std::string word_paragraph(const std::string& text, const std::string& settings = "") {
    return "<w:p><w:pPr>" + settings + "</w:pPr><w:r><w:t>" + text + "</w:t></w:r></w:p>";
}

const std::vector<Strings> area_rows{{"Section", "Ref", "Criterion", "Marks"},
                                     {"input", "I1", "Asks for the width", "1"},
                                     {"", "I2", "Refuses a negative width", "2.5"},
                                     {"sums", "S1", "Shows the total", "3"},
                                     {"Total", "", "", "6.5"}};

/// The table, with these before and after each row and each cell.
std::string area_table(const std::string& row_start, const std::string& between,
                       const std::string& row_end) {
    std::string text;
    for (const Strings& row : area_rows) {
        text += row_start + join(row, between) + row_end;
    }
    return text;
}

File area_workbook() {
    const Workspace workspace;
    lxw_workbook* book = workbook_new(workspace.path("a.xlsx").c_str());
    lxw_worksheet* sheet = workbook_add_worksheet(book, nullptr);
    for (std::size_t row = 0; row < area_rows.size(); ++row) {
        for (std::size_t column = 0; column < area_rows[row].size(); ++column) {
            const std::string& cell = area_rows[row][column];
            if (const auto number = parse_number(cell)) {
                worksheet_write_number(sheet, row, column, *number, nullptr);
            } else {
                worksheet_write_string(sheet, row, column, cell.c_str(), nullptr);
            }
        }
    }
    workbook_close(book);
    return {"a.xlsx", workspace.read("a.xlsx")};
}

constexpr const char* area_sheet = R"(Areas

Part 1: Asking

• Ask for the width.
• Ask for the height.

2 marks

Part 2: The answer (3 marks)

Work out the area, and show it.

Example run:

Width? 3
Height? 4
The area is 12

Total: 5 marks
)";

constexpr const char* area_solution =
    "width = int(input('Width? '))\nheight = int(input('Height? '))\n"
    "print('The area is', width * height)\n";

}  // namespace

TEST_CASE("A table is the same scheme in every format", "[scheme]") {
    const std::string csv = area_table("", ",", "\r\n");
    const std::string html =
        "<table>" + area_table("<tr><td>", "</td><td>", "</td></tr>") + "</table>";
    const std::string cell = "</w:t></w:r></w:p></w:tc>";
    const std::string next = "<w:tc><w:p><w:r><w:t>";
    const File document = GENERATE_COPY(
        File{"a.md", area_table("| ", " | ", " |\n")}, File{"a.csv", csv}, File{"pasted", csv},
        File{"a.csv", convert_encoding("\uFEFF" + area_table("", ";", "\n"), "UTF-8", "UTF-16LE")},
        File{"pasted", area_table("", "\t", "\n")}, File{"a.html", html}, File{"a.md", html},
        word_file("<w:tbl>" + area_table("<w:tr>" + next, cell + next, cell + "</w:tr>") +
                  "</w:tbl>"),
        File{"a.ods", zip_of_one("content.xml", "<d><table>" +
                                                    area_table("<table-row><table-cell><p>",
                                                               "</p></table-cell><table-cell><p>",
                                                               "</p></table-cell></table-row>") +
                                                    "</table></d>")},
        area_workbook());
    INFO(document.path << "\n" << document.content.substr(0, 60));
    CHECK(lines_in(document) ==
          "input: I1 Asks for the width=1, I2 Refuses a negative width=2.5; "
          "sums: S1 Shows the total=3");
    CHECK(read_mark_scheme(document).notes.empty());
}

TEST_CASE("The bundled schemes give the marks of their rubrics", "[scheme]") {
    const auto marks = [](const std::string& id) {
        return marks_in(read_file(source_path("rubrics/" + id + "/scheme.md")));
    };
    CHECK(marks("fox-chicken-grain") ==
          "1 1 1 | 1 1 1 1 | 1 1 1 1 | 1 1 1 1 1 | 1 1 | 1 1 1 1 1 | 1 1");
    CHECK(marks("monsters-munchkins") == "1 2 2 | 2 2 2 2 1 1 | 1 1 | 2 2 3 1");
    CHECK(marks("farmer-prolog") == "1 1 2 2 4 2 2 3 1 1 1 | 1 1 2 2 4 2 2 3 1 1 1");
}

TEST_CASE("A worksheet's marks are shared out only as it says", "[scheme]") {
    const auto [text, marks] = GENERATE(table<std::string, std::string>({
        {"Loops\n\n• Define it.\n  • Test it.\n• Call it.\n\n3 marks\n\nThen do this:\n\n• a b\n• "
         "c d\n\n2 marks\n",
         "1 1 1 | 1 1"},
        {"Step 1 (3 marks)\nDo it.\nStep 2 (4 marks)\nDo more.\n\nHand in one file. 7 marks.\n",
         "3 | 4"},
        {"1. Read it. (3 marks)\n2. Sort it. (4 marks)\n\nIt ends so.\n\n7 marks\n", "3 4"},
        {"One\n\n- a\n- b\n\n2 marks\n\nTwo\n\n- a\n- b\n\n2 marks\n\nThree\n\nDo it.\n\n4 marks\n",
         "1 1 | 1 1 | 4"},
        {"Asking [5 marks]\nAsk.\nAward [2 marks]\nGive these:\n0 to 2 points: no prize\n",
         "5 | 2"},
        {"Criteria\tRatings\tPts\nReadme\n5 pts\nFull\n0 pts\nNone\n/ 5 pts\nTests\n9 pts\nFull\n/ "
         "9 pts\n",
         "5 9"},
        {"## Reading (2 marks)\nRead.\n## Adding up points (6 marks)\nAdd.\n", "2 | 6"},
        {"Details:\n  Start (2.0/2.5)\n    Slow.\n  Style (1.0/1.0)\n", "2.5 | 1"},
        {"## Loops (6 marks)\n- one thing\n- another\n", "6"},
        {"## Loops (2 marks each)\n- one thing\n- another\n", "2 2"},
        {"1. Read a word.\n[2 marks]\n2. Reverse it.\n[3 marks]\n", "2 3"},
        {"1. Read a word. [2]\n2. Reverse it. [3]\n", "2 3"},
        {"## Marking\n**Code**\n- [ ] It runs - 2\n- [ ] It is tidy - 1\n**Tests**\n- 5% - Some "
         "exist\n",
         "2 1 | 5"},
        {"Prices\n- Adult: 9\n- Child - 5\n\nTask 1 (4 marks)\n\nGroups get 10% off.\n", "4"},
        {"# Rubric\n+ Style (2 points)\n  + Poor (0 points): no\n  + Good (2 points): yes\n"
         "+ Design\n  + Excellent (8-10 points)\n  + Fair (0-7 points)\n",
         "2 10"},
        {"1. Builds\t\t____/ 10\n\tBoth build = 10\n\tOne builds = 5\n2. Runs\t____/ "
         "5\nTotal\t____/15\n",
         "10 5"},
        {"# Rubric\n| | Good (3) | Poor (1) |\n|-|-|-|\n| Layout | neat | messy |\n| Names | clear "
         "| vague |\n",
         "3 3"},
        {"# Lab\n## A (3 points)\n| Test | Points |\n|--|--|\n| one | 1 |\n| two | 2 |\n"
         "## B (4 points)\n- three (4 pts)\n## Summary\n| Part | Points |\n|--|--|\n"
         "| Part A | 3 |\n| Part B | 4 |\n| Total | 7 |\n",
         "1 2 | 4"},
    }));
    INFO(text);
    CHECK(marks_in(text) == marks);
}

TEST_CASE("Word's headings and lists are read as such", "[scheme]") {
    const std::string listed = R"(<w:numPr><w:ilvl w:val="0"/></w:numPr>)";
    CHECK(lines_in(word_file(word_paragraph("Asking", R"(<w:pStyle w:val="Heading1"/>)") +
                             word_paragraph("Ask &amp; wait", listed) +
                             word_paragraph("Greet", listed) + word_paragraph("2 marks"))) ==
          "asking: asking-1 Ask & wait=1, asking-2 Greet=1");
}

TEST_CASE("What is left out of a scheme, or does not add up, is noted", "[scheme]") {
    const auto scheme = read_mark_scheme(
        {"a.md",
         "- Runs (4 marks)\n- Bonus: colours (2 marks)\n- Late (-1 mark)\n\nTotal: 5 marks\n"});
    CHECK(scheme.total() == 4);
    REQUIRE(scheme.notes.size() == 3);
    CHECK(contains(scheme.notes[0], "Bonus: colours"));
    CHECK(contains(scheme.notes[2], "a total of 5, but the lines that were found add up to 4"));
}

TEST_CASE("A document that is no scheme is refused with the cure", "[scheme]") {
    const Workspace workspace;
    const auto [content, cure] = GENERATE(table<std::string, std::string>(
        {{"", "no marks were found"},
         {"| Ticket | Price |\n|--|--|\n| Adult | 9 |\n", "no marks were found"},
         {"%PDF-1.7", "copy its text"},
         {"PK\3\4broken", "save it as .docx"},
         {std::string("\xD0\xCF\x11\xE0\0\0\0\1\2\3\0\0\0", 13), "save it as .docx"}}));
    workspace.write("scheme.txt", content);
    const Finished made = workspace.grader({"new", "r", "--from-scheme", "scheme.txt"});
    CHECK(made.status == 2);
    CHECK(made.err.starts_with("scheme.txt: "));
    CHECK(contains(made.err, cure));
    CHECK(!fs::exists(workspace.path("r")));
}

TEST_CASE("A class can be marked by hand from a worksheet alone", "[scheme]") {
    const Workspace workspace;
    workspace.write("sheet.txt", area_sheet);
    workspace.write("class/same.py", area_solution);
    workspace.write("class/wrong.py", replace_all(area_solution, "*", "+"));
    CHECK(contains(output_of(workspace.grader({"new", "r", "--from-scheme", "sheet.txt"})),
                   "Read 5 marks, on 3 lines in 2 sections."));
    const auto marks = mark_folder(workspace, "r", "class");
    CHECK(marks.at("same").missed == "asking-1? asking-2? answer-1?");
    CHECK(marks.at("wrong").missed == "asking-1? asking-2? answer-1? example-1");
}

TEST_CASE("A scheme combines with a solution, or with cases", "[scheme]") {
    const Workspace workspace;
    workspace.write("sheet.txt",
                    std::string(area_sheet) + "\nExample 2\n\nWidth? 1\nNo such run\n");
    workspace.write("area.py", area_solution);
    CHECK(contains(output_of(workspace.grader(
                       {"new", "r", "--from-scheme", "sheet.txt", "--from-solution", "area.py"})),
                   "The solution does not follow examples/example-2.txt"));
    CHECK(contains(workspace.read("r/rubric.yaml"),
                   "transcripts: [{file: examples/example-1.txt}]\n"));
    CHECK(contains(output_of(workspace.grader({"verify", "r"})),
                   "Even the reference has 3 of 5 marks left for review"));

    workspace.write("cases/asking-1.in", "3\n4\n");
    workspace.write("cases/asking-1.out", "12\n");
    output_of(
        workspace.grader({"new", "c", "--from-scheme", "sheet.txt", "--from-cases", "cases"}));
    CHECK(contains(workspace.read("c/rubric.yaml"), "total: 5 "));
    CHECK(contains(workspace.read("c/rubric.yaml"), "- id: asking-1-check\n"));
}

TEST_CASE("One line that starts with a percentage does not give a table its marks", "[scheme]") {
    CHECK(marks_in("| id | earned when |\n|---|---|\n| days | Asks for the days |\n"
                   "| units | Shows the units |\n| tax | 5% is added to the bill |\n"
                   "| pay | Shows the bill |\n") == "1 1 1 1");
}

}  // namespace grader::test
