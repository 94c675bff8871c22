#include "tests/marking/class/classroom.hpp"

namespace grader::test {
namespace {

struct Shapes : Classroom {
    Shapes() {
        write("rubric.yaml", shapes);
        write("class/s1.py", read_file(fixture + "/class/s1.py"));
        fs::remove(path("class/s2.py"));
    }

    void check_against_afresh() const {
        mark();
        mark({}, "class", "afresh");
        CHECK(read("out/feedback/s1.html") == read("afresh/feedback/s1.html"));
        CHECK(results("out") == results("afresh"));
    }

    std::string fixture = source_path("fixtures/records/faults");
    std::string shapes = read_file(fixture + "/rubric.yaml");
};

}  // namespace

TEST_CASE_METHOD(Shapes, "marking again gives the feedback that marking afresh gives", "[again]") {
    mark();
    SECTION("kept verdicts keep their faults") {
        write("rubric.yaml", replace_all(shapes, "expect: hello", "expect: welcome"));
        check_against_afresh();
        CHECK_THAT(read("out/feedback/s1.html"), Has("Forgiven:") && Has("was marked as"));
        const auto criteria = results().at("students").at(0).at("sections").at(0).at("criteria");
        CHECK(criteria.at(3).at("fault") == nlohmann::json{{"file", "s1.py"}, {"line", 10}});
    }
    SECTION("a note goes with the criterion that gave it") {
        write("rubric.yaml", replace_all(shapes, "call: {count_faces(): 6}", "review: Six"));
        check_against_afresh();
        CHECK_THAT(read("out/feedback/s1.html"), !Has("was marked as"));
    }
}

TEST_CASE_METHOD(Shapes, "a record that stored no faults still says what it forgave", "[again]") {
    write("out/marks.db", read_file(fixture + "/marks.db"));
    REQUIRE(grader({"decide", "out", "s1", "greets", "1"}).status == 0);
    CHECK_THAT(read("out/feedback/s1.html"), Has("Forgiven:"));

    write("again/marks.db", read_file(fixture + "/marks.db"));
    mark({}, "class", "again");
    mark({}, "class", "afresh");
    CHECK(read("again/feedback/s1.html") == read("afresh/feedback/s1.html"));
}

}  // namespace grader::test
