#include <sys/stat.h>

#include <future>

#include "grader/base/encoding.hpp"
#include "tests/intake/helpers.hpp"

namespace grader::test {

using intake::read_class;

TEST_CASE("A file's id is its name without the extension, and a folder's is its whole name",
          "[intake]") {
    const Workspace space;
    for (const char* path :
         {"ann.py", "ann.txt", "bo.v2/main.py", "cy.lee.py", "dee", "obj/a.py", ".DS_Store"}) {
        space.write(std::string("class/") + path, "print(1)\n");
    }
    fs::create_directory(space.path("class/empty"));
    const intake::Class found = read_class({space.path("class")});
    CHECK(found.layout == "plain");
    REQUIRE(ids_in(found) == Strings{"ann", "bo.v2", "cy.lee", "dee", "empty", "obj"});
    CHECK(paths_in(found.entries[0].load()) == Strings{"ann.py", "ann.txt"});
    CHECK(paths_in(found.entries[1].load()) == Strings{"main.py"});
    CHECK(found.entries[4].load().files.empty());
    CHECK_THAT(join(intake::sentences(found.warnings), "\n"), Has(".DS_Store"));
}

TEST_CASE("Windows' side files are neither students nor their work", "[intake]") {
    // Copying tools keep the colon, swap it for a private character or an underscore, or drop it.
    for (const std::string colon : {":", "\uF03A", "_", ""}) {
        CAPTURE(colon);
        const Workspace space;
        for (const std::string path : {"class/ann.py", "class/bo/main.py"}) {
            space.write(path, "print(1)\n");
            space.write(join(Strings{path, "Zone.Identifier"}, colon), "[ZoneTransfer]\r\n");
        }
        const intake::Class found = read_class({space.path("class")});
        REQUIRE(ids_in(found) == Strings{"ann", "bo"});
        CHECK(paths_in(found.entries[0].load()) == Strings{"ann.py"});
        CHECK(paths_in(found.entries[1].load()) == Strings{"main.py"});
    }
}

TEST_CASE("Only an archive's lone top folder is looked through, and only once", "[intake]") {
    const Workspace space;
    space.write("class/ann/main.py", "print(1)\n");
    CHECK(ids_in(read_class({space.path("class")})) == Strings{"ann"});
    CHECK(ids_in(class_of({{"class/ann/main.py", "1"}, {"__MACOSX/class/._ann", "1"}})) ==
          Strings{"ann"});
    CHECK(ids_in(class_of({{"Ann Lee_7_assignsubmission_file/main.py", "1"}})) == Strings{"7"});
}

TEST_CASE("One id in two paths is one student, and the later file counts", "[intake]") {
    const Workspace space;
    space.write("first/ann/main.py", "old\n");
    space.write("first/ann/data.txt", "data\n");
    space.write("second/ann/main.py", "new\n");
    const Submission ann =
        read_class({space.path("first"), space.path("second")}).entries.at(0).load();
    CHECK(ann.files == Files{{"data.txt", "data\n"}, {"main.py", "new\n"}});
    CHECK_THAT(join(ann.notes, "\n"), Has("main.py came twice"));
}

TEST_CASE("A results folder inside the class is not a student", "[intake]") {
    const Workspace space;
    space.write("class/ann.py", "1");
    space.write("class/results/marks.csv", "1");
    CHECK(ids_in(read_class({space.path("class")}, {.skip = {space.path("class/results")}})) ==
          Strings{"ann"});
}

TEST_CASE("Links and pipes are never read, and their owner is not missing", "[intake]") {
    const Workspace space;
    space.write("class/ann/main.py", "secret\n");
    fs::create_directory(space.path("class/bo"));
    fs::create_symlink("../ann/main.py", space.path("class/bo/main.py"));
    fs::create_directory_symlink("ann", space.path("class/cy"));
    REQUIRE(::mkfifo(space.path("class/dee.py").c_str(), 0600) == 0);
    const std::string path = GENERATE("class", "class.tar.gz");
    REQUIRE(space.run({"tar", "czf", "class.tar.gz", "class"}).status == 0);
    const intake::Class found = read_class({space.path(path)});
    REQUIRE(ids_in(found) == Strings{"ann", "bo", "cy", "dee"});
    for (std::size_t at = 1; at < 4; ++at) {
        const Submission student = found.entries[at].load();
        REQUIRE(student.files.size() == 1);
        CHECK(detect_encoding(student.files[0].content).empty());
        CHECK_THAT(join(student.notes, "\n"), Has(at < 3 ? "link" : "not an ordinary file"));
    }
}

TEST_CASE("A path with no work in it is refused", "[intake]") {
    const Workspace space;
    CHECK_THROWS_WITH(read_class({space.path("nowhere")}), Has("nowhere: No such file"));
    CHECK_THROWS_WITH(read_class({space.path()}), Has("there is no work here"));
    CHECK_THROWS_AS(intake::read_answer(space.path("nowhere.py")), InputError);
}

TEST_CASE("Students load from many threads after the archive has gone", "[intake]") {
    Files files;
    for (int number = 100; number < 140; ++number) {
        files.push_back(
            {std::to_string(number) + ".py", std::string(5000, '#') + std::to_string(number)});
    }
    const intake::Class found = class_of(files);
    std::vector<std::future<Submission>> loads;
    loads.reserve(files.size());
    for (const intake::Entry& entry : found.entries) {
        loads.push_back(std::async(std::launch::async, entry.load));
    }
    for (std::size_t at = 0; at < files.size(); ++at) {
        CHECK(loads.at(at).get().files == Files{files[at]});
    }
}

}  // namespace grader::test
