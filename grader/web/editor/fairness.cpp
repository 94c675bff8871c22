#include "grader/web/editor/fairness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "grader/authoring/variants/strictness.hpp"
#include "grader/authoring/weakness.hpp"
#include "grader/base/cores.hpp"
#include "grader/base/pattern.hpp"
#include "grader/marking/verify.hpp"
#include "grader/report/pages/for_teacher.hpp"
#include "grader/rubric/rubric.hpp"

namespace grader::web {
namespace {

constexpr std::size_t most_mutants = 40;

std::string cure_for_aspect(const std::string& aspect) {
    const std::string start = "Remove the check, and ";
    if (aspect == "wording" || aspect == "layout") {
        return start + "play your answer, clicking only the values that matter.";
    }
    if (aspect == "names" || aspect == "structure") {
        return start + "check what the code does, and not how it is written.";
    }
    return start + "play your answer: such a check answers questions in any order.";
}

std::string count_of(std::size_t count, std::string_view noun) {
    return counted(static_cast<double>(count), noun);
}

class FairnessTrial {
public:
    FairnessTrial(const fs::path& file, const std::function<bool(const Fairness&)>& publish)
        : marker_(file), rubric_(marker_.rubric()), publish_(publish) {}

    void run(Fairness& found) {
        if (rubric_.context.references.empty()) {
            found.steps.push_back({"review", "Add your model answer, to have the rubric tried."});
        } else if (begin(found, "Marking your model answer") && try_model(found) &&
                   begin(found, "Trying right answers that are written in other ways")) {
            try_variants(found);
            if (begin(found, "Trying answers with one small mistake")) {
                try_mutants(found);
            }
        }
    }

private:
    bool begin(Fairness& found, const std::string& stage) const {
        found.stage = stage;
        found.done = found.total = 0;
        return publish_(found);
    }

    authoring::Progress progress_of(Fairness& found) {
        return [this, &found](std::size_t done, std::size_t total) {
            const std::scoped_lock lock(mutex_);
            found.done = std::max(found.done, done);
            found.total = total;
            return publish_(found);
        };
    }

    static int workers() { return std::max(1, usable_cores() - 1); }

    /// From a line of `verify`, which starts with its place.
    Fairness::Worry worry_of(const std::string& report) const {
        static const RE2 place(R"(^(?::\d+:\d+)?: (?:warning: )?)");
        Fairness::Worry worry;
        for (const rubric::Criterion& criterion : rubric_.criteria) {
            if (report.starts_with(criterion.place + ":")) {
                worry.line = criterion.about.id;
            }
        }
        worry.text = replace_all(report, rubric_.file.string(), "");
        RE2::Replace(&worry.text, place, "");
        return worry;
    }

    /// Returns whether there is any point in trying other answers.
    bool try_model(Fairness& found) const {
        const marking::Verification outcome =
            marking::verify(marker_, [&] { return publish_(found); });
        if (!publish_(found)) {
            return false;
        }
        const auto note = [&](const Strings& reports, bool is_grave, const char* heading) {
            for (const std::string& report : reports) {
                Fairness::Worry& worry = found.worries.emplace_back(worry_of(report));
                worry.text = is_grave ? worry.text : report::for_teacher(worry.text);
                worry.is_grave = is_grave;
                worry.heading = heading;
                worry.cure = worry.line.empty() ? "" : "Remove the check, and add another.";
            }
        };
        note(outcome.faults, true, "Your own answer fails.");
        note(outcome.doubts, false, "You would be asked.");
        note(authoring::earned_for_nothing(marker_), true, "Too easy.");
        const double automatic = rubric_.scheme.total - outcome.marks_for_review;
        if (!outcome.faults.empty()) {
            found.steps.push_back({"lost", "Your model answer does not get its marks."});
        } else if (automatic <= 0) {
            found.steps.push_back({"plain", "Every mark is by hand, so there is nothing to try."});
        } else {
            found.steps.push_back({"earned", "Your model answer passes every check."});
        }
        return outcome.faults.empty() && automatic > 0;
    }

