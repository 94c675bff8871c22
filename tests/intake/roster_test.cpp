#include "grader/intake/table.hpp"
#include "tests/intake/helpers.hpp"

namespace grader::test {

TEST_CASE("A roster adds those who handed in nothing, and names the rest", "[intake]") {
    const intake::Class found = class_of({{"s1.py", "1"}, {"S2.py", "1"}, {"guest.py", "1"}},
                                         "ID,Name\ns1,Ann Lee\ns2,Bo Ray\ns3,Cy Day\ns3,Cy Day\n");
    REQUIRE(ids_in(found) == Strings{"S2", "guest", "s1", "s3"});
    CHECK(found.entries[0].person.name == "Bo Ray");
    CHECK(found.entries[3].missing);
    CHECK(found.entries[3].load().name == "Cy Day");
    CHECK(found.entries[3].load().files.empty());
    CHECK_THAT(join(intake::sentences(found.warnings), "\n"), Has("Not in roster.csv: guest"));
}

TEST_CASE("A bare list of names is a roster", "[intake]") {
    CHECK(ids_in(class_of({{"lee_ann.py", "1"}}, "Bo Ray\nAnn Lee\n")) ==
          Strings{"Bo Ray", "lee_ann"});
    CHECK_THROWS_WITH(intake::parse_roster("Colour,Size\nred,3\n", "r.csv"),
                      Has("r.csv:1:1: no column says"));
    CHECK_THROWS_WITH(intake::parse_roster("Name\n", "r.csv"), Has("no students"));
}

TEST_CASE("Files are given to the student whose name they hold", "[intake]") {
    const intake::Class found = class_of({{"main - Ann Lee.py", "1"},
                                          {"helper - Ann Lee.py", "2"},
                                          {"Ann Lee Park - lab.py", "3"},
                                          {"Ann Lee and Bo Ray.py", "4"}},
                                         "ID,Name\n1,Ann Lee\n2,Ann Lee Park\n3,Bo Ray\n");
    REQUIRE(ids_in(found) == Strings{"1", "2", "3", "Ann Lee and Bo Ray"});
    CHECK(paths_in(found.entries[0].load()) == Strings{"helper.py", "main.py"});
    CHECK(paths_in(found.entries[1].load()) == Strings{"lab.py"});
}

TEST_CASE("A namesake who handed in nothing is told apart by id", "[intake]") {
    const intake::Class found =
        class_of({{"Alex Twin_1_assignsubmission_file/a.py", "1"}},
                 "Identifier,Full name\nParticipant 2,Alex Twin\nParticipant 1,Alex Twin\n");
    REQUIRE(ids_in(found) == Strings{"1", "2"});
    CHECK_FALSE(found.entries[0].missing);
    CHECK(found.entries[1].missing);
}

TEST_CASE("Hand-in times are read as each platform writes them", "[intake]") {
    const std::string text = GENERATE(
        "2026-10-13 21:04", "2026-10-13T21:04:00", "2026-10-13-21-04-00", "Oct 13, 2026 904 PM",
        "13 October, 2026 9:04 PM", "Tuesday, 13 October 2026, 9:04 PM",
        "Tuesday, October 13, 2026, 9:04\u202FPM", "Dienstag, 13. Oktober 2026, 21:04",
        "mardi 13 octobre 2026, 21:04", "martes, 13 de octubre de 2026, 21:04",
        "Salı, 13 Ekim 2026, 9:04 ÖS", "вторник, 13 октября 2026, 21:04",
        "2026年 10月 13日(火曜日) 21:04", "2026년 10월 13일 화요일 오후 9:04",
        "2026. október 13., kedd, 21:04", "úterý, 13. října 2026, 21.04",
        "الثلاثاء، ١٣ أكتوبر ٢٠٢٦، ٩:٠٤ م", "dimarts, 13 d’octubre 2026, 9:04 p. m.",
        "terça-feira, 13 out. 2026, 21:04", "Tue 13th Oct 2026 at 9:04pm", "13-Oct-2026 21:04",
        "13.10.2026 21:04:00.5", "13/10/2026 21:04", "10/13/2026 9:04 pm");
    CAPTURE(text);
    CHECK(intake::format_moment(intake::parse_moment(text).value_or(intake::Moment{})) ==
          "2026-10-13 21:04:00");
}

TEST_CASE("Times that are ambiguous or impossible are not guessed", "[intake]") {
    using intake::parse_moment;
    for (const char* text :
         {"05/03/2026 10:00", "2026-02-30", "2026-03-05 24:30", "2026-03-05 13:00 PM", "-",
          "2026-03-05 9", "2026-03-05 noon", "13 Oct 26", "13 listopada 2026"}) {
        CHECK_FALSE(parse_moment(text));
    }
    CHECK(parse_moment("Oct 12, 2026 1215 AM") == parse_moment("2026-10-12 00:15"));
    CHECK(parse_moment("Oct 12, 2026 104 PM") == parse_moment("2026-10-12 13:04"));
    CHECK(parse_moment("3 Sept 2026") == parse_moment("2026-09-03"));
    CHECK(parse_moment("piątek, 13 listopada 2026") == parse_moment("2026-11-13"));
    CHECK(parse_moment("05.03.2026") == parse_moment("2026-03-05 23:59:59"));
    CHECK(parse_moment("2026-03-05T10:00:00-07:00") == parse_moment("2026-03-05 17:00:00.5 Z"));
    CHECK_THAT(
        intake::parse_roster("Name,Submitted\nAnn,05/03/2026\n", "r.csv").warnings.at(0).sentence(),
        Has("\"05/03/2026\" on line 2"));
}

TEST_CASE("One plain date settles a column's order of day and month", "[intake]") {
    const std::string rows =
        GENERATE("Ann,05/03/2026\nBo,25/03/2026\n", "Ann,3/5/2026\nBo,3/25/2026\n");
    CHECK(intake::parse_roster("Name,Submitted\n" + rows, "r.csv").people.at(0).handed_in ==
          intake::parse_moment("2026-03-05"));
}

TEST_CASE("A rule or a row of averages is no student, and 7.0 is 7", "[intake]") {
    CHECK(intake::parse_roster("ID,Name\n---,---\n7.0,Ann Lee\nAverage,\n", "r.csv").people ==
          std::vector<intake::Person>{{"7", "Ann Lee"}});
}

TEST_CASE("A table that cannot be read gives the line and the cause", "[intake]") {
    using intake::parse_table;
    CHECK_THROWS_WITH(parse_table("Name,Mark\r\nAnn,1\r\n\"Bo,2\r\nCy,3\r\n", "t.csv"),
                      Has("t.csv:3:1: a quotation mark"));
    CHECK_THROWS_WITH(parse_table("\n,,\n", "t.csv"), Has("empty"));
    CHECK_THROWS_WITH(parse_table(zip_of({{"xl/workbook.xml", ""}}), "t.xlsx"),
                      Has("save the sheet as CSV"));
    CHECK_THROWS_WITH(parse_table(join(Strings(100'002, "a"), "\n"), "t.csv"),
                      Has("over the limit"));
}

}  // namespace grader::test
