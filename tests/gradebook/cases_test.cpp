#include "grader/gradebook/formats.hpp"
#include "tests/gradebook/platform_class.hpp"

namespace grader::test {

TEST_CASE_METHOD(PlatformClass, "Each awkward download gives its gradebook the right marks",
                 "[gradebook]") {
    const auto [name, heading, marks] = GENERATE(table<std::string, std::string, std::string>({
        {"moodle-group-punctuation", "Grade", "3|3|0|0|2"},
        {"moodle-turkish", "Not", "3|2"},
        {"moodle-german-blind", "Bewertung", "3|2|"},
        {"canvas-quiz", "Lab 3 (7731)", "3|2||"},
        {"brightspace-number-in-name", "Lab 3 Points Grade <Numeric MaxPoints:3>", "3|2"},
        {"brightspace-two-uploads", "Lab 3 Points Grade <Numeric MaxPoints:3>", "3|2"},
        {"classroom-points-row", "Lab 3", "3|2"},
    }));
    CAPTURE(name);
    use_case(name);
    CHECK_THAT(mark(), !Has("Not in") && !Has("by group") && !Has("could not be read"));
    CHECK(exported(heading) == marks);
}

TEST_CASE_METHOD(PlatformClass, "A worksheet's names and times are read in any language",
                 "[gradebook]") {
    SECTION("Turkish") {
        use_case("moodle-turkish");
        mark({"--deadline", "2026-10-12 08:00", "--late-penalty", "1/day"});
        CHECK(totals() == "Ira Quill=3 Odo Brack=2");
        CHECK(exported("Not") == "2|1");
    }
    SECTION("German, under blind marking") {
        use_case("moodle-german-blind");
        mark(late_rule);
        CHECK(totals() == "Teilnehmerin 701=3 Teilnehmerin 702=2 703=");
        CHECK(exported("Bewertung") == "3|0|");
    }
}

TEST_CASE_METHOD(PlatformClass, "A worksheet's extension and changed due date are honoured",
                 "[gradebook]") {
    use_case("moodle-extension");
    mark(late_rule);
    CHECK(exported("Grade") == "3|3|3");
    // A newer worksheet, alone, in which the student with no extension has handed in again.
    write("gradebook.csv", replace_all(read("gradebook.csv"), "Monday, 12 October 2026, 9:00 AM",
                                       "Friday, 16 October 2026, 9:00 AM"));
    REQUIRE(grader({"mark", source_path("fixtures/platforms/rubric.yaml"), "gradebook.csv", "-o",
                    "out"})
                .status == 0);
    CHECK(exported("Grade") == "3|3|0");
}

TEST_CASE_METHOD(PlatformClass, "Feedback files keep a name in any script", "[gradebook]") {
    const std::string long_name = join(Strings(60, "ก"), "");
    write("download.zip", zip_of({{"Иван Петров_7_assignsubmission_file/a.py", adds},
                                  {"x" + long_name + "_8_assignsubmission_file/a.py", adds}}));
    mark();
    const store::Record record(path("out"));
    write("all.zip", gradebook::feedback_zip(record));
    REQUIRE(grader({"export", "out", "-o", "back.zip"}).status == 0);
    run_python(*this,
               "import zipfile\nfor name in 'all', 'back':\n"
               "    zipfile.ZipFile(name + '.zip').extractall(name)");
    CHECK(fs::exists(path("all/Иван Петров (7).html")));
    CHECK(fs::exists(path("all/x" + join(Strings(49, "ก"), "") + " (8).html")));
    CHECK(fs::exists(path("back/Иван Петров_7_assignsubmission_file_/feedback.html")));
}

TEST_CASE_METHOD(PlatformClass, "Classroom's row of points is no student", "[gradebook]") {
    use_case("classroom-points-row");
    mark();
    CHECK(totals() == "Ira Quill=3 Odo Brack=2");
}

TEST_CASE_METHOD(PlatformClass, "Text from Moodle's plain editor is not cut at <", "[gradebook]") {
    use_case("moodle-plain-text");
    mark();
    CHECK(totals() == "Ira Quill=3 Odo Brack=3 Una Fenn=3");
}

TEST_CASE_METHOD(PlatformClass, "Two Gradescope students with one id stay two", "[gradebook]") {
    use_case("gradescope-shared-sid");
    mark();
    CHECK(totals() == "Ira Quill=3 Odo Brack=0");
}

TEST_CASE_METHOD(PlatformClass, "Work that Gradescope calls on time has no penalty",
                 "[gradebook]") {
    use_case("gradescope-time-zone");
    mark(late_rule);
    CHECK(exported("Total Score") == "3");
}

TEST_CASE_METHOD(PlatformClass, "A group's feedback reaches its members, whatever its name holds",
                 "[gradebook]") {
    use_case("moodle-group-punctuation");
    mark();
    CHECK_THAT(grader({"export", "out", "-o", "back.zip"}).out, !Has("do not upload"));
    Strings folders;
    for (const intake::Entry& entry : intake::read_class({path("back.zip")}).entries) {
        folders.push_back(entry.person.id + " " + entry.person.name);
    }
    CHECK(folders ==
          Strings{"11 Ira amp; Odo", "12 Ira amp; Odo", "13 UnaWim", "14 UnaWim", "15 Owls"});
}

TEST_CASE_METHOD(PlatformClass, "Only the worksheet turns off the warning about groups' numbers",
                 "[gradebook]") {
    use_case("moodle-group-other-roster");
    // The students' own numbers meet the groups' by chance.
    write("gradebook.csv", replace_all(replace_all(read("gradebook.csv"), "Quill,", "Quill,12"),
                                       "Brack,", "Brack,13"));
    mark();
    CHECK_THAT(grader({"export", "out", "-o", "back.zip"}).out, Has("do not upload"));
    CHECK_THAT(fill().err, Has("no row matches"));
}

TEST_CASE_METHOD(PlatformClass, "A Moodle scale takes the bands' names, and never numbers",
                 "[gradebook]") {
    use_case("moodle-scale");
    mark();
    const Finished refused = fill();
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("Fail, Pass, Merit") && Has("--bands"));
    mark({"--bands", "A=3,B=0"});
    CHECK_THAT(fill().err, Has("the band \"A\""));
    CHECK_FALSE(fs::exists(path("filled.csv")));
    mark({"--bands", "merit=3,Pass=2,Fail=0"});
    CHECK(exported("Grade") == "Merit|Pass");
}

