#include "grader/marking/class/preview.hpp"
#include "tests/marking/class/classroom.hpp"

namespace grader::test {
namespace {

struct ListedClassroom : Classroom {
    ListedClassroom() {
        write("roster.csv", "id,name\ns1,Ann Ash\ns2,Bo Birch\ns3,Cy Cedar\n");
        mark({"--roster", "roster.csv"});
    }

    /// `grader student out ...` must succeed.
    std::string student(Strings words) const {
        words.insert(words.begin(), {"student", "out"});
        const Finished run = grader(words);
        INFO(run.err);
        REQUIRE(run.status == 0);
        return run.out;
    }
};

}  // namespace

TEST_CASE_METHOD(ListedClassroom, "a late file that names nobody waits for its owner", "[class]") {
    write("main.py", doubles);
    CHECK_THAT(mark({"--preview"}, "main.py"), Has("main.py → matches nobody"));
    CHECK_THAT(student({"list"}), !Has("main"));
    CHECK_THAT(mark({}, "main.py"), Has("matches no student is not marked"));
    CHECK(each("total") == "s1=3 s2=2 s3=null");

    CHECK_THAT(student({"give", "main.py", "Cy Cedar"}), Has("Cy Cedar: missing → 3"));
    CHECK_THAT(mark({}, "main.py"), !Has("matches no student is not marked"));
    mark();
    CHECK(each("total") == "s1=3 s2=2 s3=3");

    write("main.py", squares);  // Another student's, for all that we know.
    CHECK_THAT(mark({"--preview"}, "main.py"), Has("matches nobody; it may be Cy Cedar"));
    mark({}, "main.py");
    CHECK(each("total") == "s1=3 s2=2 s3=3");
    student({"leave-out", "main.py"});
    CHECK_THAT(student({"list"}), !Has("Waiting"));
}

TEST_CASE_METHOD(ListedClassroom, "a given file outlasts the download, until newer work comes",
                 "[class]") {
    student({"give", write("emailed.py", doubles), "s2"});
    CHECK_THAT(mark({"--preview"}), Has("Bo Birch, but the work that has replaced it stays"));
    mark();
    CHECK(each("total") == "s1=3 s2=3 s3=null");
    write("class/s2.py", "print(0)\n");
    mark();
    CHECK(each("total") == "s1=3 s2=0 s3=null");
}

TEST_CASE_METHOD(ListedClassroom, "swapped hand-ins take their decisions with them", "[class]") {
    grader({"decide", "out", "s2", "five", "0.5"});
    student({"give", "s1", "s2"});
    student({"give", "s2", "s1"});
    mark();
    CHECK(each("total") == "s1=2.5 s2=3 s3=null");
    const std::string first = std::to_string(store::Record(path("out")).corrections().at(0).batch);
    CHECK_THAT(grader({"undo", "out", first}).err, Has("undo it first"));
    grader({"undo", "out"});
    CHECK_THAT(grader({"undo", "out"}).out,
               Has("Undone: The hand-in of Ann Ash (s1) was given to Bo Birch"));
    CHECK(each("total") == "s1=3 s2=2.5 s3=null");
}

TEST_CASE_METHOD(ListedClassroom, "renaming, removing and merging hold in a later download",
                 "[class]") {
    write("class/cyc.py", squares);
    mark();
    store::Record(path("out")).set_comment("cyc", "Nearly.");
    student({"merge", "cyc", "s3"});
    student({"rename", "s1", "Anne Ash"});
    student({"remove", "s2"});
    write("class/cyc.py", doubles);
    write("class/s2.py", doubles);
    mark({"--roster", "roster.csv"});
    CHECK(each("name") == "s1=Anne Ash s3=Cy Cedar");
    CHECK(each("total") == "s1=3 s3=3");
    CHECK(each("comment") == "s1=null s3=Nearly.");
    CHECK_FALSE(fs::exists(path("out/feedback/s2.html")));
    CHECK_THAT(grader({"history", "out"}).out,
               Has("cyc was merged into Cy Cedar") &&
                   Has("Bo Birch: 2 → not in the class, as the student was removed") &&
                   Has("Cy Cedar: 2 → 3, as the hand-in changed"));
    for (int step = 0; step < 3; ++step) {
        CHECK(grader({"undo", "out"}).status == 0);
    }
    CHECK(each("total") == "cyc=3 s1=3 s2=3 s3=null");
    CHECK(each("comment") == "cyc=Nearly. s1=null s2=null s3=null");
}

TEST_CASE_METHOD(ListedClassroom, "a split holds, but never takes all of a later hand-in",
                 "[class]") {
    fs::remove(path("class/s1.py"));
    write("class/s1/main.py", doubles);
    write("class/s1/theirs.py", squares);
    mark();
    student({"split", "s1", "s3", "theirs.py"});
    CHECK(each("total") == "s1=3 s2=2 s3=2");
    write("class/s1/theirs.py", "print(0)\n");
    mark();
    CHECK(each("total") == "s1=3 s2=2 s3=0");
    fs::remove(path("class/s1/main.py"));
    write("class/s1/theirs.py", squares);
    mark();
    CHECK(each("total") == "s1=2 s2=2 s3=0");
}

TEST_CASE_METHOD(ListedClassroom, "a correction that makes no sense changes nothing", "[class]") {
    const std::string before = read("out/results.json");
    for (Strings words : std::vector<Strings>{{"merge", "s1", "s1", "two different students"},
                                              {"give", "s3", "s1", "handed in nothing"},
                                              {"give", "s1", "s1", "already"},
                                              {"give", "nothing.py", "s1", "no hand-in"},
                                              {"give", "s1", "s9", "no student `s9`"},
                                              {"split", "s1", "s3", "s1.py", "give the hand-in"},
                                              {"split", "s1", "s3", "x.py", "but s1.py"},
                                              {"rename", "s1", " ", "one line"},
                                              {"leave-out", "s1", "waits for an owner"},
                                              {"delete", "s1", "remove STUDENT"}}) {
        const std::string cure = words.back();
        words.pop_back();
        words.insert(words.begin(), {"student", "out"});
        const Finished run = grader(words);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, Has(cure));
    }
    CHECK(read("out/results.json") == before);
    CHECK_THAT(grader({"undo", "out"}).err, Has("nothing to undo"));
}

