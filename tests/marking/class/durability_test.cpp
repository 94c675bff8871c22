#include <fmt/core.h>

#include <csignal>
#include <random>

#include "grader/store/database.hpp"
#include "grader/store/folder_lock.hpp"
#include "grader/store/record.hpp"
#include "tests/marking/class/classroom.hpp"

namespace grader::test {
namespace {

std::string integrity_of(const std::string& path) {
    store::Database database(path, false);
    store::Rows rows = database.query("PRAGMA integrity_check");
    return rows.next() ? rows.text(0) : "";
}

struct BusyClassroom : Classroom {
    /// Gives a few students new code, and with it other marks.
    void hand_in_round(int round) const {
        for (int number = 3; number <= 6; ++number) {
            write(fmt::format("class/s{}.py", number),
                  fmt::format("{}# {}\n", (number + round) % 2 == 0 ? doubles : squares, round));
        }
    }

    /// Each round is killed at a random moment of a run, and then finished.
    void survive_kills(int kills) {
        std::mt19937 random(5);
        hand_in_round(0);
        const auto started = std::chrono::steady_clock::now();
        mark({}, "class", "unbroken0");
        double seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
        hand_in_round(1);
        mark({}, "class", "unbroken1");
        int round = 0;
        for (int killed = 0; killed < kills; ++round) {
            // Every third round starts afresh, so that the making of the record is cut short too.
            if (round % 3 == 0) {
                fs::remove_all(path("out"));
            }
            hand_in_round(round);
            const double moment = std::uniform_real_distribution(0.001, seconds)(random);
            INFO("round " << round << ", killed after " << moment << " s");
            const int status = run({"timeout", "--foreground", "-s", "KILL", std::to_string(moment),
                                    program_path(), "mark", "rubric.yaml", "class", "-o", "out"})
                                   .status;
            killed += status == 128 + SIGKILL ? 1 : 0;
            seconds *= status == 0 ? 0.95 : 1;
            mark();
            check_against(fmt::format("unbroken{}", round % 2), round % 3);
        }
    }

    void check_against(const std::string& unbroken, std::size_t decisions) const {
        CHECK(integrity_of(path("out/marks.db")) == "ok");
        CHECK(store::Record(path("out")).history().size() == decisions);
        nlohmann::json ours = results();
        // The decision gives the mark that was earned anyway.
        CHECK(ours["students"][0]["sections"][0]["criteria"][0].erase("decision") ==
              (decisions > 0 ? 1 : 0));
        CHECK(ours == results(unbroken));
        CHECK(read("out/marks.csv") == read(unbroken + "/marks.csv"));
        const std::string full_marks = each("total");
        CHECK(contains(read("out/feedback/s3.html"), "Lost") == contains(full_marks, "s3=2"));
        REQUIRE(grader({"decide", "out", "s1", "two", "2"}).status == 0);
    }
};

}  // namespace

TEST_CASE_METHOD(BusyClassroom, "a killed run resumes to the same results", "[class]") {
    survive_kills(5);
}

TEST_CASE_METHOD(BusyClassroom, "fifty killed runs resume to the same results", "[class][.slow]") {
    survive_kills(50);
}

TEST_CASE_METHOD(Classroom, "Ctrl-C keeps and draws those who had finished", "[class]") {
    write("class/s3.py", "while True:\n    pass\n");
    const Finished run =
        this->run({"python3", "-c", R"(
import os, signal, sqlite3, subprocess, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
run = subprocess.Popen(sys.argv[1:], start_new_session=True)
def recorded():
    try:
        record = sqlite3.connect("file:out/marks.db?mode=ro", uri=True)
        return record.execute("SELECT count(*) FROM students").fetchall()[0][0]
    except sqlite3.Error:
        return 0
while run.poll() is None and recorded() < 2:
    time.sleep(0.02)
os.killpg(run.pid, signal.SIGINT)
sys.exit(-run.wait())
)",
                   program_path(), "mark", "rubric.yaml", "class", "-o", "out", "-j", "1"});
    CHECK(run.status == SIGINT);
    CHECK_THAT(run.err, Has("Stopped with 2 of 3 recorded"));
    CHECK(each("total") == "s1=3 s2=2");
    CHECK_THAT(grader({"merge", "out", "-o", "joined"}).err, Has("has not finished"));

    write("class/s3.py", doubles);
    CHECK_THAT(mark(), Has("Marked 1 student; 2 unchanged."));
}

TEST_CASE_METHOD(Classroom, "a second run on one folder is refused, but not a decision",
                 "[class]") {
    mark();
    write("class/s1.py", squares);
    {
        const auto first_run = store::FolderLock::for_marking(path("out"));
        const Finished second = try_marking();
        CHECK(second.status == 2);
        CHECK_THAT(second.err, Has("another grader is already marking"));
        CHECK(grader({"decide", "out", "s2", "five", "1"}).status == 0);
        CHECK(each("total") == "s1=3 s2=3");
    }
    mark();
    CHECK(each("total") == "s1=2 s2=3");
}

TEST_CASE_METHOD(Classroom, "a full disk is named, and leaves the record whole", "[class]") {
    mark();
    grader({"decide", "out", "s2", "five", "1"});
    const std::string comments =
        replace_all(std::string(2000, ' '), " ", "# " + std::string(97, '<') + "\n");
    write("class/s3.py", std::string(doubles) + comments);
    fs::create_directory(path("disk"));
    // What fails is the run's first write, then the large answer, then its feedback page.
    const auto [free_kb, status] = GENERATE(table<int, int>({{0, 2}, {100, 3}, {330, 3}}));
    const Finished run = this->run(
        {"bwrap", "--dev-bind", "/", "/", "--size", "2097152", "--tmpfs", path("disk"), "sh", "-c",
         R"(mkdir disk/out && cp out/marks.db disk/out && head -c "$2"K /dev/zero > disk/spare
            cat /dev/zero > disk/filler 2> /dev/null
            rm disk/spare
            "$1" mark rubric.yaml class -o disk/out
            status=$?
            cp -a disk/out after
            exit $status)",
         "sh", program_path(), std::to_string(free_kb)});
    INFO(run.err);
    CHECK(run.status == status);
    CHECK_THAT(run.err, Has(free_kb < 330 ? "the disk is full" : "No space left"));
    CHECK(integrity_of(path("after/marks.db")) == "ok");
    mark({}, "class", "after");
    CHECK(each("total", "after") == "s1=3 s2=3 s3=3");
}

}  // namespace grader::test
