#include <nlohmann/json.hpp>

#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

/// Earns 2 of the 3 marks of the rubric that `new` writes, and loses the hidden one.
constexpr const char* adds_positives = R"(a = int(input("First number: "))
b = int(input("Second number: "))
print("The sum is", abs(a + b))
)";

}  // namespace

TEST_CASE("try fails a job under a mark, and writes JUnit all the same", "[authoring]") {
    const Workspace workspace;
    workspace.write("a.py", adds_positives);
    output_of(workspace.grader({"new", "r"}));
    CHECK(reaches(workspace, "r", "a.py", 2));
    const Finished under =
        workspace.grader({"try", "r", "a.py", "--fail-under", "2.5", "--junit", "out/marks.xml"});
    CHECK(under.status == 1);
    CHECK_THAT(under.err, Has("2 marks earned, which is under 2.5"));
    CHECK_THAT(workspace.read("out/marks.xml"), Has(R"(tests="2" failures="1")") && !Has("-5"));
    CHECK(workspace.grader({"try", "r", "a.py", "--fail-under", "80"}).status == 2);
}

TEST_CASE("try --watch marks each save, even one that first removes the file", "[authoring]") {
    const Workspace workspace;
    workspace.write("a.py", adds_positives);
    const Strings results = lines_of(output_of(script(workspace, R"(grader new r >/dev/null
        coproc timeout 120 grader try r a.py --watch --json
        trap 'kill $COPROC_PID' EXIT
        head -n 1 <&"${COPROC[0]}"
        rm a.py; sleep 0.7; cp r/reference.py a.py
        head -n 1 <&"${COPROC[0]}")")));
    REQUIRE(results.size() == 2);
    CHECK(nlohmann::json::parse(results[0])["total"] == 2);
    CHECK(nlohmann::json::parse(results[1])["total"] == 3);
}

TEST_CASE("the Gradescope scripts mark a submission in Gradescope's folders", "[authoring]") {
    const Workspace workspace;
    workspace.write("autograder/submission/a.py", adds_positives);
    workspace.write("mock/apt-get", "#!/bin/sh\necho \"apt-get $*\"\n");
    output_of(script(workspace, R"(set -e
        grader new r; echo 'languages: python' >>r/rubric.yaml; grader gradescope r -o auto.zip
        rm -r r; python3 -m zipfile -e auto.zip autograder/source; chmod +x mock/apt-get
        cp autograder/source/run_autograder autograder)"));
    const Strings set_up{"bash", "-c", "PATH=$PWD/mock:$PATH bash autograder/source/setup.sh"};
    CHECK_THAT(output_of(workspace.run(set_up)), Has("bubblewrap libseccomp2 python3\n"));
    output_of(workspace.run({"bash", "autograder/run_autograder"}));
    CHECK_FALSE(fs::exists(workspace.path("autograder/source/grader/share")));
    CHECK_FALSE(fs::exists(workspace.path("autograder/source/rubric/reference.py")));
    const auto results = nlohmann::json::parse(workspace.read("autograder/results/results.json"));
    CHECK(results["score"] == 2);
    CHECK(results["tests"][0]["score"] == 2);
    CHECK(results["tests"][1] == nlohmann::json{{"name", "Adds negative numbers"},
                                                {"score", 0},
                                                {"max_score", 1},
                                                {"output", ""},
                                                {"visibility", "after_published"}});

    // Gradescope's images have other libraries than the machine that made the zip.
    const Finished traced = workspace.run(
        {"env", "LD_DEBUG=libs", "bash", "autograder/source/run_grader", "--version"});
    const std::string loading = traced.err.substr(traced.err.find("source/grader/lib"));
    CHECK_THAT(loading, Has("source/grader/lib/libc.so") && !Has("ld.so.cache") &&
                            !Has("system search path"));

    workspace.write("autograder/source/rubric/rubric.yaml", "damaged");
    CHECK(script(workspace, "bash autograder/run_autograder").status == 2);
    CHECK_FALSE(fs::exists(workspace.path("autograder/results/results.json")));

    workspace.write("mock/ldd", "#!/bin/sh\necho \"libc.so.6: version GLIBC_2.34 not found\"\n");
    fs::permissions(workspace.path("mock/ldd"), fs::perms::owner_all);
    const Finished too_old = workspace.run(set_up);
    CHECK(too_old.status == 1);
    CHECK_THAT(too_old.out + too_old.err, Has("Choose Ubuntu 22.04") && !Has("apt-get"));

    workspace.write("autograder/source/grader/lib/libc.so.6", "for another processor");
    const Finished refused = workspace.run(set_up);
    CHECK(refused.status == 1);
    CHECK_THAT(refused.out + refused.err, Has("Make the zip again") && !Has("apt-get"));
}

// Only a build on Debian 12, or on something older, makes this promise.
#if __GLIBC_MINOR__ <= 36
TEST_CASE("what runs inside the sandbox fits the C library of Gradescope's image", "[authoring]") {
    const std::string newest = output_of(
        script(Workspace(), "find '" + (install_prefix() / "libexec").string() + R"(' -type f |
        xargs -d '\n' objdump -p | grep -oP 'GLIBC_2\.\K\d+' | sort -n | tail -n 1)"));
    CHECK(std::stoi(newest) <= 35);
}
#endif

TEST_CASE("each command that runs programs can be told to do without isolation", "[authoring]") {
    const std::string command = GENERATE("mark", "try", "verify", "new", "record", "handout",
                                         "gradescope", "serve", "doctor");
    CHECK_THAT(output_of(Workspace().grader({command, "--help"})), Has("--allow-no-isolation"));
}

TEST_CASE("completion offers commands and their own options", "[authoring]") {
    CHECK(output_of(script(Workspace(), R"(source <(grader completion)
        COMP_WORDS=(grader rec); COMP_CWORD=1; _grader; echo "${COMPREPLY[@]}"
        COMP_WORDS=(grader try r --w); COMP_CWORD=3; _grader; echo "${COMPREPLY[@]}")")) ==
          "record\n--watch\n");
}

}  // namespace grader::test
