#include <atomic>

#include "grader/marking/class/class_run.hpp"
#include "grader/store/backups.hpp"
#include "tests/marking/class/classroom.hpp"

namespace grader::test {
namespace {

struct MoodleClassroom : Classroom {
    MoodleClassroom() {
        write("moodle/Ann Ash_51_assignsubmission_file/a.py", doubles);
        write("moodle/Bo Birch_52_assignsubmission_file/b.py", squares);
    }

    void write_worksheet(const std::string& file, const std::string& bo_handed_in) const {
        write(file,
              "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,"
              "Last modified (submission),Last modified (grade)\n"
              "Participant 51,Ann Ash,Submitted,,3.00,Yes,\"Friday, 1 March 2030, 9:00 AM\",-\n"
              "Participant 52,Bo Birch,Submitted,,3.00,Yes,\"" +
                  bo_handed_in + ", 9:00 AM\",-\n");
    }
};

}  // namespace

TEST_CASE_METHOD(MoodleClassroom, "penalties follow the newer worksheet's times", "[class]") {
    CHECK_THAT(mark({"--deadline", "2030-03-01 16:00", "--late-penalty", "0.5/day"}, "moodle"),
               Has("the hand-in time is unknown"));
    CHECK_THAT(grader({"export", "out", "-o", "marks.xlsx"}).out, Has("time is unknown"));
    write_worksheet("first.csv", "Saturday, 2 March 2030");
    CHECK_THAT(mark({}, "first.csv"), !Has("time is unknown"));
    CHECK(each("final") == "51=3 52=1.5");

    write("again/Bo Birch_52_assignsubmission_file/b.py", doubles);
    CHECK_THAT(mark({}, "again"), Has("its hand-in time is the old one"));
    write_worksheet("second.csv", "Monday, 4 March 2030");
    const Finished run = grader({"mark", "rubric.yaml", "-o", "out", "--roster", "second.csv"});
    CHECK_THAT(run.out, Has("as the late penalty changed") && !Has("the old one"));
    CHECK(each("final") == "51=3 52=1.5");
    CHECK(each("late_penalty") == "51=0 52=1.5");
}

TEST_CASE_METHOD(MoodleClassroom, "a late class list with other ids lists nobody twice",
                 "[class]") {
    mark({}, "moodle");
    write("roster.csv", "id,name\n1001,Ann Ash\n1002,Bo Birch\n1003,Cy Cedar\n");
    grader({"mark", "rubric.yaml", "-o", "out", "--roster", "roster.csv"});
    CHECK(each("total") == "1003=null 51=3 52=2");
    write("late/Cy Cedar_53_assignsubmission_file/c.py", doubles);
    mark({}, "late");
    CHECK(each("total") == "51=3 52=2 53=3");
}

TEST_CASE_METHOD(MoodleClassroom, "a file sent by hand outlasts the old download", "[class]") {
    mark({}, "moodle");
    mark({}, write("Bo Birch.py", doubles));
    mark({}, "moodle");
    CHECK(each("total") == "51=3 52=3");
}

TEST_CASE_METHOD(Classroom, "a lone file that is not on the class list is no student", "[class]") {
    write("roster.csv", "id\ns1\ns2\ns3\n");
    mark({"--roster", "roster.csv"});
    CHECK_THAT(mark({}, write("doubler.py", doubles)), Has("whose it is (1): doubler"));
    CHECK(each("total") == "s1=3 s2=2 s3=null");
}

TEST_CASE_METHOD(Classroom, "an earlier class's names are hidden in this one's work", "[class]") {
    write("class/s2.py", "# thanks quillon\n" + std::string(squares));
    mark({"--anonymous", "--earlier", write("2029.csv", "name\nQuillon Yarrow\n")});
    CHECK_THAT(store::Record(path("out")).shown_files("s2").at(0).content, Has("thanks Anonymous"));
}

TEST_CASE_METHOD(Classroom, "a stopped run is unfinished until its students are marked",
                 "[class]") {
    write("roster.csv", "id\ns1\ns2\ns3\n");
    const std::atomic<bool> stop = true;
    marking::mark_class(
        marking::Marker(path("rubric.yaml")),
        {.paths = {path("class")}, .folder = path("out"), .rules = {.roster = path("roster.csv")}},
        {}, &stop);
    write("late/s3.py", doubles);
    CHECK_THAT(mark({}, "late"), Has("unfinished; run `grader mark` with the download again (2)"));
    CHECK(each("status") == "s3=marked");
    CHECK_THAT(grader({"export", "out", "-o", "marks.xlsx"}).out, Has("unfinished"));
    CHECK_THAT(mark(), !Has("unfinished"));
    CHECK(each("total") == "s1=3 s2=2 s3=3");
}

TEST_CASE_METHOD(Classroom, "statistics leave out pending marks, and warnings are kept",
                 "[class]") {
    write("class/s3.png", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16));
    write("roster.csv", "id\ns1\ns2\n");
    CHECK_THAT(mark({"--roster", "roster.csv"}),
               Has("mean 2.5, median 2.5, lowest 2, highest 3, without 1 student with marks"));
    const auto warnings = store::Record(path("out")).warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].kind == intake::Warning::Kind::not_listed);
    CHECK(warnings[0].about == Strings{"s3"});
}

TEST_CASE_METHOD(Classroom, "a decision on another main file is flagged, or returned", "[class]") {
    write("class/s3/main.py", squares);
    write("class/s3/second try.py", "print(0)\n");
    mark();
    grader({"decide", "out", "s3", "two", "2"});
    grader({"decide", "out", "s3", "five", "0.5", "--note", "Close"});
    CHECK_THAT(mark({"--main", "s3=second try.py"}),
               Has("back in review") && Has("Decided on code that has since changed"));
    const nlohmann::json criteria = results()["students"][2]["sections"][0]["criteria"];
    CHECK(criteria[0]["earned"] == 2);
    CHECK(criteria[0]["decision"]["stale"] == true);
    CHECK(criteria[1]["verdict"] == "review");
    CHECK(criteria[1]["returned_decision"]["note"] == "Close");
}

TEST_CASE_METHOD(Classroom, "a class can change to a rubric of another id", "[class]") {
    mark();
    grader({"decide", "out", "s2", "five", "1"});
    write("rubric.yaml", replace_all(std::string(rubric), "id: double", "id: twice"));
    mark({"--replace-rubric"});
    CHECK(results()["rubric"]["id"] == "twice");
    CHECK(each("total") == "s1=3 s2=3");
}

TEST_CASE_METHOD(Classroom, "a lost record stops the marking, and its backup is offered",
                 "[class]") {
    mark();
    for (const char* marks : {"0", "1", "0", "1", "0.5"}) {
        grader({"decide", "out", "s2", "five", marks});
    }
    CHECK(store::backups_of(path("out")).size() <= 4);
    const std::string before = read("out/results.json");
    for (const std::string damage : {"missing", "", "no database, and longer than its header"}) {
        INFO(damage);
        write("out/marks.db", damage);
        if (damage == "missing") {
            fs::remove(path("out/marks.db"));
        }
        const Finished refused = try_marking();
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, Has("`grader restore"));
        CHECK(read("out/results.json") == before);
        CHECK(grader({"restore", "out"}).status == 0);
        CHECK(store::Record(path("out")).student("s2").total == 2.5);
    }
    CHECK(grader({"restore", "out", "../out"}).status == 2);

    fs::remove_all(path("out/backups"));
    fs::remove(path("out/marks.db"));
    CHECK_THAT(try_marking().err, Has("there is no backup"));
}

}  // namespace grader::test
