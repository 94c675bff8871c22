#include "grader/marking/class/shard.hpp"

#include "tests/marking/class/classroom.hpp"

namespace grader::test {

TEST_CASE("every id falls in one share, and shares are even", "[class]") {
    const int count = GENERATE(2, 3, 10);
    const int step = GENERATE(1, 10);
    std::vector<int> sizes(static_cast<std::size_t>(count));
    int misplaced = 0;
    for (int number = 1; number <= 1500; ++number) {
        int holders = 0;
        for (int index = 1; index <= count; ++index) {
            if (marking::Shard{index, count}.holds("s" + std::to_string(number * step))) {
                ++holders;
                ++sizes[static_cast<std::size_t>(index - 1)];
            }
        }
        misplaced += holders == 1 ? 0 : 1;
    }
    CHECK(misplaced == 0);
    CHECK(std::ranges::max(sizes) <= 1500.0 / count * (step == 1 ? 1 : 1.25));
}

TEST_CASE_METHOD(Classroom, "merged shares are the whole class", "[class]") {
    write("class/s3.py", squares);
    write("roster.csv", "id\ns1\ns2\ns3\ns4\n");
    mark({"--roster", "roster.csv", "--bands", "A=3"}, "class", "whole");
    mark({"--roster", "roster.csv", "--bands", "A=3", "--shard", "1/2"}, "class", "one");
    mark({"--roster", "roster.csv", "--bands", "A=3", "--shard", "2/2"}, "class", "two");
    CHECK(results("one")["students"].size() == 2);
    CHECK(try_marking({"--shard", "2/2"}, "class", "one").status == 2);

    const Finished partly = grader({"merge", "one", "-o", "out"});
    CHECK(partly.status == 3);
    CHECK_THAT(partly.err, Has("lacks share 2/2"));
    CHECK(grader({"merge", "two", "-o", "out"}).status == 0);
    CHECK(read("out/results.json") == read("whole/results.json"));
    CHECK(read("out/feedback/s2.html") == read("whole/feedback/s2.html"));

    grader({"decide", "out", "s2", "five", "1"});
    CHECK(grader({"merge", "one", "two", "out", "-o", "out"}).status == 0);
    CHECK(each("total") == "s1=3 s2=3 s3=2 s4=null");
    CHECK_THAT(mark({"--bands", "A=2"}), Has("4 unchanged"));
    CHECK_THAT(grader({"merge", "one", "two", "-o", "out"}).err, Has("different class rules"));
}

TEST_CASE_METHOD(Classroom, "shares that do not belong together are not merged", "[class]") {
    mark({"--shard", "1/2"}, "class", "one");
    SECTION("other rules") {
        mark({"--shard", "2/2", "--anonymous"}, "class", "two");
    }
    SECTION("another version of the rubric") {
        write("rubric.yaml", replace_all(std::string(rubric), "10\\n", "25\\n"));
        mark({"--shard", "2/2"}, "class", "two");
    }
    SECTION("no results") {}
    const Finished run = grader({"merge", "one", "two", "-o", "out"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, Has("two: "));
    CHECK_FALSE(fs::exists(path("out")));
}

}  // namespace grader::test
