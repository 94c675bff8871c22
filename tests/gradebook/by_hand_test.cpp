#include "tests/marking/class/classroom.hpp"
#include "tests/store/sample.hpp"

namespace grader::test {

TEST_CASE_METHOD(Classroom, "a student who handed in nothing can be marked by hand",
                 "[gradebook]") {
    write("book.csv", "id,mark\ns1,\ns2,\nabsent,\n");
    const auto exported = [&] {
        REQUIRE(grader({"export", "out", "--gradebook", "book.csv", "-o", "filled.csv"}).status ==
                0);
        return read("filled.csv");
    };
    mark({"--roster", "book.csv"});
    CHECK(grader({"decide", "out", "absent", "two", "1.5"}).out ==
          "absent: missing → 1.5 (1 pending) out of 3\n");
    CHECK_THAT(exported(), Has("absent,\n"));
    CHECK(grader({"decide", "out", "absent", "five", "1"}).status == 0);
    CHECK_THAT(exported(), Has("absent,2.5\n"));

    write("others.csv", "id\ns1\ns2\n");
    for (const char* roster : {"book.csv", "others.csv"}) {
        mark({"--roster", roster});
        CHECK(each("total") == "absent=2.5 s1=3 s2=2");
    }
    grader({"decide", "out", "--undo"});
    grader({"decide", "out", "--undo"});
    CHECK(each("status") == "absent=missing s1=marked s2=marked");
    CHECK(each("total") == "absent=null s1=3 s2=2");
}

TEST_CASE_METHOD(Classroom, "every pending mark is given by one decision", "[gradebook]") {
    write("book.csv", "id\ns1\ns2\nabsent\n");
    mark({"--roster", "book.csv"});
    const Finished whole = grader({"decide", "out", "absent", "all", "3"});
    CHECK(whole.status == 2);
    CHECK_THAT(whole.err, Has("two (2) or five (1)") && Has("STUDENT --award-pending"));
    CHECK_THAT(grader({"decide", "out", "s2", "--award-pending"}).err, Has("no mark that waits"));
    CHECK(grader({"decide", "out", "absent", "two", "1", "--award-pending"}).status == 2);

    CHECK(grader({"decide", "out", "absent", "--award-pending"}).out ==
          "absent: missing → 3 out of 3\n");
    grader({"decide", "out", "--undo"});
    CHECK(each("total") == "absent=null s1=3 s2=2");
    grader({"decide", "out", "absent", "two", "0.5"});
    grader({"decide", "out", "absent", "--award-pending"});
    CHECK(each("total") == "absent=1.5 s1=3 s2=2");
}

TEST_CASE_METHOD(Classroom, "an error stands until every mark is given by hand", "[gradebook]") {
    store::Record(path("out"), ten_mark_scheme())
        .save({{{.result = {.id = "s1", .status = Status::error, .error = "No compiler."}}}});
    CHECK(grader({"decide", "out", "s1", "first", "4"}).out ==
          "s1: no mark until you decide second and third\n");
    CHECK(each("status") == "s1=error");
    CHECK(each("total") == "s1=null");
    grader({"decide", "out", "s1", "second", "3"});
    CHECK(grader({"decide", "out", "s1", "third", "0"}).out == "s1: error → 7 out of 10\n");

    write("book.csv", "id,mark\ns1,\n");
    grader({"export", "out", "--gradebook", "book.csv", "-o", "filled.csv"});
    CHECK(read("filled.csv") == "id,mark\ns1,7\n");
}

}  // namespace grader::test
