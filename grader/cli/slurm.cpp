#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/cli/host_program.hpp"
#include "grader/marking/class/preparation.hpp"
#include "grader/sandbox/child.hpp"

namespace grader::cli {
namespace {

/// How many tasks, numbered from 1, an array may have here. Nothing if the cluster does not say.
std::optional<std::int64_t> array_limit() {
    const auto scontrol = sandbox::find_program("scontrol");
    const std::string config = scontrol ? ask_program({*scontrol, "show", "config"}).first : "";
    std::int64_t size = 0;
    if (!partial_match(config, R"(\bMaxArraySize\s*=\s*(\d+))", &size)) {
        return std::nullopt;
    }
    std::int64_t tasks = size;
    partial_match(config, R"(\bmax_array_tasks=(\d+))", &tasks);
    return std::min(size - 1, tasks);  // The size bounds the numbers, which may start at 0.
}

/// Returns the job's id.
std::string run_sbatch(const std::string& sbatch, Strings arguments) {
    arguments.insert(arguments.begin(), {sbatch, "--parsable"});
    const auto [answer, complaint] = ask_program(arguments);
    std::string id = answer.substr(0, answer.find_first_not_of("0123456789"));
    if (id.empty()) {
        throw InputError(fmt::format("Slurm refused the job: {}", trim(complaint + answer)));
    }
    return id;
}

class SlurmCommand : public Command {
public:
    std::string name() const override { return "slurm"; }
    std::string summary() const override {
        return "Mark a class on a Slurm cluster: submit its shares, and their merge";
    }

    std::vector<Argument> arguments() override {
        std::vector<Argument> all{
            rubric_argument(class_.rubric),
            {"PATH", &class_.paths, "Folders or archives with an entry for each student", true},
            {"-o,--output", &class_.folder, "The results folder, which every node must see", true,
             "DIR"},
            {"--shards", &shards_, "How many shares to make", true, "N"},
            {"--only", &only_, "Mark just this share again, and merge", false, "I"},
            {"-j,--jobs", &cores_, "Cores for each share (default: 1)", false, "N"},
            {"--sbatch", &options_, "For both jobs, as in --sbatch=--time=20", false, "OPTION"}};
        const std::vector<Argument> shared = class_.flags();
        all.insert(all.end(), shared.begin(), shared.end());
        return all;
    }

    Exit run() override {
        check_flags();
        const auto sbatch = sandbox::find_program("sbatch");
        if (!sbatch) {
            throw InputError(
                "sbatch is not on PATH; run this on a node that can submit Slurm jobs");
        }
        if (const auto limit = array_limit(); limit && shards_ > *limit) {
            throw InputError(
                *limit < 1 ? "this cluster runs no job arrays; use `grader mark --shard`"
                           : fmt::format("--shards: this cluster's job arrays hold at most {0} "
                                         "tasks; give {0} or fewer, and more cores to each with -j",
                                         *limit));
        }
        check_class();
        const std::string array = submit_shares(*sbatch);
        fmt::print("Job {} marks {}.\n", array,
                   only_.empty() ? fmt::format("{} shares", shards_)
                                 : fmt::format("share {} of {}", join(only_, ", "), shards_));
        const std::string merge = submit_merge(*sbatch, array);
        fmt::print("Job {} then merges into {}, and reports in {}.\n", merge,
                   printable(class_.folder), printable((shares() / "merge.log").string()));
        return Exit::done;
    }

private:
    fs::path shares() const { return fs::absolute(class_.folder) / "shares"; }

    void check_flags() {
        if (shards_ < 1 || shards_ > 100'000) {
            throw InputError("--shards: give a number from 1 to 100000");
        }
        check_jobs(cores_);
        for (std::string& index : only_) {
            const double number = parse_number(index).value_or(0);
            if (number < 1 || number > shards_ || number != static_cast<int>(number)) {
                throw InputError(fmt::format("--only: give a share from 1 to {}", shards_));
            }
            index = std::to_string(static_cast<int>(number));
        }
        class_.complete_job(name());
        if (contains(shares().string(), "\\")) {
            throw InputError(class_.folder +
                             ": Slurm cannot log to a path with a backslash; rename it");
        }
    }

    /// Finds now what every task would find after its wait in the queue.
    void check_class() {
        const marking::Marker marker(class_.rubric, {});
        marking::prepare_run(class_.job, marker.scheme(), nullptr);
        if (store::Record::exists(class_.folder)) {
            const store::Record of_this_rubric(class_.folder, marker.scheme());
        }
    }

    Strings mark_arguments() {
        Strings words;
        for (const Argument& argument : class_.flags()) {
            Strings values;
            if (const auto* flag = std::get_if<bool*>(&argument.value); flag != nullptr && **flag) {
                words.push_back(argument.names);
            } else if (const auto* one = std::get_if<std::string*>(&argument.value)) {
                values = {**one};
            } else if (const auto* many = std::get_if<Strings*>(&argument.value)) {
                values = **many;
            }
            std::erase(values, "");
            for (const std::string& value : values) {
                words.push_back(argument.names + "=" + value);
            }
        }
        words.insert(words.end(), {"--", class_.rubric});
        words.insert(words.end(), class_.paths.begin(), class_.paths.end());
        return words;
    }

    /// The options, the script and the arguments that both scripts begin with.
    Strings job_words(const std::string& script, const std::string& log, const Strings& own) const {
        const fs::path path = shares() / (script + ".sh");
        write_file(path, asset("cli/assets/slurm/" + script + ".sh"));
        Strings words{"--job-name=grader-" + script};
        words.insert(words.end(), options_.begin(), options_.end());
        words.insert(words.end(), own.begin(), own.end());
        words.insert(words.end(),
                     {fmt::format("--output={}/{}", join(split(shares().string(), '%'), "%%"), log),
                      path, fs::read_symlink("/proc/self/exe"), shares(), std::to_string(shards_)});
        return words;
    }

    std::string submit_shares(const std::string& sbatch) {
        Strings words = job_words(
            "share", fmt::format("%a-of-{}.log", shards_),
            {"--array=" + (only_.empty() ? fmt::format("1-{}", shards_) : join(only_, ",")),
             fmt::format("--cpus-per-task={}", cores_)});
        const Strings marking = mark_arguments();
        words.insert(words.end(), marking.begin(), marking.end());
        // A task that never starts must not pass off an earlier run's share as its own.
        for (int index = 1; index <= shards_; ++index) {
            if (only_.empty() || std::ranges::count(only_, std::to_string(index)) > 0) {
                fs::remove(shares() / fmt::format("{}-of-{}.done", index, shards_));
            }
        }
        fs::remove(shares() / "merge.log");
        return run_sbatch(sbatch, words);
    }

    std::string submit_merge(const std::string& sbatch, const std::string& array) const {
        Strings words = job_words("merge", "merge.log", {"--dependency=afterany:" + array});
        words.push_back(fs::absolute(class_.folder));
        try {
            return run_sbatch(sbatch, words);
        } catch (const InputError& error) {
            throw GraderFault(fmt::format("{}\nWhen job {} has ended, run `grader merge` on {}/*/",
                                          error.what(), array, shares().string()));
        }
    }

    ClassArguments class_;
    int shards_ = 0;
    Strings only_;
    int cores_ = 1;
    Strings options_;
};

}  // namespace

std::unique_ptr<Command> slurm_command() {
    return std::make_unique<SlurmCommand>();
}

}  // namespace grader::cli
