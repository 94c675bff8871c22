#include <fmt/core.h>

#include "grader/authoring/weakness.hpp"
#include "grader/base/cores.hpp"
#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/commands.hpp"
#include "grader/marking/verify.hpp"

namespace grader::cli {
namespace {

void print_mutants(const authoring::MutantReport& report) {
    const std::size_t built = report.tried - report.unbuilt;
    fmt::print("Mutants: {} of {} caught ({} possible, {} tried, {} did not build).{}\n",
               built - report.survivors.size(), built, report.possible, report.tried,
               report.unbuilt, report.survivors.empty() ? "" : " These lose no mark:");
    for (const std::string& line : report.survivors) {
        fmt::print("  {}\n", printable(line));
    }
}

class Verify : public Command {
public:
    std::string name() const override { return "verify"; }
    std::string summary() const override {
        return "Check a rubric against its reference solutions and known answers";
    }

    std::vector<Argument> arguments() override {
        return {
            rubric_argument(rubric_),
            {"--mutants", &mutants_, "List small faults in the reference that would cost no mark"},
            {"--most-mutants", &most_mutants_, "How many faults to try; 200 by default", false,
             "N"},
            {"-j,--jobs", &jobs_, "Mutants at a time (default: the cores)", false, "N"},
            isolation_argument()};
    }

    Exit run() override {
        if (most_mutants_ < 1) {
            throw InputError("grader: --most-mutants must be 1 or more");
        }
        check_jobs(jobs_);
        const marking::Marker marker(rubric_);
        const marking::Verification outcome = marking::verify(marker);
        for (const std::string& line : outcome.passed) {
            fmt::print("✓ {}\n", printable(line));
        }
        std::fflush(stdout);
        for (const std::string& line : outcome.faults) {
            fmt::print(stderr, "{}\n", printable(line));
        }
        if (!outcome.faults.empty()) {
            return Exit::rubric_fault;
        }
        const Strings warnings = authoring::earned_for_nothing(marker);
        for (const std::string& line : warnings) {
            fmt::print(stderr, "{}\n", printable(line));
        }
        if (mutants_) {
            print_mutants(authoring::try_mutants(marker.rubric(),
                                                 static_cast<std::size_t>(most_mutants_), jobs_));
        }
        fmt::print("The rubric {} {}.{}\n", printable(marker.scheme().id),
                   warnings.empty()
                       ? "has no faults"
                       : "can be used, but it gives marks for nothing: see " +
                             counted(static_cast<double>(warnings.size()), "warning") + " above",
                   outcome.passed.empty()
                       ? " It was not tried on any program: add `reference: FILE` to name a model "
                         "solution."
                       : "");
        return Exit::done;
    }

private:
    std::string rubric_;
    bool mutants_ = false;
    int most_mutants_ = 200;
    int jobs_ = usable_cores();
};

}  // namespace

std::unique_ptr<Command> verify_command() {
    return std::make_unique<Verify>();
}

}  // namespace grader::cli
