#include <random>

#include "tests/intake/helpers.hpp"

namespace grader::test {

TEST_CASE("Each kind of tar gives the same class", "[intake]") {
    const Workspace space;
    space.write("class/Zoë/main.py", "print(1)\n");
    space.write("class/bo.py", "print(2)\n");
    const std::string kind = GENERATE("", "gz", "bz2", "xz");
    run_python(space,
               "import tarfile\nwith tarfile.open('c', 'w:" + kind + "') as t: t.add('class')");
    const intake::Class found = intake::read_class({space.path("c")});
    REQUIRE(ids_in(found) == Strings{"Zoë", "bo"});
    CHECK(found.entries[0].load().files == Files{{"main.py", "print(1)\n"}});
}

TEST_CASE("7z, zstd and Zip64 archives give the same class", "[intake]") {
    const Workspace space;
    space.write("class/ann/main.py", "print(1)\n");
    space.write("class/bo.py", "print(2)\n");
    REQUIRE(space.run({"cmake", "-E", "tar", "cf", "c.7z", "--format=7zip", "class"}).status == 0);
    REQUIRE(space.run({"cmake", "-E", "tar", "cf", "c.tar.zst", "--zstd", "class"}).status == 0);
    run_python(space,
               "import shutil, zipfile; zipfile.ZIP_FILECOUNT_LIMIT = 1\n"
               "shutil.make_archive('c', 'zip', 'class')");
    REQUIRE(contains(space.read("c.zip"), "PK\6\7"));
    for (const char* name : {"c.7z", "c.tar.zst", "c.zip"}) {
        const intake::Class found = intake::read_class({space.path(name)});
        REQUIRE(ids_in(found) == Strings{"ann", "bo"});
        CHECK(found.entries[0].load().files == Files{{"main.py", "print(1)\n"}});
    }
}

TEST_CASE("A student with too many files keeps their source, or else goes to review", "[intake]") {
    const std::string extension = GENERATE(".csv", ".py");
    Files files{{"ann/main.py", "print(1)\n"}, {"bo.py", "print(2)\n"}};
    for (int number = 0; number < 5000; ++number) {
        files.push_back({"ann/" + std::to_string(number) + extension, ""});
    }
    const Submission ann = class_of(files).entries.at(0).load();
    CHECK(ann.files.back().path == (extension == ".py" ? "unread" : "main.py"));
    CHECK_THAT(join(ann.notes, "\n"), Has("limit of 5000 files"));
}

TEST_CASE("A zip from an old Windows has its names read as CP437", "[intake]") {
    const Workspace space;
    const std::string zip = zip_of({{"Zo#\\main.py", "1"}, {"bo\\main.py", "2"}});
    const intake::Class found =
        intake::read_class({space.write("c.zip", replace_all(zip, "Zo#", "Zo\x89"))});
    REQUIRE(ids_in(found) == Strings{"Zoë", "bo"});
    CHECK(paths_in(found.entries[0].load()) == Strings{"main.py"});
}

TEST_CASE("A zip cut anywhere is refused, even just after a zip inside it", "[intake]") {
    const Workspace space;
    space.write("ann.zip", zip_of({{"a.py", "1"}, {"b.py", "2"}}));
    run_python(space,
               "import zipfile\nwith zipfile.ZipFile('c.zip', 'w') as z:\n"
               "  z.write('ann.zip'); z.writestr('bo.py', 'print(2)')");
    const std::string whole = space.read("c.zip");
    CHECK(ids_in(intake::read_class({space.path("c.zip")})) == Strings{"ann", "bo"});
    for (std::size_t length = 2; length < whole.size(); ++length) {
        CHECK_THROWS_WITH(intake::read_class({space.write("cut.zip", whole.substr(0, length))}),
                          Has("cut.zip: this file is truncated"));
    }
}

TEST_CASE("A tar that is cut short is refused, even between two files", "[intake]") {
    const Workspace space;
    space.write("ann.py", "print(1)\n");
    space.write("bo.py", "print(2)\n");
    REQUIRE(space.run({"tar", "cf", "c.tar", "ann.py", "bo.py"}).status == 0);
    REQUIRE(space.run({"tar", "czf", "c.tgz", "ann.py", "bo.py"}).status == 0);
    for (const std::string& cut :
         {space.read("c.tar").substr(0, 1024), space.read("c.tar").substr(0, 700),
          space.read("c.tgz").substr(0, 90)}) {
        CHECK_THROWS_WITH(intake::read_class({space.write("cut", cut)}), Has("truncated"));
    }
}

TEST_CASE("An archive that cannot be opened gives its cause", "[intake]") {
    const Workspace space;
    const auto read = [&](const std::string& bytes) {
        intake::read_class({space.write("c.zip", bytes)});
    };
    const auto with_field = [](std::size_t in_file_header, char value) {
        std::string zip = zip_of({{"ann.py", "print(1)\n"}});
        zip[in_file_header] = value;
        zip[zip.find("PK\1\2") + in_file_header + 2] = value;
        return zip;
    };
    CHECK_THROWS_WITH(read(with_field(6, 9)), Has("encrypted"));
    CHECK_THROWS_WITH(read(with_field(8, 9)), Has("not supported"));
    CHECK_THROWS_WITH(read("Rar!\x1A\7"), Has("RAR"));
    CHECK_THROWS_WITH(read("<html>Please log in</html>"), Has("not a zip"));
    CHECK_THROWS_WITH(read(""), Has("empty"));
}

TEST_CASE("An archive past a limit is refused before it is unpacked", "[intake]") {
    const Workspace space;
    run_python(space,
               "import zipfile\nwith zipfile.ZipFile('huge.zip', 'w') as z:\n"
               "  for n in 'abc': z.writestr(n, 'x'); z.getinfo(n).file_size = 2**31 - 1\n"
               "with zipfile.ZipFile('many.zip', 'w') as z:\n"
               "  for n in range(5001): z.writestr(f'{n}.py', '')");
    const Submission many = answer_of({{"many.zip", space.read("many.zip")}});
    CHECK(paths_in(many) == Strings{"many.zip"});
    CHECK_THAT(join(many.notes, "\n"), Has("limit of 5000 files"));
    std::string huge = space.read("huge.zip");
    for (auto at = huge.find("PK\3\4"); at != std::string::npos; at = huge.find("PK\3\4", at + 1)) {
        huge.replace(at + 22, 4, "\xFF\xFF\xFF\x7F");
    }
    CHECK_THROWS_WITH(intake::read_class({space.write("huge.zip", huge)}), Has("limit of 4096 MB"));
}

TEST_CASE("Paths that lead out of a class's archive are no students", "[intake]") {
    const intake::Class found =
        class_of({{"ann.py", "1"}, {"../up.py", "2"}, {"/top/root.py", "3"}});
    CHECK(ids_in(found) == Strings{"ann"});
    CHECK_THAT(join(intake::sentences(found.warnings), "\n"), Has("top/root.py and up.py"));
    CHECK(ids_in(class_of({{"../class/ann.py", "1"}, {"../class/bo.py", "2"}})) ==
          Strings{"ann", "bo"});
}

TEST_CASE("A zip with a damaged byte is refused, or gives the files' true contents", "[intake]") {
    const Workspace space;
    const std::string code = "for n in range(10):\n    print(n * n)\n";
    const std::string whole = zip_of({{"ann/main.py", code}, {"bo/main.py", code}});
    std::mt19937 random(5);
    int refused = 0;
    for (int trial = 0; trial < 200; ++trial) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = static_cast<char>(random());
        try {
            for (const auto& entry : intake::read_class({space.write("c.zip", damaged)}).entries) {
                for (const File& file : entry.load().files) {
                    CHECK((file.content == code || file.path == "unread"));
                }
            }
        } catch (const InputError&) {
            ++refused;
        }
    }
    CHECK(refused > 20);
}

}  // namespace grader::test
