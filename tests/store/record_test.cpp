#include <future>

#include "grader/base/error.hpp"
#include "grader/store/database.hpp"
#include "tests/store/sample.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

struct TwoStudents {
    TwoStudents() { record.save({mixed_work("s1"), mixed_work("s2")}); }

    Workspace space;
    store::Record record{space.path("out"), ten_mark_scheme()};
};

}  // namespace

TEST_CASE_METHOD(TwoStudents, "the record gives back all that it was given", "[store]") {
    store::MarkedWork work = mixed_work("o'brien\"; DROP TABLE students;--");
    work.files = {{"empty", ""}, {"picture.png", std::string("\x89\0\xff", 3)}};
    work.entry.handed_in = 0;
    work.entry.said_late = true;
    work.entry.other_ids = {"42"};
    work.entry.asked_main = "empty";
    work.entry.intake_notes = {"Unpacked."};
    work.entry.result.notes = {"", "Déjà vu"};
    work.entry.result.criteria[1] = {
        "second",
        Verdict::partial,
        0.25,
        {"No.", {{false, "? "}, {true, ""}}, "5", "6", SourceLine{"a.py", 3, "x"}, "Traceback"},
        "first",
        "basis"};
    record.save({work});
    const store::Record again(space.path("out"));
    CHECK(again.entry(work.entry.result.id) == work.entry);
    CHECK(again.files(work.entry.result.id) == work.files);
    CHECK(again.scheme().sections.at(1).criteria.at(0).hidden);
}

TEST_CASE_METHOD(TwoStudents, "decisions are undone a batch at a time, and kept", "[store]") {
    record.decide({{"s1", "second", 2.5, "Half."}});
    record.decide({{"s1", "second", 5}, {"s2", "third", 0}});
    CHECK(record.student("s1").total == 9);
    CHECK(record.student("s2").pending == 0);

    CHECK(record.undo().size() == 2);
    CHECK(record.student("s1").marks.at(1).verdict == Verdict::partial);
    CHECK(record.student("s2").pending == 1);
    CHECK(record.undo().at(0).note == "Half.");
    CHECK(record.undo().empty());
    CHECK(record.student("s1").total == 4);
    CHECK(record.history().size() == 3);
    CHECK(record.history("s2").at(0).undone);
}

TEST_CASE_METHOD(TwoStudents, "one bad ruling keeps a whole batch out", "[store]") {
    const auto bad = GENERATE(store::Ruling{"s2", "second", 6}, store::Ruling{"s2", "second", -1},
                              store::Ruling{"s2", "fourth", 1}, store::Ruling{"s3", "second", 1});
    CHECK_THROWS_AS(record.decide({{"s1", "second", 5}, bad}), InputError);
    CHECK(record.history().empty());
}

TEST_CASE_METHOD(TwoStudents, "what a teacher did outlasts a new hand-in", "[store]") {
    record.decide({{"s1", "second", 5}});
    record.set_comment("s1", "Good work.");
    record.choose_main_file("s1", "main.py");
    CHECK_THROWS_WITH(record.choose_main_file("s1", "other.py"), Has("main.py"));
    CHECK_FALSE(record.student("s1").stale);

    record.save({mixed_work("s1", "print()\n")});
    const auto student = record.student("s1");
    CHECK(student.total == 9);
    CHECK(student.stale);
    CHECK(student.comment == "Good work.");
    CHECK(student.chosen_main_file == "main.py");

    record.decide({{"s1", "second", 5}});
    CHECK_FALSE(record.student("s1").stale);
}

