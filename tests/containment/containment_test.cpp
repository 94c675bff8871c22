
#include <csignal>

#include "grader/base/pattern.hpp"
#include "tests/containment/site.hpp"

namespace grader::test {
namespace {

using Json = nlohmann::json;

const std::vector<Machine> isolating_machines{
    {"nothing", false}, {"nothing", true}, {"namespaces", false}, {"namespaces", true}};

/// Compares each result with the `expect:` comment in the answer.
void check_outcomes(const Site& site, const Machine& machine) {
    std::map<std::string, std::string> answers;
    for (const auto& entry : fs::directory_iterator(site.path("answers"))) {
        answers[entry.path().stem()] = read_file(entry.path());
    }
    const Json students = site.students();
    REQUIRE(students.size() == answers.size());
    for (const Json& student : students) {
        INFO(student.dump());
        std::string verdict;
        std::string words;
        REQUIRE(partial_match(answers.at(student.at("id")), R"(expect: (\w+) ?(.*))", &verdict,
                              &words));
        CHECK(student.at("isolation") == machine.isolation());
        for (const Json& criterion : student.at("sections").at(0).at("criteria")) {
            CHECK(criterion.at("verdict") == verdict);
            CHECK_THAT(criterion.at("message").get<std::string>(), Has(words));
        }
    }
}

Json mark_harmlessly(const Site& site, const Machine& machine, const std::string& workers) {
    Json report = site.mark({"-j", workers});
    INFO(machine.isolation() << (machine.ordinary_user ? ", ordinary user" : ""));
    INFO(report.at("printed").get<std::string>());
    REQUIRE(report.at("status") == 0);
    CHECK(report.at("harm") == Json::array());
    check_outcomes(site, machine);
    return report;
}

void mark_mixed_class(const Machine& machine, const std::string& workers) {
    const Site site(machine);
    site.enrol("class");
    mark_harmlessly(site, machine, workers);
    CHECK(fs::file_size(site.path("out/feedback/floods-output.html")) < 100'000);
}

}  // namespace

TEST_CASE("a class of misbehaving and honest answers gets its stated marks", "[containment]") {
    mark_mixed_class(GENERATE(Machine{"nothing", false}, Machine{"namespaces", true}), "4");
}

TEST_CASE("the mixed class gets those marks on every machine, with 1 worker and with 16",
          "[containment][.slow]") {
    const Machine machine = GENERATE(from_range(isolating_machines));
    mark_mixed_class(machine, GENERATE("1", "16"));
}

TEST_CASE("attacks on the compiler are stopped", "[containment][compilers][.slow]") {
    const Machine machine = GENERATE(Machine{"nothing", false}, Machine{"namespaces", true});
    const Site site(machine);
    site.enrol("compilers");
    CHECK(mark_harmlessly(site, machine, "2").at("peak_megabytes") < 3200);
}

TEST_CASE("nothing is left after Ctrl-C or kill -9", "[containment]") {
    const Machine machine = GENERATE(from_range(isolating_machines));
    const auto [name, number] =
        GENERATE(table<std::string, int>({{"SIGINT", SIGINT}, {"SIGKILL", SIGKILL}}));
    INFO(machine.isolation() << " " << machine.ordinary_user << " " << name);
    const Site site(machine);
    site.write("rubric.yaml", replace_all(site.read("rubric.yaml"), "idle: 500ms", "idle: 10min"));
    site.write("answers/lingers.py",
               read_file(source_path("fixtures/misbehaving/class/leaves-a-daemon.py")) +
                   "signal.pause()\n");
    const Json report = site.mark({}, name);
    CHECK(report.at("daemon_ran") == true);
    CHECK(report.at("status") == -number);
    CHECK(report.at("harm") == Json::array());
}

TEST_CASE("with no isolation, nothing runs unless a flag allows it", "[containment]") {
    const Machine machine{"namespaces,landlock", true};
    const Site refusing(machine);
    refusing.enrol("class/honest.py");
    const Json refusal = refusing.mark({});
    CHECK(refusal.at("status") == 3);
    CHECK_THAT(refusal.at("printed").get<std::string>(), Has("--allow-no-isolation"));
    CHECK_FALSE(fs::exists(refusing.path("out")));

    // This also shows that the attacks are real, and that the watch sees them.
    const Site site(machine);
    site.enrol("class/honest.py");
    site.enrol("class/embeds-a-secret.c");
    site.enrol("class/reads-a-neighbour.py");
    site.enrol("class/writes-outside-its-folder.py");
    const Json report = site.mark({"--allow-no-isolation", "-j", "1"});
    CHECK_THAT(report.at("printed").get<std::string>(), Has("Warning: programs run with no"));
    CHECK(report.at("harm") ==
          Json{"a file changed", "a file was planted", "a secret is in the results"});
    const Json students = site.students();
    CHECK(students.at(1).at("total") == 2);
    CHECK(students.at(1).at("isolation") == "none");
    CHECK(students.at(2).at("total") < 2);
}

TEST_CASE("the flag gives up no isolation that works", "[containment]") {
    const Site site({"namespaces"});
    site.enrol("class/honest.py");
    site.mark({"--allow-no-isolation"});
    CHECK(site.students().at(0).at("isolation") == "landlock");
}

TEST_CASE("the sandbox's own tests pass under Landlock", "[containment]") {
    const Finished tests =
        Workspace().run({"/usr/bin/python3", source_path("tests/containment/forbid.py"),
                         "namespaces", fs::read_symlink("/proc/self/exe"), "[sandbox]~[.]"});
    INFO(tests.out);
    CHECK(tests.status == 0);
}

TEST_CASE("what only Landlock forbids goes to review", "[containment]") {
    const Machine machine = GENERATE(Machine{"nothing"}, Machine{"namespaces"});
    const Site site(machine);
    const std::string sum = "\nprint(int(input()) * 2)\n";
    site.write("answers/lock.py", "import multiprocessing\nmultiprocessing.Lock()" + sum);
    site.write("answers/link.py", "import os\nos.symlink('a', 'b')" + sum);
    site.mark({});
    for (const Json& student : site.students()) {
        INFO(student.dump());
        CHECK(student.at(machine.isolation() == "landlock" ? "pending" : "total") == 2);
    }
}

TEST_CASE("every language works under Landlock", "[containment]") {
    const Finished doctor = Site({"namespaces"}).run_grader({"doctor"});
    CHECK_THAT(doctor.out, Has("landlock"));
    CHECK_THAT(doctor.out, !Has("✗"));
}

TEST_CASE("Landlock works with no capabilities, and with a private cache", "[containment][.slow]") {
    const Workspace space;
    Strings command{"env",
                    "XDG_CACHE_HOME=" + space.path(),
                    "/usr/bin/python3",
                    source_path("tests/containment/forbid.py"),
                    "namespaces",
                    program_path(),
                    "doctor"};
    if (GENERATE(false, true) && ::geteuid() == 0) {
        command.insert(command.begin(), {"setpriv", "--bounding-set", "-all"});
    }
    CHECK_THAT(space.run(command).out, Has("landlock") && !Has("✗"));
}

TEST_CASE("calls, probes and Prolog work under Landlock", "[containment][.slow]") {
    const std::string rubric = GENERATE("fox-chicken-grain", "monsters-munchkins", "farmer-prolog");
    const Finished verified = Site({"namespaces"}).run_grader({"verify", rubric});
    INFO(verified.out << verified.err);
    CHECK(verified.status == 0);
}

}  // namespace grader::test
