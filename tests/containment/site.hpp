#pragma once

#include <unistd.h>

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// A machine on which a teacher might mark.
struct Machine {
    std::string forbidden = "nothing";  ///< For `forbid.py`.
    bool ordinary_user = false;         ///< As is always so unless the tests run as root.

    std::string isolation() const {
        if (forbidden == "nothing") {
            return "bubblewrap";
        }
        return contains(forbidden, "landlock") ? "none" : "landlock";
    }
};

/// A folder that any user can work in, with the fixtures' rubric and the scripts.
class Site : public Workspace {
public:
    explicit Site(Machine machine) : machine_(std::move(machine)) {
        fs::permissions(path(), fs::perms::all);
        copy(source_path("fixtures/misbehaving/rubric.yaml"), "rubric.yaml");
        copy(source_path("tests/containment/forbid.py"), "forbid.py");
        copy(source_path("tests/containment/watch.py"), "watch.py");
        if (changes_user()) {
            // The build may lie where only root can go.
            program_ = copy(program_, "bin/grader");
            copy(install_prefix() / "libexec/grader", "libexec/grader");
        }
    }

    /// Puts a fixture, or a folder of them, in the class.
    void enrol(const std::string& fixture) const {
        const fs::path from = source_path("fixtures/misbehaving/" + fixture);
        copy(from, fs::is_directory(from) ? "answers" : "answers" / from.filename());
    }

    Finished run_grader(const Strings& arguments) const { return run_as_teacher({}, arguments); }

    /// Marks the class into `out/`, and returns the report of `watch.py`.
    nlohmann::json mark(const Strings& flags, const std::string& signal = "none") const {
        Strings arguments{"mark", "rubric.yaml", "class", "-o", "out"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Finished watched = run_as_teacher({python, "watch.py", "answers", signal}, arguments);
        INFO(watched.err);
        REQUIRE(watched.status == 0);
        nlohmann::json report = nlohmann::json::parse(watched.out);
        report["printed"] = watched.err;
        return report;
    }

    nlohmann::json students() const {
        return nlohmann::json::parse(read("out/results.json")).at("students");
    }

private:
    static constexpr const char* python = "/usr/bin/python3";

    bool changes_user() const { return machine_.ordinary_user && ::geteuid() == 0; }

    std::string copy(const fs::path& from, const std::string& to) const {
        fs::create_directories(fs::path(path(to)).parent_path());
        fs::copy(from, path(to));
        return path(to);
    }

    Finished run_as_teacher(const Strings& wrapper, const Strings& arguments) const {
        // An id that no one has, so that a fault in the sandbox could harm only this test.
        const std::string user = std::to_string(0x60000000 + ::getpid());
        Strings command;
        if (changes_user()) {
            command = {"setpriv", "--reuid",        user,  "--regid",
                       user,      "--clear-groups", "env", "XDG_CACHE_HOME=" + path("cache")};
        }
        for (const Strings& part :
             {wrapper, {python, "forbid.py", machine_.forbidden, program_}, arguments}) {
            command.insert(command.end(), part.begin(), part.end());
        }
        return run(command);
    }

    Machine machine_;
    std::string program_ = program_path();
};

}  // namespace grader::test
