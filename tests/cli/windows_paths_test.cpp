#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

/// Runs `grader` as under WSL, whose `wslpath` here knows only drive C:, in the folder `c`.
Finished under_wsl(const Workspace& workspace, const Strings& arguments) {
    const std::string tool = workspace.write("bin/wslpath", R"(#!/bin/sh
case $2 in C:*) printf '%s\n' "$PWD/c${2#C:}" | tr '\\' / ;; *) exit 1 ;; esac)");
    fs::permissions(tool, fs::perms::owner_all);
    Strings command{"env", "WSL_DISTRO_NAME=grader",
                    "PATH=" + workspace.path("bin") + ":/usr/bin:/bin", program_path()};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return workspace.run(command);
}

}  // namespace

TEST_CASE("Windows paths work under WSL", "[wsl]") {
    const Workspace workspace;
    REQUIRE(under_wsl(workspace, {"new", R"(C:\Year 9\sums)"}).status == 0);
    workspace.write("c/Year 9/class/ann.py", workspace.read("c/Year 9/sums/reference.py"));
    const Finished marked = under_wsl(
        workspace, {"mark", "C:/Year 9/sums", R"(.\c\Year 9\class)", "-o", R"(C:\Year 9\out)"});
    CHECK(marked.status == 0);
    CHECK(under_wsl(workspace, {"decide", R"(C:\Year 9\out)", "ann", "small", "1", "--note",
                                R"(C:\ is not a sum)"})
              .status == 0);
    CHECK_THAT(workspace.read("c/Year 9/out/feedback/ann.html"), Has(R"(C:\ is not a sum)"));
}

TEST_CASE("A Windows path that leads nowhere is refused with the cure", "[wsl]") {
    const auto [path, cure] = GENERATE(table<std::string, std::string>(
        {{"C:Year9sums", "single quotes"}, {R"(\\school\share\sums)", "copy the files"}}));
    const Finished refused = under_wsl(Workspace(), {"new", path});
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has(path) && Has(cure));
}

}  // namespace grader::test
