#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

TEST_CASE("new writes a rubric that works, and never overwrites", "[language][new]") {
    const Workspace workspace;
    REQUIRE(workspace.grader({"new", "it's week #1/"}).status == 0);
    CHECK(workspace.grader({"verify", "it's week #1"}).status == 0);
    CHECK_THAT(workspace.read("it's week #1/rubric.yaml"), Has(R"(id: "it's week #1")"));

    workspace.write("mine/rubric.yaml", "my work");
    const Finished again = workspace.grader({"new", "mine"});
    CHECK(again.status == 2);
    CHECK_THAT(again.err, Has("mine/rubric.yaml"));
    CHECK(workspace.read("mine/rubric.yaml") == "my work");
    CHECK_FALSE(fs::exists(workspace.path("mine/reference.py")));
}

TEST_CASE("new turns cases into exact criteria of one mark", "[language][new]") {
    const Workspace workspace;
    for (const auto& [path, content] : std::map<std::string, std::string>{{"2.in", "a\n"},
                                                                          {"2.out", "a\n"},
                                                                          {"10.IN", "b\r\n"},
                                                                          {"10.ans", "b\r\n"},
                                                                          {"more/x: y.in", "c\n"},
                                                                          {"more/x: y.out", "C\n"},
                                                                          {"._2.in", ""},
                                                                          {"notes.txt", ""}}) {
        workspace.write("given/" + path, content);
    }
    REQUIRE(workspace.grader({"new", "echo", "--from-cases", "given"}).status == 0);
    fs::remove_all(workspace.path("given"));
    const Finished tried =
        workspace.grader({"try", "echo", workspace.write("a.py", "print(input())\n"), "--json"});
    INFO(tried.err);
    const nlohmann::json student = nlohmann::json::parse(tried.out);
    Strings verdicts;
    for (const nlohmann::json& criterion : student["sections"][0]["criteria"]) {
        verdicts.push_back(criterion["id"].get<std::string>() + " " +
                           criterion["verdict"].get<std::string>());
    }
    CHECK(verdicts == Strings{"2 earned", "10 earned", "more-x: y lost"});
    CHECK(student["total"] == 2);
}

TEST_CASE("new refuses cases that do not pair up, and writes nothing", "[language][new]") {
    const Workspace workspace;
    workspace.write("given/one.in", "");
    workspace.write("given/two.out", "");
    const Finished refused = workspace.grader({"new", "made", "--from-cases", "given"});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has("add one.out") && Has("add two.in"));
    CHECK(workspace.grader({"new", "made", "--from-cases", "absent"}).status == 2);
    CHECK_FALSE(fs::exists(workspace.path("made")));
}

}  // namespace grader::test
