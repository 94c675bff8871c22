#include <fmt/format.h>

#include <random>

#include "grader/base/encoding.hpp"
#include "grader/gradebook/gradebook.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using Students = std::vector<store::StudentSummary>;

store::StudentSummary with_mark(const std::string& id, const std::string& name, double mark) {
    return {.id = id,
            .name = name,
            .shown_id = id,
            .shown_name = name,
            .max = 3,
            .total = mark,
            .final_mark = mark};
}

const Students two_students{with_mark("7", "Zoë Sample", 2.5), with_mark("8", "Bo Ray", 0)};

std::string filled(const std::string& book, const gradebook::Options& options = {},
                   const Students& students = two_students) {
    return gradebook::fill({"book.csv", book}, students, options).bytes;
}

/// Braces surround what export should add.
void check_fills(const std::string& marked_up, const gradebook::Options& options = {},
                 const Students& students = two_students) {
    std::string before;
    std::string after;
    for (const std::string& piece : split(marked_up, '{')) {
        before += piece.substr(piece.find('}') + 1);
        after += replace_all(piece, "}", "");
    }
    CHECK(filled(before, options, students) == after);
}

}  // namespace

TEST_CASE("However a gradebook was saved, only its marks change", "[gradebook]") {
    std::mt19937 random(11);
    const auto pick = [&](const Strings& choices) { return choices[random() % choices.size()]; };
    for (int trial = 0; trial < 150; ++trial) {
        const std::string separator = pick({",", ";", "\t"});
        const std::string encoding = pick({"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"});
        const std::string line_end = pick({"\n", "\r\n", "\r"});
        const std::string quote = pick({"", "\""});
        std::string text = encoding == "CP1252" ? "" : pick({"", "\uFEFF"});
        text += pick({"", "Lab 3, term 1\n", "Class list||\n\n", "sep=|\n"});
        text += pick(
            {"Name|Mark|Notes\n", "NAME | Mark | Notes\n", "\"Student name\"|\"mark\"|Notes\n"});
        text += pick({"Zoë Sample", "\"SAMPLE, Zoe\"", " Zoë  Sample "}) +
                "|'{0}'|\"a, \"\"b\"\";\nc\"\n";
        text += pick({"", "\n", "||\n"}) + "Bo Ray|'{1}'|=1+1" + pick({"", "\n", "\n\n||\n"});
        text =
            replace_all(replace_all(replace_all(text, "|", separator), "'", quote), "\n", line_end);
        const auto saved = [&](const std::string& first, const std::string& second) {
            return convert_encoding(fmt::format(fmt::runtime(text), first, second), "UTF-8",
                                    encoding);
        };
        INFO(encoding << "\n" << text);
        CHECK(filled(saved("", "")) == saved(separator == ";" ? "2,5" : "2.5", "0"));
    }
}

TEST_CASE("Marks follow the gradebook's decimals, and short rows are lengthened", "[gradebook]") {
    check_fills("ID,Old,Mark\n7,\"1,5\",{\"2,5\"}\n8{,,0}\n");
    check_fills("ID;Old;Mark\n7;1.5;{2.5}\n008;;{0}");
}

TEST_CASE("The column is the named one, else the only one", "[gradebook]") {
    const std::string canvas =
        "Student,ID,Lab 1 (11),Lab 2 (12),Final Score\nPoints Possible,,5,10,(read only)\n";
    CHECK_THROWS_WITH(filled(canvas + "Bo Ray,8,,,\n"), Has("\"Lab 1 (11)\" and \"Lab 2 (12)\""));
    check_fills(canvas + "Zoë Sample,7,4,{2.5},\n", {"lab 2"});
    check_fills(canvas + "Zoë Sample,7,{2.5},,\n", {"Lab 1 (11)"});
    for (const char* name : {"Lab 9", "ID", "Final Score"}) {
        CHECK_THROWS_WITH(filled(canvas + "Bo Ray,8,,,\n", {name}),
                          Has("book.csv:1:1: there is no grade column called"));
    }
    check_fills("First name,Last name,Assignment: Lab (Real),Course total (Real)\nBo,Ray,{0},-\n");
    check_fills("Name,Year,Lab 3,Comments\nBo Ray,9,{0},\n");
    CHECK_THROWS_WITH(filled("Name,Age\nBo Ray,14\n"), Has("no grade column"));
    CHECK_THROWS_WITH(filled("Name,HW1,HW2\nBo Ray,4,\n"), Has("several columns"));
    CHECK_THROWS_WITH(filled("Colour,Mark\nred,\n"), Has("no column says who"));
    CHECK_THROWS_WITH(filled("Name,Mark\nNo One,\n"), Has("no row matches"));
}

TEST_CASE("Marks are scaled to each platform's maximum when asked", "[gradebook]") {
    const gradebook::Options scale{.scale = true};
    check_fills("Identifier,Grade,Maximum Grade\nParticipant 7,{83.33},100.00\n", scale);
    check_fills("Student;ID;Lab (1)\n  Points Possible;;6,00\nZoë Sample;7;{5}\n", scale);
    check_fills("Username,Quiz 3/4 [Total Pts: 12 Score] |99\n7,{10}\n", scale);
    check_fills("Username,Lab Points Grade <Numeric MaxPoints:30>\n#7,{25}\n", scale);
    check_fills("Grade,Maximum Grade,Identifier\n{0},,Participant 8\n{5},6,Participant 7\n", scale);
    check_fills("Lab (1),ID,Student\n6,,Points Possible\n{5},7,Zoë Sample\n", scale);
    check_fills("ID,Mark /60\n7,{50}\n", scale);
    check_fills("ID,Mark\n7,{7.5}\n", {.maximum = 9});
    CHECK_THROWS_WITH(filled("ID,Mark\n7,\n", scale), Has("no maximum"));
    CHECK_THAT(gradebook::fill({"b", "ID,Mark /60\n7,\n"}, two_students).warnings.at(0).text,
               Has("out of 60"));
}

