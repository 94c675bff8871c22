#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

using Json = nlohmann::json;

std::string sample(const std::string& relative) {
    return source_path("fixtures/languages/" + relative);
}

const Json& only_criterion(const Json& student) {
    return student.at("sections").at(0).at("criteria").at(0);
}

/// Marks each entry of a folder of samples, and hands over its path and its result.
template <typename Judge>
void for_each_sample(const std::string& folder, Judge judge) {
    const Workspace workspace;
    int count = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(sample(folder))) {
        const Finished tried =
            workspace.grader({"try", sample("rubric.yaml"), entry.path(), "--json"});
        INFO(entry.path().filename() << "\n" << tried.out << tried.err);
        CHECK(tried.status == 0);
        if (tried.status == 0) {
            judge(entry.path(), only_criterion(Json::parse(tried.out)));
        }
        ++count;
    }
    CHECK(count > 0);
}

/// Marks one file by a rubric that has these lines at its top level.
Json marked_with(const std::string& keys, const std::string& name, const std::string& code) {
    const Workspace workspace;
    workspace.write("rubric.yaml", read_file(sample("rubric.yaml")) + keys + "\n");
    const Finished tried = workspace.grader({"try", ".", workspace.write(name, code), "--json"});
    INFO(tried.err);
    REQUIRE(tried.status == 0);
    return only_criterion(Json::parse(tried.out));
}

std::string c_greeter(const std::string& start) {
    return "#include <stdio.h>\n" + start +
           "\nchar name[9]; printf(\"Name? \"); if (scanf(\"%8s\", name) == 1) { "
           "printf(\"Hello, %s\", name); } return 0; }\n";
}

}  // namespace

TEST_CASE("Right answers earn the mark, whatever their language and habits", "[language]") {
    for_each_sample("greet", [](const fs::path&, const Json& criterion) {
        CHECK(criterion["verdict"] == "earned");
    });
}

// The faulty line of each sample has a comment that gives the words to expect.
TEST_CASE("A student's mistake is placed and explained", "[language]") {
    for_each_sample("faulty", [](const fs::path& path, const Json& criterion) {
        const std::string code = read_file(path);
        const std::string before = code.substr(0, code.find("says: "));
        const std::string words = lines_of(code.substr(before.size() + 6)).front();
        const std::string message = criterion["message"];
        CHECK(criterion["verdict"] == "lost");
        CHECK_THAT(message, Has(replace_all(words, " */", "")));
        if (!before.ends_with("somewhere ")) {
            CHECK_THAT(message, Has(fmt::format("line {} of `{}`", lines_of(before).size(),
                                                path.filename().string())));
        }
    });
}

TEST_CASE("What cannot be run here goes to review", "[language]") {
    for_each_sample("beyond", [](const fs::path&, const Json& criterion) {
        CHECK(criterion["verdict"] == "review");
    });
}

TEST_CASE("Syntax or a library newer than the compiler never loses a mark", "[language]") {
    for_each_sample("newer", [](const fs::path&, const Json& criterion) {
        CHECK(criterion["verdict"] != "lost");
    });
}

TEST_CASE("The rubric's flags and languages are obeyed", "[language]") {
    const std::string strict = "flags: {c: [-ansi, -pedantic, -Wall, -Wextra, -Werror]}";
    CHECK(marked_with(strict, "a.c", c_greeter("int main(void) {"))["verdict"] == "earned");
    for (const std::string start : {"int main(void) { int idle;", "int main(void) { // A note."}) {
        CHECK(marked_with("", "a.c", c_greeter(start))["verdict"] == "earned");
        CHECK(marked_with(strict, "a.c", c_greeter(start))["verdict"] == "lost");
    }
    const Json refused = marked_with("languages: [java]", "a.c", c_greeter("int main(void) {"));
    CHECK(refused["verdict"] == "lost");
    CHECK_THAT(refused["message"].get<std::string>(), Has("must be done in Java"));
}

TEST_CASE("Any name will do for a file", "[language]") {
    for (const std::string name : {"-o it's \"mine\".c", "@FILE.C"}) {
        CHECK(marked_with("", name, c_greeter("int main(void) {"))["verdict"] == "earned");
    }
    CHECK(marked_with("", "-c, (1).py", "print('Hello,', input('Name? '))")["verdict"] == "earned");
    CHECK(marked_with("", "-a, b; *(1).cs",
                      "Console.Write(\"Name? \"); Console.Write(\"Hello, \" + Console.ReadLine());")
              ["verdict"] == "earned");
}

TEST_CASE("A compiler that eats memory is stopped", "[language]") {
    const Json criterion = marked_with("", "a.c", "#include \"/dev/zero\"\nint main(void) {}\n");
    CHECK(criterion["verdict"] == "review");
}

TEST_CASE("A ready executable is marked", "[language]") {
    const Workspace workspace;
    workspace.write("a.c", c_greeter("int main(void) {"));
    REQUIRE(workspace.run({"gcc", "a.c", "-o", "greeter"}).status == 0);
    const Finished tried = workspace.grader({"try", sample("rubric.yaml"), "greeter", "--json"});
    CHECK(Json::parse(tried.out)["total"] == 1);
}

TEST_CASE("A missing compiler is our fault, and has a cure", "[language]") {
    const Workspace workspace;
    const Strings bare{"env", "GRADER_TOOL_PATH=" + workspace.path(), program_path()};
    const auto run = [&](Strings words) {
        words.insert(words.begin(), bare.begin(), bare.end());
        return workspace.run(words);
    };
    const Finished tried =
        run({"try", sample("rubric.yaml"), sample("greet/c-windows.c"), "--json"});
    CHECK(tried.status == 3);
    CHECK(Json::parse(tried.out)["status"] == "error");
    CHECK(Json::parse(tried.out)["total"].is_null());
    CHECK_THAT(tried.out + tried.err, Has("apt install gcc"));
    CHECK_THAT(run({"doctor"}).out, Has("✗ Java") && Has("apt install default-jdk-headless"));
}

TEST_CASE("A damaged or unwritable cache changes no mark", "[language]") {
    const std::string answer = GENERATE("greet/cpp-project", "greet/java-project");
    const Workspace workspace;
    const auto total = [&](const std::string& cache) {
        const Finished tried =
            workspace.run({"env", "XDG_CACHE_HOME=" + workspace.path(cache), program_path(), "try",
                           sample("rubric.yaml"), sample(answer), "--json"});
        INFO(tried.err);
        return Json::parse(tried.out)["total"];
    };
    CHECK(total("cache") == 1);
    int damaged = 0;
    for (const auto& entry : fs::recursive_directory_iterator(workspace.path("cache"))) {
        if (entry.is_regular_file()) {
            fs::resize_file(entry, entry.file_size() / 2);
            ++damaged;
        }
    }
    CHECK(damaged > 1);
    CHECK(total("cache") == 1);
    workspace.write("not-a-folder", "");
    CHECK(total("not-a-folder") == 1);
}

TEST_CASE("doctor tries every language", "[language]") {
    const Finished doctor = Workspace().grader({"doctor"});
    CHECK(doctor.status == 0);
    CHECK_THAT(doctor.out, Has("✓ Isolation") && !Has("✗"));
    for (const std::string title : {"Python", "C", "C++", "Java", "C#", "JavaScript"}) {
        CHECK_THAT(doctor.out, Has(fmt::format("{:<10} works", title)));
    }
}

}  // namespace grader::test
