#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

/// "VERDICT: MESSAGE" for each criterion, by its id.
std::map<std::string, std::string> farmer_lines(const std::string& path) {
    const Finished run = Workspace().grader({"try", "farmer-prolog", path, "--json"});
    INFO(run.err);
    REQUIRE(run.status == 0);
    const auto student = nlohmann::json::parse(run.out);
    std::map<std::string, std::string> lines;
    for (const nlohmann::json& section : student.at("sections")) {
        for (const nlohmann::json& line : section.at("criteria")) {
            lines[line.at("id")] = line.at("verdict").get<std::string>() + ": " +
                                   line.at("message").get<std::string>();
        }
    }
    return lines;
}

std::map<std::string, std::string> farmer_variant(const std::string& name) {
    return farmer_lines(source_path("fixtures/farmer-prolog/variants/class/" + name));
}

}  // namespace

TEST_CASE("Farmer feedback names the fault", "[prolog]") {
    CHECK_THAT(farmer_variant("dfs-named-bfs")["bfs-strategy"],
               Has("lost: This search is depth-first"));
    CHECK_THAT(farmer_variant("typed-bfs")["bfs-solution"], Has("lost: The path is typed in"));
    CHECK_THAT(farmer_variant("two-in-the-boat")["dfs-sound"], Has("alone or with one thing"));
    CHECK_THAT(farmer_variant("deepening")["bfs-strategy"],
               Has("review: This search is iterative"));
    auto endless = farmer_variant("no-cycle-check");
    CHECK_THAT(endless["dfs-solution"], Has("lost: `?- dfs(Path).` never gives a path"));
    CHECK_THAT(endless["bfs-cycles"], Has("repeats a state"));
}

TEST_CASE("Lisp earns nothing for Prolog, and is told why", "[prolog]") {
    CHECK_THAT(farmer_variant("lisp-named-pl")["dfs-start"], Has("lost") && Has("written in Lisp"));
    CHECK_THAT(
        farmer_lines(source_path("fixtures/farmer-prolog/class/p05"))["dfs-start"],
        Has("lost: Your answer is written in Lisp, but this assignment must be done in Prolog"));
}

TEST_CASE("A search whose states cannot be read loses none of the search's marks", "[prolog]") {
    const Workspace workspace;
    auto lines = farmer_lines(workspace.write("bits.pl", R"(
start(0).
unsafe(S) :- member(S, [3,6,7,8,9,12]).
s(A, B) :- member(M, [8,9,10,12]), ( A /\ M =:= 0 ; A /\ M =:= M ), B is A xor M, \+ unsafe(B).
go([15|R], [15|R]).
go([S|R], P) :- s(S, N), \+ member(N, R), go([N,S|R], P).
dfs(P) :- start(S), go([S], P).
)"));
    for (const std::string id :
         {"start", "sound", "complete", "solution", "both", "cycles", "strategy", "steps"}) {
        INFO(id);
        CHECK_THAT(lines["dfs-" + id], Has("review"));
    }
}

TEST_CASE("The farmer rubric verifies, and not with a broken reference", "[prolog]") {
    const Workspace workspace;
    CHECK(workspace.grader({"verify", "farmer-prolog"}).status == 0);

    workspace.write("rubric.yaml",
                    replace_all(read_file(source_path("rubrics/farmer-prolog/rubric.yaml")),
                                "../../reference/farmer-prolog", "model.pl"));
    workspace.write("model.pl",
                    replace_all(read_file(source_path("reference/farmer-prolog/farmer.pl")),
                                "unsafe((w,e,_,e)).", ""));
    const Finished run = workspace.grader({"verify", "rubric.yaml"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out + run.err, Has("the goat is left with the cabbage"));
}

}  // namespace grader::test