TEST_CASE_METHOD(TwoStudents, "a decision keeps its meaning when its criterion changes",
                 "[store]") {
    const auto [marks, verdict, earned] = GENERATE(table<double, Verdict, double>(
        {{5, Verdict::earned, 8}, {0, Verdict::lost, 0}, {4, Verdict::review, 0}}));
    record.decide({{"s1", "second", marks, "Why."}});
    Scheme scheme = ten_mark_scheme();
    scheme.version = "v2";
    scheme.sections[0].criteria[1] = {"renamed", "Second", 8};
    record.set_scheme(scheme, "");
    const store::CriterionView now = record.student("s1").sections.at(0).criteria.at(1);
    CHECK(now.verdict == verdict);
    CHECK(now.earned == earned);
    CHECK((now.decision ? now.decision : now.returned).value_or(store::Decision{}).note == "Why.");
    CHECK(record.student("s1").outdated);

    record.set_scheme(ten_mark_scheme(), "");
    CHECK(record.student("s1").total == 4 + marks);
}

TEST_CASE_METHOD(TwoStudents, "a decision outlasts its criterion", "[store]") {
    record.decide({{"s1", "second", 5}});
    Scheme scheme = ten_mark_scheme();
    scheme.version = "v2";
    scheme.sections[0].criteria.pop_back();
    record.set_scheme(scheme, "");
    CHECK(record.student("s1").total == 4);
    CHECK(record.student("s1").lapsed_decisions.at(0).descent.title == "Second");
}

TEST_CASE_METHOD(TwoStudents, "comments from two tabs are both kept", "[store]") {
    record.set_comment("s1", "Good.", "");
    record.set_comment("s1", "Good. Tidy too.", "Good.");
    CHECK(record.set_comment("s1", "Good. Mind the loop.", "Good.") ==
          "Good. Tidy too.\n\nMind the loop.");
    CHECK(record.set_comment("s1", "", "Good.") == "Good. Tidy too.\n\nMind the loop.");
    CHECK(record.set_comment("s1", "", record.student("s1").comment).empty());

    record.set_line_comment("s1", "main.py", 1, "One.", "");
    CHECK(record.set_line_comment("s1", "main.py", 1, "Two.", "") == "One.\n\nTwo.");
}

TEST_CASE_METHOD(TwoStudents, "a comment on a line follows its code", "[store]") {
    record.set_line_comment("s1", "main.py", 1, "Why pass?");
    CHECK_THROWS_WITH(record.set_line_comment("s1", "main.py", 2, "?"), Has("no line 2"));
    record.save({mixed_work("s1", "if x:\n    pass\n")});
    CHECK(record.student("s1").line_comments.at(0).line == 2);

    record.correct({store::Correction::Kind::give, "s1", "s2"});
    CHECK(record.student("s1").line_comments.empty());
    CHECK(record.student("s2").line_comments.at(0).text == "Why pass?");
    record.take_back();

    record.save({mixed_work("s1", "x = 1\n")});
    CHECK(record.student("s1").line_comments.at(0).line == 0);
    record.set_line_comment("s1", "main.py", 0, "", "Why pass?");
    CHECK(record.student("s1").line_comments.empty());
}

TEST_CASE_METHOD(TwoStudents, "the bank offers the most used comment first", "[store]") {
    record.bank_comment("Name it well.");
    record.bank_comment("Use a loop.", "second");
    record.bank_comment(" Use a loop. ", "second");
    REQUIRE(record.comment_bank().size() == 2);
    CHECK(record.comment_bank()[0].text == "Use a loop.");
    CHECK(record.comment_bank()[0].criterion == "second");
    record.unbank_comment("Use a loop.");
    CHECK(record.comment_bank().at(0).text == "Name it well.");
}

TEST_CASE_METHOD(TwoStudents, "anonymous marking hides classmates and earlier classes", "[store]") {
    store::MarkedWork friendly = mixed_work("s3", "# with Quillon, from Yarrow's answer\n");
    store::MarkedWork other = mixed_work("s4");
    other.entry.result.name = "Quillon Ash";
    record.save({friendly, other});
    record.set_rules({.anonymous = true});
    const std::string revision = record.student("s3").revision;
    record.hide_names({"Bo Yarrow"});
    CHECK(record.shown_files("s3").at(0).content == "# with Anonymous, from Anonymous's answer\n");
    CHECK(record.student("s3").revision != revision);
}

