#include "grader/authoring/weakness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "grader/authoring/mutants.hpp"
#include "grader/base/error.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/detect.hpp"
#include "grader/languages/registry.hpp"
#include "grader/marking/judging.hpp"

namespace grader::authoring {
namespace {

/// The language that the class is likeliest to write in.
const languages::Language* usual_language(const check::Context& context) {
    if (!context.references.empty()) {
        return languages::detect(context.references.front(), {}).language;
    }
    return context.languages.empty() ? &languages::default_language() : context.languages.front();
}

struct Mutant {
    const File* file = nullptr;
    languages::Mutation mutation;
};

enum class Fate { unbuilt, caught, survived };

class MutantTrial {
public:
    explicit MutantTrial(const rubric::Rubric& rubric)
        : rubric_(rubric), reference_(languages::detect(rubric.context.references.front(), {})) {
        sandbox::Sandbox sandbox(rubric.context.view());
        check::Answer answer =
            check::rubric_program(rubric.context, sandbox, rubric.context.references.front());
        builds_ = !answer.obstacle();
        for (const rubric::Criterion& criterion : rubric.criteria) {
            if (criterion.about.marks > 0 && marking::judge(criterion, answer).is_yes()) {
                earned_.push_back(&criterion);
            }
        }
    }

    std::vector<Mutant> mutants() const {
        const languages::Language& language = *reference_.language;
        if (language.syntax() == nullptr && language.queries() == nullptr) {
            throw InputError(fmt::format(
                "{}: mutants cannot be made of {}; list faulty programs under `answers` instead",
                rubric_.file.string(), reference_.language->title()));
        }
        std::vector<Mutant> all;
        for (const File& file : reference_.sources.files) {
            if (languages::is_written_in(file, language)) {
                for (languages::Mutation& mutation : mutations_of(language, file.content)) {
                    all.push_back({&file, std::move(mutation)});
                }
            }
        }
        return all;
    }

    Fate fate_of(const Mutant& mutant, sandbox::Sandbox& sandbox) const {
        const check::Answer sound(rubric_.context, sandbox, *reference_.language,
                                  reference_.sources);
        check::Answer answer(rubric_.context,
                             sound.variant().with_edits(mutant.file->path, {mutant.mutation.edit}));
        if (builds_ && answer.obstacle()) {
            return Fate::unbuilt;
        }
        const bool survives = std::ranges::all_of(earned_, [&](const rubric::Criterion* criterion) {
            return marking::judge(*criterion, answer).is_yes();
        });
        return survives ? Fate::survived : Fate::caught;
    }

private:
    const rubric::Rubric& rubric_;
    languages::Detection reference_;
    bool builds_ = false;
    std::vector<const rubric::Criterion*> earned_;
};

}  // namespace

Strings earned_for_nothing(const marking::Marker& marker) {
    const rubric::Rubric& rubric = marker.rubric();
    const languages::Language* language = usual_language(rubric.context);
    const auto empty =
        language == nullptr ? std::nullopt : languages::sample_program(*language, "Empty");
    if (!empty) {
        return {};
    }
    const StudentResult result = marker.mark({empty->path, empty->path, {*empty}});
    Strings warnings;
    for (std::size_t index = 0; index < result.criteria.size(); ++index) {
        if (result.criteria[index].earned > 0) {
            warnings.push_back(fmt::format(
                "{}: warning: a program that does nothing earns `{}` ({}); have it check "
                "something that must be printed, returned or written too",
                rubric.criteria[index].place, result.criteria[index].id,
                counted(result.criteria[index].earned, "mark")));
        }
    }
    return warnings;
}

MutantReport try_mutants(const rubric::Rubric& rubric, std::size_t most, int workers,
                         const Progress& progress) {
    if (rubric.context.references.empty()) {
        throw InputError(rubric.file.string() +
                         ": mutants are made from a model solution; add `reference: FILE`");
    }
    const MutantTrial trial(rubric);
    const std::vector<Mutant> all = trial.mutants();
    MutantReport report{all.size(), std::min(most, all.size())};
    // Spread evenly through the source.
    const auto chosen = [&](std::size_t index) { return all[index * all.size() / report.tried]; };
    std::vector<Fate> fates(report.tried);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        sandbox::Sandbox sandbox(rubric.context.view());
        for (std::size_t index = next++; index < fates.size(); index = next++) {
            if (progress && !progress(index, fates.size())) {
                return;
            }
            fates[index] = trial.fate_of(chosen(index), sandbox);
        }
    };
    std::vector<std::future<void>> running(static_cast<std::size_t>(workers));
    std::ranges::generate(running, [&] { return std::async(std::launch::async, work); });
    std::ranges::for_each(running, &std::future<void>::get);
    for (std::size_t index = 0; index < fates.size(); ++index) {
        report.unbuilt += fates[index] == Fate::unbuilt ? 1 : 0;
        if (fates[index] == Fate::survived) {
            const auto [file, mutation] = chosen(index);
            const Strings above = split(file->content.substr(0, mutation.edit.begin), '\n');
            report.survivors.push_back(fmt::format("{}:{}:{}: {}", file->path, above.size(),
                                                   above.back().size() + 1, mutation.description));
        }
    }
    return report;
}

}  // namespace grader::authoring
