#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

std::string build_folder() {
    return fs::path(program_path()).parent_path().parent_path();
}

/// Runs an installed `grader` as if `prefix` were /usr/local, which programs in the sandbox can
/// see. The mount is this command's alone, and the checkout is covered up.
Finished run_installed(const Workspace& workspace, const std::string& prefix,
                       const Strings& arguments) {
    Strings command{"bwrap",      "--dev-bind",
                    "/",          "/",
                    "--tmpfs",    fs::canonical(source_path("")),
                    "--bind",     workspace.path(prefix),
                    "/usr/local", "/usr/local/bin/grader"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return workspace.run(command);
}

void check_installation(const Workspace& workspace, const std::string& prefix) {
    CHECK_THAT(workspace.read(prefix + "/share/man/man1/grader.1"), Has("grader mark RUBRIC"));
    CHECK_THAT(workspace.read(prefix + "/share/bash-completion/completions/grader"),
               Has("--watch"));
    fs::copy(source_path("reference/monsters-munchkins"), workspace.path("class"));
    output_of(
        run_installed(workspace, prefix, {"mark", "monsters-munchkins", "class", "-o", "marks"}));
    CHECK_THAT(workspace.read("marks/marks.csv"), Has(",25,"));

    workspace.write("r/rubric.yaml", R"(format: 1
id: looking
total: 1
sections: [{id: all, criteria: [{id: sees, marks: 1, stdout: True False}]}]
)");
    const std::string model = "/share/grader/reference/monsters-munchkins/munchkins.py";
    REQUIRE(fs::exists(workspace.path(prefix + model)));
    workspace.write("looks.py",
                    "from os.path import exists\nprint(exists('/usr/local/bin/grader'), "
                    "exists('/usr/local" +
                        model + "'))\n");
    output_of(run_installed(workspace, prefix, {"try", "r", "looks.py", "--fail-under", "1"}));
}

}  // namespace

TEST_CASE("an installed copy marks without the checkout, and hides its model answers",
          "[authoring][install]") {
    const Workspace workspace;
    output_of(
        workspace.run({"cmake", "--install", build_folder(), "--prefix", workspace.path("usr")}));
    check_installation(workspace, "usr");
}

TEST_CASE("the Debian package names what it needs, and works", "[authoring][package][.slow]") {
    const Workspace workspace;
    output_of(
        workspace.run({"cpack", "-G", "DEB", "--config", build_folder() + "/CPackConfig.cmake"}));
    CHECK_THAT(
        output_of(script(workspace, "dpkg -x grader_*.deb root && dpkg -f grader_*.deb Depends")),
        Has("bubblewrap") && Has("python3") && Has("libseccomp2") && Has("libyaml-cpp"));
    check_installation(workspace, "root/usr");
}

}  // namespace grader::test
