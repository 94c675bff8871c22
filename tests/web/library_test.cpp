#include "grader/base/error.hpp"
#include "grader/web/desk.hpp"
#include "grader/web/library/shelves.hpp"
#include "grader/web/rubric_copy.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

constexpr const char* two_questions = R"(format: 1
id: week
total: 2
reference: model.py
sections:
  - id: all
    criteria:
      - {id: neat, marks: 1, review: Judge it}
      - {id: kind, marks: 1, says: greeting, otherwise: {review: Judge it}}
      - {id: calm, marks: 0, never_says: alarm}
facts: {greeting: {say: Hello, maybe: Yo}, alarm: {say: Fire}}
)";

/// Classes A and B, each of one student, marked by one rubric in a folder of the teacher's.
struct TwoClasses : Workspace {
    TwoClasses() {
        write("week/rubric.yaml", two_questions);
        write("week/model.py", "print('Hello')\n");
        for (const std::string name : {"A", "B"}) {
            write(name + "/ann.py", "print('Yo')  # " + name + "\n");
            REQUIRE(grader({"mark", "week", name, "-o", "classes/" + name}).status == 0);
        }
    }

    std::string post(const Strings& address,
                     const std::multimap<std::string, std::string>& fields) const {
        return web::Desk(path("classes")).answer({true, address, fields}).body;
    }
    std::string keep(const std::string& name) const {
        return post({"classes", name, "review"},
                    {{"criterion", "neat"}, {"student", "ann"}, {"marks", "1"}, {"keep", "yes"}});
    }
    std::string rubric_of(const std::string& name) const {
        return read_file(store::Record(path("classes/" + name)).rubric_path());
    }
    web::Shelf shelf() const {
        web::Classes classes(path("classes"));
        return web::shelf_of(classes, "week").value_or(web::Shelf());
    }
};

std::size_t decisions_in(const std::string& rubric) {
    return split(rubric, '%').size() - 1;
}

}  // namespace

TEST_CASE("A rubric's copy holds the files that it names, and no namesake of a value", "[web]") {
    const Workspace workspace;
    workspace.write("model.py", "print('Hello')\n");
    workspace.write("week/ann.py", "print('Yo')\n");
    web::copy_with_named_files(workspace.write("rubric.yaml", two_questions),
                               workspace.path("copy"));
    CHECK(fs::exists(workspace.path("copy/model.py")));
    CHECK(!fs::exists(workspace.path("copy/week")));
}

TEST_CASE("A class takes what another has taught, but no edit that it has not seen", "[library]") {
    const TwoClasses school;
    CHECK(contains(school.keep("A"), "as version 2"));
    const bool is_edited = GENERATE(false, true);
    if (is_edited) {
        web::Classes classes(school.path("classes"));
        web::shelve(classes,
                    school.write("week/next.yaml", replace_all(two_questions, "Fire", "Flood")),
                    "");
    }
    school.keep("B");
    CHECK(decisions_in(school.rubric_of("A")) == 1);
    CHECK(decisions_in(school.rubric_of("B")) == 2);
    CHECK(!contains(school.rubric_of("B"), "Flood"));
    const std::string newest = read_file(school.shelf().versions.back().file);
    CHECK(contains(newest, "Flood") == is_edited);
    CHECK(decisions_in(newest) == (is_edited ? 1 : 2));
    CHECK(school.read("week/rubric.yaml") == two_questions);
}

TEST_CASE("Words that would fail the model answer are refused", "[library]") {
    const TwoClasses school;
    const auto teach = [&](const std::string& kind) {
        school.post(
            {"classes", "A", "learn"},
            {{"unknown", "0"}, {"kind-0", kind}, {"words-0", "Hello"}, {"meant-0", "alarm"}});
    };
    CHECK_THROWS_WITH(teach("1"), Has("the rubric would then fail"));
    CHECK_THROWS_AS(teach("9"), InputError);
    CHECK(school.shelf().versions.empty());
}

TEST_CASE("Versions are found among the copies where they have no list", "[library]") {
    const TwoClasses school;
    school.keep("A");
    const web::Shelf listed = school.shelf();
    REQUIRE(listed.versions.size() == 2);
    CHECK_THROWS_WITH(school.post({"rubrics", listed.url().substr(9), "remove"}, {}),
                      "the class “A” is marked by it, so it stays");
    school.write("classes/.rubrics/library.json", "[{");
    const web::Shelf found = school.shelf();
    REQUIRE(found.versions.size() == 2);
    CHECK(found.versions[0].file == listed.versions[0].file);
    CHECK(found.versions[1].file == listed.versions[1].file);
}

}  // namespace grader::test