TEST_CASE_METHOD(ListedClassroom, "without its rubric, a correction leaves the class unfinished",
                 "[class]") {
    fs::rename(path("rubric.yaml"), path("moved.yaml"));
    const Finished run = grader({"student", "out", "give", "s1", "s3"});
    CHECK(run.status == 3);
    CHECK(each("status") == "s1=missing s2=marked s3=error");
    CHECK(results()["unfinished"] == true);
    CHECK(grader({"mark", "moved.yaml", "-o", "out"}).status == 0);
    CHECK(each("total") == "s1=null s2=2 s3=3");
    CHECK_FALSE(results().contains("unfinished"));
}

TEST_CASE_METHOD(Classroom, "a preview's answers place the work of a first run", "[class]") {
    write("roster.csv", "id,name\ns1,Ann Ash\ns2,Bo Birch\ns3,Cy Cedar\n");
    for (const std::string name : {"cc", "visitor", "junk", "extra"}) {
        write("class/" + name + ".py", "# " + name + "\n" + std::string(doubles));
    }
    const marking::Marker marker(path("rubric.yaml"));
    marking::ClassJob job{.paths = {path("class")},
                          .folder = path("out"),
                          .rules = {.roster = path("roster.csv")},
                          .ask = true};
    const std::map<std::string, marking::Owner> answers{{"cc.py", {"s3"}},
                                                        {"visitor.py", {.new_name = "Di Damson"}},
                                                        {"junk.py", {}},
                                                        {"extra.py", {"s2", "", true}}};
    for (const marking::Destination& place : preview_class(job, marker.scheme()).hand_ins) {
        if (place.state == marking::Destination::State::unmatched) {
            job.owners[place.key] = answers.at(place.files.at(0));
        }
    }
    REQUIRE(job.owners.size() == 4);
    CHECK_FALSE(fs::exists(path("out")));
    mark_class(marker, job);
    mark();
    CHECK(each("status") == "Di Damson=marked s1=marked s2=marked s3=marked");
    const store::Record record(path("out"));
    CHECK(record.files("s2").size() == 2);
    CHECK(record.hand_ins().empty());
}

