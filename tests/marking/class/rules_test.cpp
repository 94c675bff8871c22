#include "grader/base/encoding.hpp"
#include "tests/marking/class/classroom.hpp"

namespace grader::test {
namespace {

struct LateClassroom : Classroom {
    LateClassroom() {
        write("times.csv", "id,handed in\ns1,2030-03-03 09:00\ns2,2030-03-01 16:00\n");
        mark({"--deadline", "2030-03-01 16:00", "--late-penalty", "0.5/day", "--times", "times.csv",
              "--bands", "A=80%,B=0"});
    }
};

}  // namespace

TEST_CASE_METHOD(LateClassroom, "class rules are remembered, and leave the total", "[class]") {
    fs::remove(path("times.csv"));
    write("class/s3.py", doubles);
    CHECK_THAT(mark(), Has("Late (1): s1") && Has("give --times (1): s3"));
    CHECK(each("total") == "s1=3 s2=2 s3=3");
    CHECK(each("final") == "s1=2 s2=2 s3=3");
    CHECK(each("band") == "s1=B s2=B s3=A");
    CHECK_THAT(mark({"--late-penalty", "none"}),
               Has("s1: 2 (3 earned, 1 off for lateness) → 3, as the late penalty changed"));
}

TEST_CASE_METHOD(LateClassroom, "extensions are read as people save them", "[class]") {
    for (const std::string& file : {
             std::string("id,deadline\ns1,2030-03-02 16:00\n"),
             std::string("s1,1 day\n"),
             std::string("Student,Hours\nS1,24\ns2,\n"),
             std::string("\xEF\xBB\xBF"
                         "Extensions\r\n\r\nName;Days;Why\r\ns1;1,5;ill\r\n;;\r\n"),
             convert_encoding("id\textension\r\ns1\t+24h\r\n", "UTF-8", "UTF-16"),
         }) {
        write("extensions.csv", file);
        mark({"--extensions", "extensions.csv"});
        CHECK(each("final") == "s1=2.5 s2=2");
    }
    write("extensions.csv", "id,deadline\ns2,1 day\ns1,03/04/2030\n");
    const Finished run = try_marking({"--extensions", "extensions.csv"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("extensions.csv:3:1: cannot read `03/04/2030`"));
    CHECK(each("final") == "s1=2.5 s2=2");
}

TEST_CASE_METHOD(LateClassroom, "an extension waits for a student who is yet to come", "[class]") {
    write("extensions.csv", "id,extension\nS3,1 week\n");
    CHECK_THAT(mark({"--extensions", "extensions.csv"}), Has("no one student is called `S3`"));
    write("class/s3.py", doubles);
    write("times.csv", "s3,2030-03-05 10:00\n");
    mark({"--times", "times.csv"});
    CHECK(each("late") == "s1=false s2=false s3=false");
}

TEST_CASE_METHOD(Classroom, "a roster adds who is missing, and takes no one's work", "[class]") {
    write("roster.csv", "id,name\ns1,Ann Ash\ns2,Bo Birch\ns3,Cy Cedar\ns4,Di Damson\n");
    CHECK_THAT(mark({"--roster", "roster.csv"}),
               Has("Nothing handed in (2): Cy Cedar and Di Damson"));
    CHECK(each("total") == "s1=3 s2=2 s3=null s4=null");

    fs::remove(path("roster.csv"));
    write("late/main - Cy Cedar.py", doubles);
    CHECK_THAT(mark({}, "late"), Has("Marked 1 student;") && Has("Cy Cedar: missing → 3"));
    CHECK(each("total") == "s1=3 s2=2 s3=3 s4=null");

    mark({"--roster", "none"});
    CHECK(each("name") == "s1=Ann Ash s2=Bo Birch s3=Cy Cedar");
    CHECK_FALSE(fs::exists(path("out/feedback/s4.html")));
}

TEST_CASE_METHOD(Classroom, "a late roster does not list a marked student twice", "[class]") {
    write("early/Ann Ash.py", doubles);
    mark({}, "early");
    write("roster.csv", "id,name\n1001,Ann Ash\ns1,Bo Birch\ns2,Cy Cedar\n");
    mark({"--roster", "roster.csv"});
    CHECK(each("total") == "Ann Ash=3 s1=3 s2=2");
}

TEST_CASE_METHOD(Classroom, "anonymous marking shows no name until it is lifted", "[class]") {
    write("named/quillon.py",
          "# By Yarrow, Quillon\n# Quillon again\nn = int(input())\nprint(n + 2 // (n < 5))\n");
    write("roster.csv", "id,name\nquillon,Quillon Yarrow\n");
    mark({"--roster", "roster.csv"}, "named");
    CHECK_THAT(lower(mark({"--anonymous"}, "named")), !Has("quillon"));
    const std::string alias = results()["students"][0]["id"];
    CHECK_THAT(grader({"decide", "out", alias, "five", "1"}).out, Has(alias + ": 2 → 3"));
    for (const auto& file : fs::recursive_directory_iterator(path("out"))) {
        if (file.is_regular_file() && file.path().filename() != "marks.db") {
            INFO(file.path());
            const std::string text = lower(file.path().string() + read_file(file.path()));
            CHECK_FALSE(contains(text, "quillon"));
            CHECK_FALSE(contains(text, "yarrow"));
        }
    }
    CHECK(grader({"mark", "rubric.yaml", "-o", "out", "--named"}).status == 0);
    CHECK(each("name") == "quillon=Quillon Yarrow");
    CHECK(each("total") == "quillon=3");
}

}  // namespace grader::test
