#include "tests/intake/helpers.hpp"

namespace grader::test {

TEST_CASE("Each platform's download is known, as a folder too", "[intake]") {
    const auto [layout, ids] = GENERATE(table<std::string, Strings>({
        {"Moodle", {"50711", "50712", "50713", "50714"}},
        {"Canvas", {"48211", "48212", "48213", "48214"}},
        {"Blackboard", {"atwin1", "atwin2", "stardy", "z_sample"}},
        {"Brightspace", {"204811", "204812", "204813", "204814"}},
        {"Teams", {"Alex Twin", "Alex Twin (1)", "Sam Tardy", "Zoë Sample"}},
        {"Gradescope", {"1001", "1002", "1003", "1004"}},
    }));
    const intake::Class found =
        intake::read_class({source_path("fixtures/platforms/" + lower(layout) + "/download")});
    CHECK(found.layout == layout);
    CHECK(ids_in(found) == ids);
    for (const intake::Entry& entry : found.entries) {
        CHECK(std::ranges::count(paths_in(entry.load()), "old.py") == 0);
    }
}

TEST_CASE("Moodle's three namings give one student", "[intake]") {
    const std::string path = GENERATE("Ann Lee_7_assignsubmission_file/my_main.py",
                                      "Ann Lee_7_assignsubmission_file_/my_main.py",
                                      "Ann Lee_7_assignsubmission_file_my_main.py");
    const intake::Class found = class_of(
        {{path, "1"}, {"Ann Lee_7_assignsubmission_onlinetext/onlinetext.html", "<p></p>"}});
    REQUIRE(ids_in(found) == Strings{"7"});
    CHECK(found.entries[0].person.name == "Ann Lee");
    CHECK(paths_in(found.entries[0].load()) == Strings{"my_main.py"});
}

TEST_CASE("Canvas's numbering of a second upload is undone, and a student's own is not",
          "[intake]") {
    const auto load = [](Files files) {
        int file_id = 9998;
        for (File& file : files) {
            file.path = "leeann_48213_" + std::to_string(++file_id) + "_" + file.path;
        }
        return class_of(files).entries.at(0).load().files;
    };
    CHECK(load({{"Main-1.java", "a"}}) == Files{{"Main.java", "a"}});
    CHECK(load({{"Main-0f8fad5b-d9cb-469f-a165-70867728950e.java", "a"}}) ==
          Files{{"Main.java", "a"}});
    CHECK(load({{"main.py", "old"}, {"main-1.py", "new"}}) == Files{{"main.py", "new"}});
    for (const Files& own : {Files{{"part-1.py", "a"}, {"part-2.py", "b"}},
                             Files{{"level-1.txt", "a"}, {"main.py", "open('level-1.txt')"}}}) {
        CHECK(load(own) == own);
    }
}

TEST_CASE("Canvas's anonymous and late names are read", "[intake]") {
    const intake::Class found =
        class_of({{"anon_aB3xZ_9917345_main.py", "1"}, {"LATE_anon_Qq12w_9917346_main.py", "2"}});
    REQUIRE(ids_in(found) == Strings{"Qq12w", "aB3xZ"});
    CHECK(found.entries[0].person.late);
    CHECK_FALSE(found.entries[1].person.late);
}

TEST_CASE("Plain names with numbers in them are not taken for Canvas's", "[intake]") {
    const Strings names =
        GENERATE(Strings{"lab_3_1_ann", "lab_3_2_bo"}, Strings{"ann_3_1_final", "bo_3_2_final"},
                 Strings{"hw_3_20260101_ann", "hw_3_20260101_bo"},
                 Strings{"ann_2026_10_12", "bo_2026_10_13"}, Strings{"ann", "bo_12_3456_a", "cy"});
    Files files;
    for (const std::string& name : names) {
        files.push_back({name + ".py", "1"});
    }
    CHECK(ids_in(class_of(files)) == names);
}

TEST_CASE("Only Blackboard's latest attempt counts, with or without receipts", "[intake]") {
    const intake::Class found = class_of({{"Lab_3_a_lee_attempt_2026-10-12-21-04-55_new.py", "1"},
                                          {"Lab_3_a_lee_attempt_2026-10-09-08-00-00_old.py", "2"},
                                          {"Lab_3_bo_attempt_2026-10-09-08-00-00_main.py", "3"}});
    REQUIRE(ids_in(found) == Strings{"a_lee", "bo"});
    CHECK(found.entries[0].person.handed_in == intake::parse_moment("2026-10-12 21:04:55"));
    CHECK(paths_in(found.entries[0].load()) == Strings{"new.py"});
    CHECK_THAT(join(found.entries[0].load().notes, "\n"), Has("old.py"));
}

TEST_CASE("An earlier upload counts only if the latest cannot do without it", "[intake]") {
    const auto kept = [](const File& first, const File& second) {
        const intake::Class found =
            class_of({{"1-2 - Ann Lee - Oct 12, 2026 904 PM/" + first.path, first.content},
                      {"1-2 - Ann Lee - Oct 12, 2026 905 PM/" + second.path, second.content}});
        return join(paths_in(found.entries.at(0).load()), " ") + "; " +
               join(intake::sentences(found.warnings), "");
    };
    CHECK(kept({"Adder.java", "class Adder {}"}, {"Main.java", "new Adder()"}) ==
          "Adder.java Main.java; ");
    CHECK(kept({"main.py", "open('words.txt')"}, {"words.txt", "a"}) == "main.py words.txt; ");
    CHECK(kept({"main.py", "1"}, {"report.pdf", "%PDF"}) == "main.py report.pdf; ");
    CHECK_THAT(kept({"game.py", "1"}, {"game2.py", "print('game over')"}),
               Has("game2.py; Left out") && Has("game.py from Ann Lee"));
}

TEST_CASE("Moodle's editors escape a program, and its plain box does not", "[intake]") {
    const std::string body =
        GENERATE("if a<b and b>c:\n  x = 1\n", "if a&lt;b and b&gt;c:<br>&nbsp; x = 1",
                 "<p dir=\"ltr\">if a&lt;b and b&gt;c:</p><p>&nbsp; x = 1</p>");
    const intake::Class found = class_of({{"Ann Lee_7_assignsubmission_onlinetext/onlinetext.html",
                                           "<html><body>" + body + "</body></html>"}});
    CHECK(found.entries.at(0).load().files.at(0).content == "if a<b and b>c:\n  x = 1\n");
}

TEST_CASE("Each member of a Gradescope group gets the group's work", "[intake]") {
    const intake::Class found =
        class_of({{"submission_1/main.py", "1"},
                  {"submission_metadata.yml",
                   "submission_1:\n  :submitters:\n  - {:name: Ann, :sid: '007'}\n"
                   "  - :name: Bo\n    :sid:\n    :email: bo@example.org\n"}});
    REQUIRE(ids_in(found) == Strings{"007", "bo@example.org"});
    CHECK(found.entries[1].load().files == Files{{"main.py", "1"}});
    CHECK_THROWS_WITH(class_of({{"submission_metadata.yml", "a: [\n"}}),
                      Has("submission_metadata.yml:2:"));
}

}  // namespace grader::test
