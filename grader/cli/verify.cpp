#include <fmt/core.h>

#include <algorithm>

#include "grader/authoring/variants/strictness.hpp"
#include "grader/authoring/weakness.hpp"
#include "grader/base/cores.hpp"
#include "grader/base/disk.hpp"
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

/// Returns how many lose a mark.
std::ptrdiff_t print_variants(const authoring::VariantReport& report) {
    for (const authoring::VariantResult& variant : report.variants) {
        if (variant.misses.empty()) {
            fmt::print("✓ {} {} loses nothing\n", printable(variant.answer.name), variant.what);
        } else {
            std::fflush(stdout);
            fmt::print(stderr, "{}\n", printable(variant.explanation()));
        }
    }
    for (const std::string& note : report.notes) {
        fmt::print("{}\n", printable(note));
    }
    const auto losing =
        std::ranges::count_if(report.variants, &authoring::VariantResult::loses_marks);
    const auto asked = std::ranges::count_if(report.variants, [](const auto& variant) {
        return !variant.misses.empty() && !variant.loses_marks();
    });
    fmt::print("Variants: {} tried, {} lost marks, {} went to review.\n", report.variants.size(),
               losing, asked);
    return losing;
}

void save_variants(const authoring::VariantReport& report, const fs::path& folder) {
    for (const authoring::VariantResult& variant : report.variants) {
        for (const File& file : variant.answer.files) {
            write_file(folder / variant.answer.id / file.path, file.content);
        }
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
            {"--variants", &variants_,
             "Also mark right variants of the reference, to find checks that are too strict"},
            {"--save-variants", &variants_folder_, "Do that, and write the variants here to read",
             false, "FOLDER"},
            {"--mutants", &mutants_, "List small faults in the reference that would cost no mark"},
            {"--most-mutants", &most_mutants_, "How many faults to try; 200 by default", false,
             "N"},
            {"-j,--jobs", &jobs_, "Mutants or variants at a time (default: the cores)", false, "N"},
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
        for (const std::string& line : outcome.doubts) {
            fmt::print(stderr, "{}\n", printable(line));
        }
        const Strings warnings = authoring::earned_for_nothing(marker);
        for (const std::string& line : warnings) {
            fmt::print(stderr, "{}\n", printable(line));
        }
        const bool is_too_strict =
            (variants_ || !variants_folder_.empty()) && try_variants(marker) > 0;
        if (mutants_) {
            print_mutants(authoring::try_mutants(marker.rubric(),
                                                 static_cast<std::size_t>(most_mutants_), jobs_));
        }
        if (is_too_strict) {
            fmt::print("The rubric {} is too strict: right answers lose marks.\n",
                       printable(marker.scheme().id));
            return Exit::rubric_fault;
        }
        if (outcome.marks_for_review > 0) {
            fmt::print(
                "Even the reference has {} of {} left for review: you will give those by hand.\n",
                format_number(outcome.marks_for_review), counted(marker.scheme().total, "mark"));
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
    std::ptrdiff_t try_variants(const marking::Marker& marker) const {
        const authoring::VariantReport report = authoring::try_variants(marker, jobs_);
        if (!variants_folder_.empty()) {
            save_variants(report, variants_folder_);
        }
        return print_variants(report);
    }

    std::string rubric_;
    bool variants_ = false;
    std::string variants_folder_;
    bool mutants_ = false;
    int most_mutants_ = 200;
    int jobs_ = usable_cores();
};

}  // namespace

std::unique_ptr<Command> verify_command() {
    return std::make_unique<Verify>();
}

}  // namespace grader::cli
