#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

nlohmann::json marked_munchkins(const Workspace& workspace, const std::string& folder) {
    const Finished run = workspace.grader({"mark", "monsters-munchkins", folder, "-o", "out"});
    INFO(run.err);
    REQUIRE(run.status == 0);
    return nlohmann::json::parse(workspace.read("out/results.json")).at("students");
}

/// Writes a student for each ending, and returns what each should lose.
std::map<std::string, std::string> write_endings(const Workspace& workspace) {
    const std::string start = read_file(source_path("tests/rubrics/answers/munchkins_start.py"));
    const std::string endings =
        read_file(source_path("tests/rubrics/answers/munchkins_endings.txt"));
    const Strings parts = split(replace_all(endings, "\n=== ", "\f"), '\f');
    std::map<std::string, std::string> losses;
    for (std::size_t index = 1; index < parts.size(); ++index) {
        const Strings heading = split(lines_of(parts[index]).front(), ':');
        const std::string code = parts[index].substr(parts[index].find('\n') + 1) + "\n";
        const std::size_t kept = code.starts_with("# no search")  ? start.find("def enter")
                                 : code.starts_with("# no tests") ? start.find("assert")
                                                                  : start.size();
        workspace.write("class/" + heading[0] + ".py",
                        start.substr(0, code.starts_with("# alone") ? 0 : kept) + code);
        losses[heading[0]] = heading[1];
    }
    return losses;
}

}  // namespace

TEST_CASE("Each way of showing, faking or spoiling a path gets the scheme's marks", "[munchkins]") {
    const Workspace workspace;
    const auto losses = write_endings(workspace);
    const nlohmann::json students = marked_munchkins(workspace, "class");
    REQUIRE(students.size() == losses.size());
    for (const nlohmann::json& student : students) {
        std::string lost;
        for (const nlohmann::json& section : student.at("sections")) {
            for (const nlohmann::json& line : section.at("criteria")) {
                if (line.at("verdict") != "earned") {
                    lost += " " + line.at("id").get<std::string>() +
                            (line.at("verdict") == "review" ? "?" : "");
                }
            }
        }
        INFO(student.at("id"));
        CHECK(lost == losses.at(student.at("id")));
    }
}

TEST_CASE("The munchkins rubric verifies, and not with a broken reference", "[munchkins]") {
    const Workspace workspace;
    CHECK(workspace.grader({"verify", "monsters-munchkins"}).status == 0);

    const std::string model = "reference/monsters-munchkins/munchkins.py";
    workspace.write("rubric.yaml",
                    replace_all(read_file(source_path("rubrics/monsters-munchkins/rubric.yaml")),
                                "../../" + model, "model.py"));
    workspace.write("model.py",
                    replace_all(read_file(source_path(model)), "munchkins == 0 or ", ""));
    const Finished run = workspace.grader({"verify", "rubric.yaml"});
    CHECK(run.status == 1);
    CHECK(contains(run.out + run.err, "gave False; it should be True"));
}

TEST_CASE("Munchkins feedback mentions a misnaming, a boat for 3 and another language",
          "[munchkins]") {
    const Workspace workspace;
    const auto feedback = [&](const std::string& path) {
        return workspace.grader({"try", "monsters-munchkins", path, "--json"}).out;
    };
    const std::string sample = source_path("fixtures/monsters-munchkins/class/");
    CHECK(contains(feedback(sample + "m05"), "Your `isGoal` was marked as `goal`."));
    CHECK(contains(feedback(sample + "m03"), "a boat for 3"));
    CHECK_FALSE(contains(feedback(sample + "m01"), "a boat for 3"));
    const std::string java = feedback(
        workspace.write("River.java", "class River { public static void main(String[] a) {} }\n"));
    CHECK(nlohmann::json::parse(java).at("total") == 0);
    CHECK(contains(java, "must be done in Python"));
}

}  // namespace grader::test