TEST_CASE("A gradebook's doubts are known before it is filled in", "[gradebook]") {
    using enum intake::Warning::Kind;
    const auto doubts = [](const std::string& column, const std::string& maximum,
                           const std::string& cell, const gradebook::Options& options) {
        std::vector<intake::Warning::Kind> kinds;
        const File book{"b.csv", fmt::format("Student,ID,{}\nPoints Possible,,{}\nBo Ray,8,{}\n",
                                             column, maximum, cell)};
        for (const intake::Warning& doubt : gradebook::doubts(book, two_students, options)) {
            CHECK_THAT(doubt.text, !Has("--"));
            kinds.push_back(doubt.kind);
        }
        return kinds;
    };
    const Strings titles{"Add two numbers", "9B lab3"};
    CHECK(doubts("Lab 3 (1)", "3", "0.00", {.titles = titles}).empty());
    CHECK(doubts("Lab 2 (1)", "100", "B", {.titles = titles}) ==
          std::vector{other_maximum, other_assignment, holds_marks});
    CHECK(doubts("Lab 2 (1)", "100", "-", {.column = "Lab 2", .scale = true, .titles = titles})
              .empty());
}

TEST_CASE("Moodle's worksheet is known in another language", "[gradebook]") {
    check_fills(
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in7,Zoë Sample,Zur Bewertung abgegeben,{\"83,33\"},\"100,00\",Ja,-,-\n",
        {.scale = true});
}

TEST_CASE("A Moodle group's mark goes to its members, not to the participant with its number",
          "[gradebook]") {
    check_fills(
        "Identifier,Full name,Group,Grade\nParticipant 7,Ann Lee,Blue,\nParticipant 8,Bo "
        "Ray,Red,{2}\n"
        "Participant 9,Cy Day,Red,{2}\n",
        {}, {with_mark("7", "Red", 2)});
}

TEST_CASE("Groups whose names differ only in punctuation are kept apart", "[gradebook]") {
    check_fills(
        "Identifier,Full name,Group,Grade\nParticipant 7,Ann Lee,C++,{2}\n"
        "Participant 8,Bo Ray,C#,\nParticipant 9,Cy Day,C,\n"
        "Participant 5,Di Fox,A*,\nParticipant 6,Ed Roe,A?,\n",
        {}, {with_mark("1", "C++", 2), with_mark("5", "A", 1)});
}

TEST_CASE("Pending, failed, missing and excused students are left and listed", "[gradebook]") {
    Students students{with_mark("1", "A", 1), with_mark("2", "B", 0), with_mark("3", "C", 0),
                      with_mark("4", "D", 3), with_mark("5", "E", 3), with_mark("6", "F", 3)};
    students[0].pending = 2;
    students[1].status = Status::error;
    students[1].error = "no compiler";
    students[2].status = Status::missing;
    const gradebook::Filled result =
        gradebook::fill({"b", "ID,Mark\n1,\n2,1\n3,\n4,EX\n5,1\n9,\n"}, students);
    CHECK(result.bytes == "ID,Mark\n1,\n2,1\n3,\n4,EX\n5,3\n9,\n");
    const Strings reasons{"2 marks still pending",
                          "no compiler; the cell still holds \"1\"",
                          "missing",
                          "excused",
                          "not in the gradebook",
                          "no work was marked"};
    REQUIRE(result.left_out.size() == reasons.size());
    for (std::size_t at = 0; at < reasons.size(); ++at) {
        CHECK_THAT(result.left_out[at].reason, Has(reasons[at]));
    }
    CHECK_THAT(result.warnings.at(0).text, Has("replaces 1 different mark"));
}

TEST_CASE("A mark never goes to a namesake, or to a chance match of numbers", "[gradebook]") {
    const Students twins{with_mark("1", "Alex Twin", 3), with_mark("2", "Alex Twin", 2),
                         with_mark("3", "Bo Ray", 1)};
    check_fills("Name,Mark\nAlex Twin,\nAlex Twin,\nBo Ray,{1}\n", {}, twins);
    check_fills("Name,Mark\nAlex Twin,\nBo Ray,{1}\n", {}, twins);
    check_fills("ID,Name,Mark\n1,Alex Twin,{3}\n9,Alex Twin,\n3,Bo Ray,{1}\n", {}, twins);
    check_fills("OrgDefinedId,Name,Mark\n8,Zoë Sample,{2.5}\n7,Bo Ray,{0}\n");
    check_fills("ID,Name,Mark\n1,Alex Twin,{3}\n2,Alex Twin,{2}\n3,Бо Рэй,{1}\n", {}, twins);
    check_fills("ID,Name,Mark\n7,Ira Quill,\nb8,Bo Ray,{0}\n");
    check_fills("Name,Mark\nAnn van Dyk,{1}\n", {}, {with_mark("4", "vandykann", 1)});
    check_fills("Email,Mark\nbray@example.org,{1}\n", {}, {with_mark("bray", "bray", 1)});
}

}  // namespace grader::test