    void try_variants(Fairness& found) {
        const authoring::VariantReport report =
            authoring::try_variants(marker_, workers(), progress_of(found));
        for (const bool lost : {true, false}) {
            for (const authoring::VariantResult& variant : report.variants) {
                for (const authoring::VariantResult::Miss& miss : variant.misses) {
                    if (miss.is_lost == lost) {
                        note_miss(found, variant, miss);
                    }
                }
            }
        }
        const auto losing =
            std::ranges::count_if(report.variants, &authoring::VariantResult::loses_marks);
        if (report.variants.empty()) {
            found.steps.push_back({"plain", "It could not be rewritten in any other way."});
            return;
        }
        found.steps.push_back(
            {losing > 0 ? "lost" : "earned",
             fmt::format(
                 "Of {} in other words, orders and layouts, {}.",
                 count_of(report.variants.size(), "right answer"),
                 losing == 0 ? "none loses a mark" : fmt::format("{} would lose marks", losing))});
    }

    /// A line gets a worry for each aspect in which it loses, or else one if it would be asked.
    static void note_miss(Fairness& found, const authoring::VariantResult& variant,
                          const authoring::VariantResult::Miss& miss) {
        if (std::ranges::any_of(found.worries, [&](const Fairness::Worry& other) {
                return other.line == miss.id && (!miss.is_lost || other.aspect == variant.aspect);
            })) {
            return;
        }
        if (miss.is_lost) {
            found.worries.push_back(
                {miss.id, true, "Too strict.",
                 fmt::format("Your answer {} is still right, but loses this. {}", variant.what,
                             report::for_teacher(miss.message)),
                 cure_for_aspect(variant.aspect), variant.aspect});
        } else {
            found.worries.push_back(
                {miss.id, false, "You may be asked.",
                 fmt::format("Your answer {} loses nothing here, but would be left to you in "
                             "Review. That needs no mending.",
                             variant.what)});
        }
    }

    void try_mutants(Fairness& found) {
        static const RE2 survivor(R"((?s)(.*?):(\d+):\d+: (.*))");
        const authoring::MutantReport report =
            authoring::try_mutants(rubric_, most_mutants, workers(), progress_of(found));
        const Files& files = rubric_.context.references.front().files;
        for (const std::string& line : report.survivors) {
            std::string path;
            std::size_t number = 0;
            std::string change;
            full_match(line, survivor, &path, &number, &change);
            const auto file = std::ranges::find(files, path, &File::path);
            const Strings code = file == files.end() ? Strings() : lines_of(file->content);
            found.escapes.push_back(
                {fmt::format("Line {}{}: {}", number, files.size() > 1 ? " of " + path : "",
                             change),
                 number - 1 < code.size() ? std::string(trim(code[number - 1])) : ""});
        }
        if (const std::size_t built = report.tried - report.unbuilt; built > 0) {
            found.steps.push_back(
                {report.survivors.empty() ? "earned" : "plain",
                 fmt::format("Of {} put into it, the checks catch {}.",
                             count_of(built, "small mistake"), built - report.survivors.size())});
        }
    }

    marking::Marker marker_;
    const rubric::Rubric& rubric_;
    const std::function<bool(const Fairness&)>& publish_;
    std::mutex mutex_;
};

}  // namespace

void try_fairness(const fs::path& file, const std::string& text,
                  const std::function<bool(const Fairness&)>& publish) {
    // The teacher goes on editing meanwhile.
    const fs::path copy = file.parent_path() / ".tried.yaml";
    Fairness found;
    try {
        write_file(copy, text);
        FairnessTrial(copy, publish).run(found);
    } catch (const std::exception& error) {
        found.steps.push_back({"review", "The trial could not be finished: " +
                                             replace_all(error.what(), copy.string() + ": ", "")});
    }
    std::error_code ignored;
    fs::remove(copy, ignored);
    found.stage.clear();
    publish(found);
}

}  // namespace grader::web