TEST_CASE_METHOD(PlatformClass, "Canvas's groups are named as such, or given to every member",
                 "[gradebook]") {
    use_case("canvas-groups");
    const auto [first, second] = GENERATE(
        table<std::string, std::string>({{"Owls", "Wrens"}, {"1", "2"}, {"Group_1", "Group_2"}}));
    if (first != "Owls") {
        write("download.zip", zip_of({{lower(first) + "_4101_99001_main.py", adds},
                                      {lower(second) + "_LATE_4103_99002_main.py", half_right}}));
    }
    CHECK_THAT(mark(), Has("by group"));
    CHECK_THAT(fill().out, Has("by group"));
    CHECK(exported("Lab 3 (7731)") == "3||2|");
    write("gradebook.csv", "Student,ID,Group,Lab 3 (7731)\n\"Quill, Ira\",4101," + first +
                               ",\n\"Brack, Odo\",4102," + first + ",\n\"Fenn, Una\",4103," +
                               second + ",\n\"Tolley, Wim\",4104," + second + ",\n");
    CHECK(exported("Lab 3 (7731)") == "3|3|2|2");
    CHECK_THAT(fill().out, !Has("by group"));
}

TEST_CASE_METHOD(PlatformClass, "Canvas's anonymous ids are said not to be in the gradebook",
                 "[gradebook]") {
    use_case("canvas-anonymous");
    CHECK_THAT(mark(), Has("anonymous") && !Has("another class"));
    const Finished refused = fill();
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("anonymous ids are not in the gradebook"));
}

TEST_CASE_METHOD(PlatformClass, "An extensions file with two dates uses the later", "[gradebook]") {
    write("download.zip", zip_of({{"s1.py", adds}, {"s2.py", adds}}));
    write("gradebook.csv", "ID,Handed in,Mark\ns1,2026-10-15 09:00,\ns2,2026-10-15 09:00,\n");
    for (const char* rows :
         {"id,Deadline,Extended to\ns1,2026-10-12,2026-10-16\ns2,2026-10-14,\n",
          "id,New date,Due\ns1,2026-10-16,2026-10-12\ns2,2026-10-14,2026-10-12\n",
          "id,Deadline,Days\ns1,2026-10-12,4\ns2,2026-10-12,2\n",
          "id,Until,Requested\ns1,2026-10-16,\ns2,2026-10-14,2026-10-20\n"}) {
        CAPTURE(rows);
        write("extensions.csv", rows);
        Strings flags = late_rule;
        flags.insert(flags.end(), {"--extensions", "extensions.csv"});
        mark(flags);
        CHECK(exported("Mark") == "3|2");
    }
}

}  // namespace grader::test
