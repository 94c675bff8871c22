#include "grader/store/database.hpp"
#include "grader/store/record.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

struct FormatOneRecord : Workspace {
    FormatOneRecord() { write("out/marks.db", read_file(fixture + "/marks.db")); }

    std::string fixture = source_path("fixtures/records/format-1");
};

}  // namespace

TEST_CASE_METHOD(FormatOneRecord, "a record of format 1 opens, with all that it held", "[store]") {
    const store::Record record(path("out"));
    CHECK(record.scheme().id == "double");
    CHECK(record.roster().value_or(File{}).path == "roster.csv");

    const store::StudentView late = record.student("s1");
    CHECK(late.name == "Student One");
    CHECK(late.total == 3);
    CHECK(late.late_by == 17 * 3600);  // After a day's extension.
    CHECK(late.final_mark == 2.7);
    CHECK(late.band == "A");
    CHECK(record.files("s1") == Files{{"s1.py", "print(int(input()) * 2)\n"}});

    const store::StudentView decided = record.student("s2");
    const store::CriterionView& five = decided.sections.at(0).criteria.at(1);
    CHECK(decided.total == 2.5);
    CHECK(five.stale);
    CHECK(five.automatic_verdict == Verdict::lost);
    CHECK_THAT(five.evidence.seen, Has("25"));
    CHECK(five.decision.value_or(store::Decision{}).note == "Squared, not doubled.");
    CHECK(record.history("s1").at(0).undone);

    CHECK(record.student("s3").status == Status::missing);
}

TEST_CASE_METHOD(FormatOneRecord, "the older format is kept beside the newer", "[store]") {
    store::Record(path("out")).decide({{"s2", "five", 1}});
    store::Database kept(path("out/backups/format-1/marks.db"), false);
    CHECK(kept.column("PRAGMA user_version") == Strings{"1"});
    CHECK(kept.column("SELECT count(*) FROM decisions") == Strings{"2"});
    CHECK_THAT(grader({"history", "out"}).out, Has("Student Two: 2.5 → 3, as a teacher decided"));
}

TEST_CASE_METHOD(FormatOneRecord, "a record of format 1 opens on a read-only disk", "[store]") {
    const Finished run = this->run({"bwrap", "--dev-bind", "/", "/", "--ro-bind", path("out"),
                                    path("out"), program_path(), "student", "out", "list"});
    CHECK_THAT(run.out, Has("s2\tStudent Two\t2.5\n"));
}

TEST_CASE_METHOD(FormatOneRecord, "a record of format 1 can be merged", "[store]") {
    CHECK(grader({"merge", "out", "-o", "joined"}).status == 0);
    const store::Record joined(path("joined"));
    CHECK(joined.student("s1").final_mark == 2.7);
    CHECK(joined.student("s2").total == 2.5);
    CHECK(joined.history().size() == 2);
}

TEST_CASE_METHOD(Workspace, "a decision of format 1 is read by the rubric of its day", "[store]") {
    write("out/marks.db", read_file(source_path("fixtures/records/format-1-reweighted/marks.db")));
    const store::Record record(path("out"));
    CHECK(record.student("full").marks.at(1).earned == 5);
    CHECK(record.student("half").marks.at(1).verdict == Verdict::review);
    CHECK(record.student("after").marks.at(1).earned == 1);
}

TEST_CASE_METHOD(FormatOneRecord, "a record of format 1 can be marked again", "[store]") {
    const Finished run = grader({"mark", fixture, "-o", "out"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, !Has("moved"));
    CHECK_THAT(read("out/marks.csv"), Has("\ns2,Student Two,marked,2.5,0,3,0,2.5,B,"));
}

}  // namespace grader::test
