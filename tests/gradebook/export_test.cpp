#include <nlohmann/json.hpp>

#include "tests/intake/helpers.hpp"

namespace grader::test {
namespace {

std::string platform_file(const std::string& relative) {
    return source_path("fixtures/platforms/" + relative);
}

/// Zips the platform's download, and marks it into `results`.
Finished mark_download(const Workspace& space, const std::string& platform) {
    run_python(space, "import shutil; shutil.make_archive('download', 'zip', r'''" +
                          platform_file(platform + "/download") + "''')");
    Finished marked =
        space.grader({"mark", platform_file("rubric.yaml"), "download.zip", "-o", "results",
                      "--roster", platform_file(platform + "/gradebook.csv"), "--deadline",
                      "2026-10-12 23:59", "--late-penalty", "0.5"});
    INFO(marked.out << marked.err);
    REQUIRE(marked.status == 0);
    return marked;
}

}  // namespace

TEST_CASE("Each platform's zip becomes its filled gradebook", "[gradebook]") {
    const std::string platform = GENERATE("Moodle", "Canvas", "Blackboard", "Brightspace", "Teams",
                                          "Gradescope", "Classroom");
    CAPTURE(platform);
    const std::string folder = lower(platform);
    const Workspace space;
    CHECK_THAT(mark_download(space, folder).out,
               Has(platform == "Classroom" ? "named files" : platform));
    const Finished exported =
        space.grader({"export", "results", "--gradebook", platform_file(folder + "/gradebook.csv"),
                      "-o", "out.csv"});
    INFO(exported.out << exported.err);
    REQUIRE(exported.status == 0);
    CHECK(space.read("out.csv") == read_file(platform_file(folder + "/filled.csv")));
    CHECK_THAT(exported.out, Has("Absent"));
    CHECK(contains(exported.out, "ambiguous") == contains("Brightspace Teams Classroom", platform));

    const auto students = nlohmann::json::parse(space.read("results/results.json"))["students"];
    CHECK(students.size() == 5);
    for (const auto& student : students) {
        const bool absent = contains(student["name"].get<std::string>(), "Absent");
        CHECK(student["status"] == (absent ? "missing" : "marked"));
    }
}

TEST_CASE("Moodle's feedback zip has a page for each settled participant", "[gradebook]") {
    const Workspace space;
    mark_download(space, "moodle");
    REQUIRE(space.grader({"export", "results", "-o", "feedback.zip"}).status == 0);
    run_python(space, "import zipfile; zipfile.ZipFile('feedback.zip').extractall('back')");
    CHECK(std::distance(fs::directory_iterator(space.path("back")), {}) == 4);
    CHECK_THAT(space.read("back/Zoë Sample_50711_assignsubmission_file_/feedback.html"),
               Has("Zoë Sample"));
}

TEST_CASE("A Moodle group's feedback and mark go to its members alone", "[gradebook]") {
    const Workspace space;
    const std::string adds = "print(int(input()) + int(input()))\n";
    space.write("class/Red_7_assignsubmission_file/main.py", adds);
    space.write("class/Default group_assignsubmission_file/main.py",
                "print(abs(int(input()) + int(input())))\n");
    space.write("sheet.csv",
                "Identifier,Full name,Group,Grade\nParticipant 6,Ann Lee,Default group,\n"
                "Participant 8,Bo Ray,Red,\nParticipant 9,Cy Day,Red,\n"
                "Participant 7,Di Fox,Blue,\n");
    const Strings mark{"mark", platform_file("rubric.yaml"), "-o", "results"};
    const auto mark_with = [&](Strings words) {
        words.insert(words.begin(), mark.begin(), mark.end());
        REQUIRE(space.grader(words).status == 0);
    };
    if (GENERATE(true, false)) {
        mark_with({"class", "--roster", "sheet.csv"});
    } else {
        mark_with({"class"});
        CHECK_THAT(space.grader({"export", "results", "-o", "back.zip"}).out, Has("as groups"));
        mark_with({"--roster", "sheet.csv"});
    }
    REQUIRE(space.grader({"export", "results", "-o", "back.zip"}).status == 0);
    CHECK(ids_in(intake::read_class({space.path("back.zip")})) == Strings{"6", "8", "9"});
    space.grader({"export", "results", "--gradebook", "sheet.csv", "-o", "out.csv"});
    CHECK_THAT(space.read("out.csv"),
               Has("group,2\n") && Has("Ray,Red,3\n") && Has("Day,Red,3\n") && Has("Blue,\n"));
}

TEST_CASE("Names stay text in a workbook and in JUnit XML", "[gradebook]") {
    const Workspace space;
    space.write("class/=1+1.py", "print(abs(int(input()) + int(input())))\n");
    space.write("class/<b>&\"\x1B.zip", "cut short");
    REQUIRE(space.grader({"mark", platform_file("rubric.yaml"), "class", "-o", "results"}).status ==
            0);

    REQUIRE(space.grader({"export", "results", "-o", "marks.xlsx"}).status == 0);
    run_python(space,
               "import zipfile, xml.etree.ElementTree as x\n"
               "zipfile.ZipFile('marks.xlsx').extractall('book')\n"
               "x.parse('book/xl/sharedStrings.xml')");
    CHECK_THAT(space.read("book/xl/sharedStrings.xml"), Has("<t>=1+1</t>"));
    const std::string sheet = space.read("book/xl/worksheets/sheet1.xml");
    CHECK_THAT(sheet, !Has("<f>") && !Has(R"(<c r="G2")") && Has(R"(<c r="G3"><v>2</v></c>)"));

    REQUIRE(space.grader({"export", "results", "-o", "junit.xml"}).status == 0);
    run_python(space, "import xml.etree.ElementTree as x; x.parse('junit.xml')");
    // Jenkins's schema refuses `skipped` on the root, so only the suites count it.
    const std::string junit = space.read("junit.xml");
    CHECK_THAT(junit, Has(R"(tests="4" failures="1" errors="0">)") && !Has("51") && !Has("-20"));
    CHECK_THAT(junit, Has(R"(tests="2" failures="0" errors="0" skipped="2">)"));
}

TEST_CASE("An export that cannot be made gives exit 2, the cause, and no file", "[gradebook]") {
    const Workspace space;
    space.write("class/ann.py", "print(5)\n");
    space.write("two.csv", "Name,Mark 1,Mark 2\nann,,\n");
    REQUIRE(space.grader({"mark", platform_file("rubric.yaml"), "class", "-o", "results"}).status ==
            0);
    const auto check_refused = [&](const Strings& arguments, const std::string& cause) {
        const Finished refused = space.grader(arguments);
        CHECK(refused.status == 2);
        CHECK_THAT(refused.err, Has(cause));
    };
    check_refused({"export", "results", "--gradebook", "two.csv", "-o", "out.csv"}, "--column");
    check_refused({"export", "results", "--gradebook", "none.csv", "-o", "out.csv"}, "none.csv");
    check_refused({"export", "nowhere", "--gradebook", "two.csv", "-o", "out.csv"}, "nowhere");
    check_refused({"export", "results", "-o", "out.csv"}, "--gradebook");
    check_refused({"export", "results", "-o", "out.zip"}, "Moodle");
    check_refused({"export", "results", "--gradebook", "two.csv", "-o", "results/marks.db"},
                  "record");
    CHECK_FALSE((fs::exists(space.path("out.csv")) || fs::exists(space.path("out.zip"))));
}

TEST_CASE("A truncated download gives exit 2, and no results", "[gradebook]") {
    const Workspace space;
    space.write("class.zip", zip_of({{"ann.py", "print(5)\n"}}).substr(0, 80));
    const Finished refused =
        space.grader({"mark", platform_file("rubric.yaml"), "class.zip", "-o", "results"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("class.zip: this file is truncated"));
    CHECK_FALSE(fs::exists(space.path("results/results.json")));
}

}  // namespace grader::test
