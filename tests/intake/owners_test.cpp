#include "tests/intake/helpers.hpp"

namespace grader::test {
namespace {

using Why = intake::Stray::Why;

std::string worksheet_with(const std::string& time) {
    return "Identifier,Full name,Grade,Last modified (submission)\nParticipant 7,Ann Lee,," + time +
           "\nParticipant 8,Bo Ray,,-\nParticipant 9,Alex Twin,,-\nParticipant 10,Alex Twin,,-\n";
}

/// Work that is added to a Moodle class in which Ann has been marked.
struct AddedWork : Workspace {
    intake::Options options{
        .roster = intake::parse_roster(worksheet_with("2026-10-12"), "list.csv"),
        .known = {{"7", "Ann Lee"}},
        .ask = true};
    intake::Class found;

    /// "ID:FILE+FILE" for each student with work, and then "?NAME" for each stray.
    std::string add(const Files& files, const Strings& paths) {
        for (const File& file : files) {
            write(file.path, file.content);
        }
        std::vector<fs::path> places;
        for (const std::string& name : paths) {
            places.emplace_back(path(name));
        }
        found = intake::read_class(places, options);
        Strings all;
        for (const intake::Entry& entry : found.entries) {
            if (!entry.missing) {
                all.push_back(entry.person.id + ":" + join(paths_in(entry.load()), "+"));
            }
        }
        for (const intake::Stray& stray : found.strays) {
            all.push_back("?" + stray.name);
        }
        return join(all, " ");
    }
};

}  // namespace

TEST_CASE_METHOD(AddedWork, "A file, a folder or a zip goes to the student whom it names",
                 "[intake]") {
    options.ask = GENERATE(true, false);
    CHECK(add({{"main - Ann Lee.py", "1"}}, {"main - Ann Lee.py"}) == "7:main.py");
    CHECK(add({{"Bo Ray/main.py", "1"}, {"Bo Ray/lib/b.py", "2"}}, {"Bo Ray"}) ==
          "8:lib/b.py+main.py");
    CHECK(add({{"lee_ann.zip", zip_of({{"fox.py", "1"}, {"b.py", "2"}})}}, {"lee_ann.zip"}) ==
          "7:b.py+fox.py");
    CHECK(add({{"drop/late/Bo Ray.py", "1"}}, {"drop"}) == "8:Bo Ray.py");
}

TEST_CASE_METHOD(AddedWork, "Work that names nobody waits for the teacher's answer", "[intake]") {
    options.ask = GENERATE(true, false);
    const Files files{{"drop/main.py", "1"}, {"drop/helper.py", "2"}, {"drop/late/main.py", "3"}};
    const Strings paths{"drop/main.py", "drop/helper.py", "drop/late"};
    CHECK(add(files, paths) == (options.ask ? "?main.py ?helper.py ?late" : "?main.py ?helper.py"));
    CHECK(found.strays.at(0).why == Why::no_name);
    CHECK(found.strays.at(1).load().files == Files{{"helper.py", "2"}});
    CHECK_THAT(found.warnings.back().sentence(), Has("not clear whose they are: main.py"));
}

TEST_CASE_METHOD(AddedWork, "Namesakes, strangers and another class are asked about", "[intake]") {
    CHECK(add({{"a/Alex Twin.py", "1"}, {"a/Cy Day.py", "1"}}, {"a"}) ==
          "?Alex Twin.py ?Cy Day.py");
    CHECK(found.strays[0].why == Why::namesakes);
    CHECK(found.strays[0].could_be.size() == 2);
    CHECK(found.strays[1].why == Why::unknown);

    const File other{"other.zip", zip_of({{"Cy Day_8_assignsubmission_file/a.py", "1"},
                                          {"Di Fox_21_assignsubmission_file/a.py", "1"}})};
    CHECK(add({other}, {"other.zip"}) == "?Cy Day (8) ?Di Fox (21)");
    CHECK(found.strays[0].why == Why::other_class);
}

TEST_CASE_METHOD(AddedWork, "Two zips and a worksheet are one class and its list", "[intake]") {
    options = {.ask = GENERATE(true, false)};
    const Files files{{"drop/a.zip", zip_of({{"Ann Lee_7_assignsubmission_file/a.py", "1"}})},
                      {"drop/b.zip", zip_of({{"Bo Ray_8_assignsubmission_file/b.py", "1"}})},
                      {"drop/Grades.csv", worksheet_with("2026-10-13")}};
    for (const Strings& paths :
         {Strings{"drop"}, {"drop/Grades.csv", "drop/a.zip", "drop/b.zip"}}) {
        CHECK(add(files, paths) == "7:a.py 8:b.py");
        CHECK(found.layout == "Moodle");
        CHECK(found.entries.size() == 4);
        CHECK(found.class_list.value_or(File{}).content == files[2].content);
    }
}

TEST_CASE_METHOD(AddedWork, "The newest worksheet gives the times", "[intake]") {
    const auto time_after = [&](const std::string& time) {
        add({{"sheet.csv", worksheet_with(time)}}, {"sheet.csv"});
        return found.entries.at(1).person.handed_in;
    };
    CHECK(time_after("2026-10-14") == intake::parse_moment("2026-10-14"));
    CHECK(time_after("2026-10-10") == intake::parse_moment("2026-10-12"));
    CHECK_FALSE(found.class_list);
    options.keep_roster = true;
    CHECK(time_after("2026-10-14") == intake::parse_moment("2026-10-12"));
}

TEST_CASE_METHOD(AddedWork, "In a plain class, each entry is still a student", "[intake]") {
    options = {.known = {{"s1", "s1"}}};
    CHECK(add({{"c/s1.py", "1"}, {"c/late.py", "1"}, {"c/s3.csv", "Name,Age\nRex,3\n"}}, {"c"}) ==
          "late:late.py s1:s1.py s3:s3.csv");
}

TEST_CASE("A refusal can be shown without its folder", "[intake]") {
    try {
        intake::parse_roster("Colour,Size\nred,3\n", "/tmp/upload-1/list.csv");
        FAIL("it was read");
    } catch (const intake::Refusal& refusal) {
        CHECK(refusal.brief().starts_with("list.csv, line 1: no column"));
    }
}

}  // namespace grader::test
