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
    fs::permissions(space.write("bin/scontrol", "#!/bin/sh\necho 'MaxArraySize            = 11'\n"),
                    fs::perms::owner_all);
    const auto [flags, complaint] = GENERATE(table<std::string, std::string>({
        {"rubric.yaml|the class|--shards=0", "--shards"},
        {"rubric.yaml|the class|--shards=2|--only=3", "from 1 to 2"},
        {"rubric.yaml|nowhere|--shards=2", "nowhere"},
        {"absent.yaml|the class|--shards=2", "absent.yaml"},
        {"rubric.yaml|the class|--shards=2|--deadline=soon", "soon"},
        {"rubric.yaml|the class|--shards=11", "at most 10 tasks"},
        {"rubric.yaml|the class|--shards=10", "Slurm refused the job: no such queue"},
    }));
    Strings command{"env", "PATH=" + space.path("bin"), program_path(), "slurm", "-o", "out"};
    std::ranges::copy(split(flags, '|'), std::back_inserter(command));
    const Finished refused = space.run(command);
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Has(complaint));
}

TEST_CASE("a share that fails is not done because an earlier run left its files", "[slurm]") {
    const Workspace space;
    write_cluster_class(space);
    const auto script = [](const std::string& name) {
        return source_path("grader/cli/assets/slurm/" + name);
    };
    const auto share_then_merge = [&](const std::string& program) {
        space.run({"env", "SLURM_ARRAY_TASK_ID=1", "sh", script("share.sh"), program, "shares", "1",
                   "rubric.yaml", "the class"});
        return space.run({"sh", script("merge.sh"), program_path(), "shares", "1", "out"});
    };
    CHECK(share_then_merge(program_path()).status == 0);
    // As on a node with no sandbox.
    fs::permissions(space.write("broken", "#!/bin/sh\nexit 3\n"), fs::perms::owner_all);
    CHECK_THAT(share_then_merge(space.path("broken")).err, Has("Share 1/1 was lost"));
    CHECK(share_then_merge(program_path()).status == 0);
    CHECK(fs::exists(space.path("shares/1-of-1/results.json")));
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