TEST_CASE_METHOD(Classroom, "corrections outlast a merge of newer shares", "[class]") {
    const auto mark_in_shares = [&] {
        mark({"--shard", "1/2"}, "class", "one");
        mark({"--shard", "2/2"}, "class", "two");
        return grader({"merge", "one", "two", "-o", "out"}).status;
    };
    CHECK(mark_in_shares() == 0);
    grader({"student", "out", "give", "s1", "Di", "--new"});
    write("class/s2.py", doubles);
    CHECK(mark_in_shares() == 0);
    CHECK(each("total") == "Di=3 s1=null s2=3");
    CHECK(grader({"merge", "out", "-o", "copy"}).status == 0);
    CHECK(grader({"undo", "copy"}).status == 0);
    CHECK(each("total", "copy") == "s1=3 s2=3");
}

TEST_CASE_METHOD(ListedClassroom, "an older download does not undo corrected work", "[class]") {
    write("newer/s1.py", doubles);
    write("newer/s2.py", doubles);
    mark({}, GENERATE("newer/s2.py", "newer"));
    CHECK_THAT(mark({"--preview"}), Has("Bo Birch, but the work that has replaced it stays"));
    CHECK_THAT(mark(), Has("Older work is left out") && Has("Bo Birch"));
    CHECK(each("total") == "s1=3 s2=3 s3=null");
    student({"give", path("class/s2.py"), "s2"});
    CHECK(each("total") == "s1=3 s2=2 s3=null");
}

TEST_CASE_METHOD(ListedClassroom, "replaced work counts if it is put back or handed in afresh",
                 "[class]") {
    write("class/s2.py", doubles);
    mark();
    write("class/s2.py", squares);
    CHECK_THAT(mark({}, "./class/"), !Has("Older work"));
    CHECK(each("total") == "s1=3 s2=2 s3=null");

    const auto hand_in = [&](const std::string& day, std::string_view code) {
        write(day + "/Task_s2_attempt_2030-03-" + day + "-09-00-00_main.py", code);
        mark({}, day);
        return each("total");
    };
    CHECK(hand_in("01", squares) == "s1=3 s2=2 s3=null");
    CHECK(hand_in("02", doubles) == "s1=3 s2=3 s3=null");
    CHECK(hand_in("01", squares) == "s1=3 s2=3 s3=null");
    CHECK(hand_in("03", squares) == "s1=3 s2=2 s3=null");
}

TEST_CASE_METHOD(ListedClassroom, "the history names people and files, not ids", "[class]") {
    write("other/Xan Oak_71_assignsubmission_file/main.py", doubles);
    CHECK_THAT(mark({"--ask"}, "other"), Has("says whose it is (1): Xan Oak (71)"));
    student({"leave-out", "71"});
    student({"give", write("emailed.py", doubles), "s3"});
    student({"rename", "s1", "Anne Ash"});
    student({"rename", "s1", "Anna Ash"});
    CHECK_THAT(grader({"history", "out"}).out,
               Has("The hand-in of Xan Oak (71) was left out") &&
                   Has("The hand-in emailed.py was given to Cy Cedar") &&
                   Has("Ann Ash was renamed Anne Ash") && Has("Anne Ash was renamed Anna Ash"));
}

}  // namespace grader::test
