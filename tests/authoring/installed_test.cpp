#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

std::string build_folder() {
    return fs::path(program_path()).parent_path().parent_path();
}

/// Runs an installed `grader` as if `prefix` were /usr/local, which programs in the sandbox can
/// see. The mount is this command's alone, and the checkout is covered up.
Finished run_installed(const Workspace& workspace, const std::string& prefix,
                       const Strings& arguments, const std::string& forbidden = "nothing") {
    Strings command{"bwrap",
                    "--dev-bind",
                    "/",
                    "/",
                    "--tmpfs",
                    fs::canonical(source_path("")),
                    "--bind",
                    workspace.path(prefix),
                    "/usr/local",
                    "/usr/bin/python3",
                    "forbid.py",
                    forbidden,
                    "/usr/local/bin/grader"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return workspace.run(command);
}

/// A program tries to read every installed file of the data folder, and one file outside it.
void check_data_is_hidden(const Workspace& workspace, const std::string& prefix) {
    REQUIRE(fs::exists(workspace.path(prefix + "/share/grader/reference/farmer-prolog/farmer.pl")));
    std::string paths = "share/doc/grader/LICENSE\n";
    for (const auto& entry :
         fs::recursive_directory_iterator(workspace.path(prefix + "/share/grader"))) {
        if (entry.is_regular_file()) {
            paths += entry.path().lexically_relative(workspace.path(prefix)).string() + "\n";
        }
    }
    workspace.write("r/paths.txt", paths);
    workspace.write("r/rubric.yaml", R"(format: 1
id: looking
total: 1
sections:
  - id: all
    criteria: [{id: reads, marks: 1, stdin: {file: paths.txt}, stdout: share/doc/grader/LICENSE}]
)");
    workspace.write("looks.py", R"(import contextlib, sys
for path in sys.stdin.read().splitlines():
    with contextlib.suppress(OSError), open("/usr/local/" + path):
        print(path)
)");
    for (const auto& [forbidden, isolation] :
         {std::pair("nothing", "bubblewrap"), std::pair("namespaces", "landlock")}) {
        CHECK_THAT(output_of(run_installed(workspace, prefix,
                                           {"try", "r", "looks.py", "--json", "--fail-under", "1"},
                                           forbidden)),
                   Has(isolation));
    }
}

void check_installation(const Workspace& workspace, const std::string& prefix) {
    CHECK_THAT(workspace.read(prefix + "/share/man/man1/grader.1"), Has("grader mark RUBRIC"));
    CHECK_THAT(workspace.read(prefix + "/share/bash-completion/completions/grader"),
               Has("--watch"));
    fs::copy(source_path("tests/containment/forbid.py"), workspace.path("forbid.py"));
    fs::copy(source_path("reference/monsters-munchkins"), workspace.path("class"));
    output_of(
        run_installed(workspace, prefix, {"mark", "monsters-munchkins", "class", "-o", "marks"}));
    CHECK_THAT(workspace.read("marks/marks.csv"), Has(",25,"));
    check_data_is_hidden(workspace, prefix);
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
