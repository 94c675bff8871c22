#include "grader/report/data/results.hpp"

#include "tests/store/sample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

TEST_CASE("a student's own JSON holds nothing of a hidden criterion", "[results]") {
    const std::string json = report::student_json(ten_mark_scheme(), mixed_result("s1"));
    CHECK_THAT(json, Has(R"("status":"marked","total":4,"pending":1)"));
    CHECK_THAT(json, Has(R"("verdict":"lost","earned":0,"max":5,"message":"Not so.")"));
    CHECK_THAT(json, !Has("Secret"));
}

TEST_CASE("names and comments stay text in marks.csv", "[results]") {
    const Workspace space;
    store::Record record(space.path(), ten_mark_scheme());
    store::MarkedWork work = mixed_work("-1");
    work.entry.result.name = "=cmd(\"x\"), é";
    record.save({work, {{.result = {.id = "s2", .status = Status::missing}}}});
    record.set_comment("-1", " @home\nline two");
    CHECK(report::marks_csv(record) ==
          "\xEF\xBB\xBFid,name,status,total,pending,max,late_penalty,final,band,handed_in,flags,"
          "comment,section a,first,second,section b,third\n"
          "'-1,\"'=cmd(\"\"x\"\"), é\",marked,4,1,10,0,4,,,,\"' @home\nline two\",4,4,0,0,review\n"
          "s2,s2,missing,,0,10,0,,,,,,,,,,\n");
}

TEST_CASE("only the pages of students who changed are drawn again", "[results]") {
    const Workspace space;
    store::Record record(space.path(), ten_mark_scheme());
    record.save({mixed_work("s1"), mixed_work("s2"), mixed_work("s3")});
    report::redraw(record);
    space.write("feedback/s2.html", "untouched");
    space.write("feedback/mine.html", "the teacher's");
    space.write(".grader-1.part", "half a file");
    fs::remove(space.path("feedback/s3.html"));

    record.decide({{"s1", "second", 2, "Nearly there"}});
    report::redraw(record);
    CHECK_THAT(space.read("feedback/s1.html"), Has("Nearly there"));
    CHECK(space.read("feedback/s2.html") == "untouched");
    CHECK(space.read("feedback/mine.html") == "the teacher's");
    CHECK(fs::exists(space.path("feedback/s3.html")));
    CHECK_FALSE(fs::exists(space.path(".grader-1.part")));
}

}  // namespace grader::test
