#include "grader/store/record.hpp"
#include "tests/marking/class/classroom.hpp"

namespace grader::test {

TEST_CASE_METHOD(Classroom, "mark draws the contract's results folder", "[class]") {
    const Finished run = try_marking();
    REQUIRE(run.status == 0);
    CHECK(run.err.empty());
    CHECK_THAT(run.out, Has("mean 2.5, median 2.5, lowest 2, highest 3"));
    CHECK_THAT(run.out, Has("Report: " + path("out/index.html")));
    CHECK(results()["format"] == 1);
    CHECK(results()["rubric"]["max"] == 3);
    CHECK(each("total") == "s1=3 s2=2");
    CHECK(results()["students"][1]["sections"][0]["criteria"][1]["verdict"] == "lost");
    CHECK_THAT(read("out/marks.csv"), Has("\ns2,s2,marked,2,0,3,"));
    CHECK_THAT(read("out/index.html"), Has("feedback/s2.html"));
    CHECK_THAT(read("out/feedback/s2.html"), Has("Doubles five"));
}

TEST_CASE_METHOD(Classroom, "a terminal is shown a progress bar", "[class]") {
    const Finished run =
        this->run({"env", "TERM=xterm", "python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                   program_path(), "mark", "rubric.yaml", "class", "-o", "out"});
    CHECK_THAT(run.out, Has("\rMarking ["));
    CHECK_THAT(run.out, Has("\r\x1b[KLayout"));
}

TEST_CASE_METHOD(Classroom, "bad input marks nothing and makes no folder", "[class]") {
    const auto [flag, value] =
        GENERATE(table<std::string, std::string>({{"--shard", "3/2"},
                                                  {"-j", "-1"},
                                                  {"--deadline", "1/3/30"},
                                                  {"--late-penalty", "1/day"},
                                                  {"--bands", "A=70"},
                                                  {"--main", "s9=a.py"},
                                                  {"--main", "s1=a.py"}}));
    const Finished run = try_marking({flag, value});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has(flag));
    CHECK_FALSE(fs::exists(path("out")));
}

TEST_CASE_METHOD(Classroom, "marking never overwrites what is not its own", "[class]") {
    write("mine/marks.csv", "my marks");
    CHECK(try_marking({}, "class", "mine").status == 2);
    CHECK(read("mine/marks.csv") == "my marks");

    mark();
    const std::string before = read("out/marks.db");
    write("rubric.yaml", replace_all(std::string(rubric), "id: double", "id: other"));
    const Finished run = try_marking();
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("holds the marks for `double`"));
    CHECK((read("out/marks.db") == before));
}

TEST_CASE_METHOD(Classroom, "a results folder inside the class is no student", "[class]") {
    CHECK(try_marking({}, "class", "class/").status == 2);
    mark({}, "class", "class/out");
    mark({}, "class", "class/out");
    CHECK(each("total", "class/out") == "s1=3 s2=2");
}

TEST_CASE_METHOD(Classroom, "a cache in the temporary folder gives the same marks", "[class]") {
    run({"env", "XDG_CACHE_HOME=" + path("cache"), program_path(), "mark", "rubric.yaml", "class",
         "-o", "out"});
    CHECK(each("total") == "s1=3 s2=2");
}

TEST_CASE_METHOD(Classroom, "a missing tool is an error, and is tried again", "[class]") {
    write("class/s3.png", std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16));
    const Finished without = run({"env", "GRADER_TOOL_PATH=" + path("none"), program_path(), "mark",
                                  "rubric.yaml", "class", "-o", "out"});
    CHECK(without.status == 3);
    CHECK_THAT(without.err, Has("Could not mark s1 and s2") && Has("python3"));
    CHECK(each("status") == "s1=error s2=error s3=marked");
    CHECK(each("total") == "s1=null s2=null s3=0");
    CHECK(each("pending") == "s1=0 s2=0 s3=3");
    CHECK_THAT(mark(), Has("s1: error → 3, as it could be marked this time"));
}