TEST_CASE_METHOD(TwoStudents, "two open records decide at once and lose nothing", "[store]") {
    const auto decide_often = [&](const std::string& id) {
        store::Record own(space.path("out"));
        for (int count = 0; count < 20; ++count) {
            own.decide({{id, "second", 5}});
        }
    };
    auto other = std::async(std::launch::async, decide_often, "s1");
    decide_often("s2");
    other.get();
    CHECK(record.history().size() == 40);
}

TEST_CASE_METHOD(TwoStudents, "absorbing joins decisions once, and keeps hand-ins", "[store]") {
    store::Record other(space.path("other"), ten_mark_scheme());
    other.save({{{.result = {.id = "s1", .status = Status::missing}}}, mixed_work("s3")});
    other.decide({{"s3", "third", 1}});
    other.set_comment("s3", "Well done.");
    record.absorb(other);
    record.undo();
    record.absorb(other);
    CHECK(record.student("s1").total == 4);
    CHECK(record.student("s3").comment == "Well done.");
    CHECK(record.entry("s3") == other.entry("s3"));
    CHECK(record.files("s3") == other.files("s3"));
    REQUIRE(record.history().size() == 1);
    CHECK(record.history()[0].undone);
}

TEST_CASE_METHOD(TwoStudents, "anonymous marking disguises work, and keeps it whole", "[store]") {
    store::MarkedWork work = mixed_work("u1234567");
    work.entry.result.name = "Zoë Ash";
    work.entry.result.main_file = "ZOË/ZoeAsh.py";
    work.entry.result.notes = {"Left out ashnotes.docx as clutter."};
    work.files = {{"ZOË/ZoeAsh.py", "# zoë ash, U1234567\nflash = 1\n"}, {"main.py", ""}};
    record.save({work});
    record.set_rules({.anonymous = true});
    CHECK(record.shown_files("u1234567") ==
          Files{{"anon1/anon2.py", "# Anonymous, Anonymous\nflash = 1\n"}, {"main.py", ""}});
    CHECK(record.student("u1234567").main_file == "anon1/anon2.py");
    CHECK(record.student("u1234567").notes == Strings{"Left out … as clutter."});
    CHECK(record.files("u1234567") == work.files);
    record.choose_main_file("u1234567", "anon1/anon2.py");
    CHECK(record.chosen_main_file("u1234567") == "ZOË/ZoeAsh.py");
}

TEST_CASE_METHOD(TwoStudents, "a view follows the rules, whoever changes them", "[store]") {
    CHECK(record.student("s1").shown_id == "s1");
    store::Record(space.path("out")).set_rules({.anonymous = true});
    CHECK(record.student("s1").shown_id != "s1");
    CHECK_THROWS_AS(record.together([&] {
        record.set_rules({});
        CHECK(record.student("s1").shown_id == "s1");
        record.set_comment("nobody", "This fails, and takes the rules back with it.");
    }),
                    InputError);
    CHECK(record.student("s1").shown_id != "s1");
}

TEST_CASE_METHOD(TwoStudents, "a file that is no record of this format is refused", "[store]") {
    store::Database(space.path("out/marks.db"), false).run("PRAGMA user_version = 99");
    CHECK_THROWS_WITH(store::Record(space.path("out")), Has("newer grader"));

    const std::string text(200, 'x');
    space.write("text/marks.db", text);
    CHECK_THROWS_WITH(store::Record(space.path("text"), ten_mark_scheme()), Has("damaged"));
    CHECK(space.read("text/marks.db") == text);

    store::Database(space.write("foreign/marks.db", ""), false).run("CREATE TABLE mine (x)");
    CHECK_THROWS_WITH(store::Record(space.path("foreign"), ten_mark_scheme()), Has("not a record"));
    CHECK_THROWS_WITH(store::Record(space.path("nowhere")), Has("not a results folder"));
}

}  // namespace grader::test
