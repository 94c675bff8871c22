#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {
namespace {

void write_cluster_class(const Workspace& space) {
    space.write("rubric.yaml", R"(format: 1
id: double
title: Double
total: 1
sections:
  - id: all
    title: All
    criteria:
      - {id: four, title: Doubles four, marks: 1, dialogue: [{send: "4"}, {number: 8}]}
)");
    for (const std::string number : {"1", "2", "3", "4", "5", "6"}) {
        space.write("the class/s" + number + ".py", "print(int(input()) * " + number + ")\n");
    }
}

/// Runs shell commands beside a real cluster. `submit` takes more flags; `settle` awaits the jobs.
void run_on_cluster(const Workspace& space, const std::string& commands) {
    const std::string script = R"sh(
        submit() { "$0" slurm rubric.yaml 'the class' -o '100%j' --shards 3 --bands A=50%,U=0 "$@"; }
        settle() { while [ -n "$(squeue --noheader)" ]; do sleep 0.2; done; }
        )sh" + commands;
    const Finished finished = space.run(
        {"timeout", "300", source_path("tools/with-slurm"), "sh", "-ec", script, program_path()});
    INFO(finished.out << finished.err);
    REQUIRE(finished.status == 0);
}

}  // namespace

TEST_CASE("slurm refuses bad input before it submits anything", "[slurm]") {
    const Workspace space;
    write_cluster_class(space);
    fs::permissions(space.write("bin/sbatch", "#!/bin/sh\necho 'no such queue' >&2\nexit 1\n"),
                    fs::perms::owner_all);
    const auto [flags, complaint] = GENERATE(table<std::string, std::string>({
        {"rubric.yaml|the class|--shards=0", "--shards"},
        {"rubric.yaml|the class|--shards=2|--only=3", "from 1 to 2"},
        {"rubric.yaml|nowhere|--shards=2", "nowhere"},
        {"absent.yaml|the class|--shards=2", "absent.yaml"},
        {"rubric.yaml|the class|--shards=2|--deadline=soon", "soon"},
        {"rubric.yaml|the class|--shards=2", "Slurm refused the job: no such queue"},
    }));
    Strings command{"env", "PATH=" + space.path("bin"), program_path(), "slurm", "-o", "out"};
    std::ranges::copy(split(flags, '|'), std::back_inserter(command));
    const Finished refused = space.run(command);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has(complaint));
}

TEST_CASE("a Slurm cluster gives a single run's results, after a lost share too",
          "[.slow][cluster]") {
    const Workspace space;
    write_cluster_class(space);
    REQUIRE(
        space.grader({"mark", "rubric.yaml", "the class", "-o", "single", "--bands", "A=50%,U=0"})
            .status == 0);
    run_on_cluster(space, R"sh(
        submit; settle; mv 100%j whole
        scontrol update PartitionName=main State=DOWN
        array=$(submit | sed -n 's/^Job \([0-9]*\) marks.*/\1/p')
        scancel "${array}_2"
        scontrol update PartitionName=main State=UP
        settle; cp -r 100%j partial
        submit --only 2; settle)sh");
    const std::string single = space.read("single/results.json");
    CHECK(space.read("whole/results.json") == single);
    CHECK(space.read("partial/results.json") != single);
    CHECK_THAT(space.read("partial/shares/merge.log"), Has("Share 2/3 was lost"));
    CHECK(space.read("100%j/results.json") == single);
    CHECK(space.read("100%j/shares/1-of-3.log") == space.read("partial/shares/1-of-3.log"));
}

}  // namespace grader::test