TEST_CASE_METHOD(Classroom, "marking again runs only what changed", "[class]") {
    write("class/s3.py", babbles);
    mark();
    const auto babbled = store::Record(path("out")).entry("s3");
    const auto drawn = fs::last_write_time(path("out/results.json"));
    CHECK_THAT(mark(), Has("Marked 0 students; 3 unchanged.") && !Has("moved"));
    CHECK((fs::last_write_time(path("out/results.json")) == drawn));

    write("class/s2.py", doubles);
    const std::string said = mark();
    CHECK_THAT(said, Has("Marked 1 student; 2 unchanged."));
    CHECK_THAT(said, Has("s2: 2 → 3, as the hand-in changed: five 0 → 1"));
    CHECK(store::Record(path("out")).entry("s3") == babbled);
}

TEST_CASE_METHOD(Classroom, "students who are not in the path follow a new rubric", "[class]") {
    mark();
    fs::remove_all(path("class"));
    write("late/s3.py", doubles);
    write("rubric.yaml", replace_all(std::string(rubric), "10\\n", "25\\n"));
    CHECK_THAT(mark({}, "late"), Has("s1: 3 → 2, as the rubric changed: five 1 → 0"));
    CHECK(each("total") == "s1=2 s2=3 s3=2");
}

TEST_CASE_METHOD(Classroom, "a decision outlasts a regrade, flagged if the code changed",
                 "[class]") {
    mark();
    const Finished decided = grader({"decide", "out", "s2", "five", "0,5", "--note", "Close"});
    CHECK(decided.out == "s2: 2 → 2.5 out of 3\n");
    const auto five = [&] { return results()["students"][1]["sections"][0]["criteria"][1]; };
    CHECK(five()["verdict"] == "partial");
    CHECK(five()["decision"]["stale"] == false);

    write("class/s2.py", babbles);
    CHECK_THAT(mark(), Has("Decided on code that has since changed (1): s2"));
    CHECK(each("total") == "s1=3 s2=0.5");
    CHECK(five()["decision"]["stale"] == true);

    CHECK(grader({"decide", "out", "s2", "five", "auto"}).status == 0);
    CHECK(each("total") == "s1=3 s2=0");
    CHECK(grader({"decide", "out", "--undo"}).status == 0);
    CHECK(each("total") == "s1=3 s2=0.5");
    CHECK_THAT(grader({"decide", "out", "--history"}).out,
               Has("five: 0.5  \"Close\"") && Has("five: auto  (undone"));
}

TEST_CASE_METHOD(Classroom, "a decision that makes no sense is refused with the cure", "[class]") {
    write("roster.csv", "id\ns1\ns2\nabsent\n");
    mark({"--roster", "roster.csv"});
    const std::string before = read("out/results.json");
    for (const Strings& words : std::vector<Strings>{{"s2", "fiev", "1", "did you mean `five`"},
                                                     {"abesnt", "five", "1", "mean `absent`"},
                                                     {"s2", "five", "2", "from 0 to 1"},
                                                     {"s2", "five", "-1", "from 0 to 1"},
                                                     {"s2", "five", "nan", "not a mark"}}) {
        const Finished run = grader({"decide", "out", words[0], words[1], words[2]});
        CHECK(run.status == 2);
        CHECK_THAT(run.err, Has(words[3]));
    }
    CHECK(read("out/results.json") == before);
}

TEST_CASE_METHOD(Classroom, "the chosen main file is remembered", "[class]") {
    write("class/s3/main.py", squares);
    write("class/s3/second try.py", doubles);
    CHECK_THAT(mark(), Has("--main chooses (1): s3"));
    CHECK_THAT(mark({"--main", "s3=second try.py"}), Has("s3: 2 → 3, as another main file"));
    CHECK_THAT(mark(), Has("3 unchanged"));
    CHECK(each("total") == "s1=3 s2=2 s3=3");
    mark({"--main", "s3="});
    CHECK(each("total") == "s1=3 s2=2 s3=2");
}

}  // namespace grader::test
