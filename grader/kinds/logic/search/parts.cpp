#include "grader/kinds/logic/search/parts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace grader::check::logic {
namespace {

/// Decides which attempt answers which part: by its name, its file's name, the comment above it,
/// and last by how it behaves.
class Matcher {
public:
    explicit Matcher(Dossier& dossier) : dossier_(dossier) {
        for (const Study& study : dossier.studies) {
            if (has_substance(study)) {
                free_.push_back(&study);
            }
        }
        for (const Named& search : dossier.space.searches) {
            dossier.parts[search.name].search = search.name;
        }
    }

    void match() {
        assign([](const Study& study) { return study.attempt->claim; });
        assign([&](const Study& study) { return is_new(study) ? by_file(study) : ""; });
        std::erase_if(free_, [&](const Study* study) { return is_another_version(*study); });
        assign([&](const Study& study) { return is_new(study) ? by_comment(study) : ""; });
        assign([&](const Study& study) { return by_own_comment(study); });
        assign([&](const Study& study) { return by_title(study); });
        assign_by_behaviour();
        for (const Named& search : dossier_.space.searches) {
            Part& part = dossier_.parts[search.name];
            if (part.study == nullptr) {
                take_what_is_left(part);
            }
        }
    }

private:
    const Program& program_of(const Study& study) const {
        return dossier_.survey.programs[study.attempt->program];
    }

    std::string by_file(const Study& study) const {
        const std::vector<Place>& cores = study.attempt->cores;
        const std::string& file = cores.empty() ? program_of(study).file : cores.front().file;
        return dossier_.search_named_in(file);
    }

    std::string by_comment(const Study& study) const {
        for (const auto* places : {&study.attempt->cores, &study.attempt->tops}) {
            for (const Place& place : *places) {
                if (std::string search = dossier_.search_heading(place); !search.empty()) {
                    return search;
                }
            }
        }
        return "";
    }

    std::string by_title(const Study& study) const {
        const std::vector<Run>& runs = study.attempt->runs;
        return runs.empty() ? "" : dossier_.search_named_in(runs.front().printed.substr(0, 500));
    }

    /// By the comment above an entry point that leads into another part's search.
    std::string by_own_comment(const Study& study) const {
        for (const Place& top : study.attempt->tops) {
            const bool is_shared = std::ranges::any_of(dossier_.parts, [&](const auto& entry) {
                const Study* other = entry.second.study;
                return other != nullptr && std::ranges::count(other->attempt->tops, top) > 0;
            });
            if (!is_shared && study.attempt->claim.empty()) {
                return dossier_.search_heading(top);
            }
        }
        return "";
    }

    /// It runs an assigned search's own predicate, in the same order.
    bool is_twin(const Study& study) const {
        return std::ranges::any_of(dossier_.parts, [&](const auto& entry) {
            const Study* other = entry.second.study;
            return other != nullptr && share_a_core(*other, study) &&
                   (other->strategy == study.strategy || study.strategy.empty());
        });
    }

    bool is_new(const Study& study) const {
        return std::ranges::none_of(dossier_.parts, [&](const auto& entry) {
            return entry.second.study != nullptr && share_a_core(*entry.second.study, study);
        });
    }

    /// It is named for a part that has a better attempt, beside which it stands.
    bool is_another_version(const Study& study) const {
        return !study.attempt->claim.empty() && (!is_new(study) || by_comment(study).empty() ||
                                                 by_comment(study) == study.attempt->claim);
    }

    /// It is only the inside of a search that has been assigned, and does just what that does.
    bool is_helper(const Study& study) const {
        return is_twin(study) &&
               std::ranges::all_of(study.attempt->runs,
                                   [](const Run& run) { return run.origin == "inner"; }) &&
               by_comment(study) != study.strategy;
    }

    auto merit(const Study& study, const std::string& search) const {
        Outcomes outcomes;
        bool ends = true;
        for (const Outcome& outcome : study.outcomes) {
            outcomes.push_back(&outcome);
            ends = ends && outcome.run->ending != "limit";
        }
        const auto solutions = solutions_in(outcomes);
        const std::string file = by_file(study);
        return std::tuple(file.empty() || file == search, !study.is_typed_in(), !solutions.empty(),
                          study.strategy == search, solutions.size(), ends,
                          program_of(study).session.loaded.size());
    }

    template <typename Says>
    void assign(Says says) {
        for (auto& [search, part] : dossier_.parts) {
            const Study* best = part.study;
            for (const Study* study : free_) {
                if (part.study == nullptr && says(*study) == search &&
                    (best == nullptr || merit(*study, search) > merit(*best, search))) {
                    best = study;
                }
            }
            part.study = best;
            std::erase(free_, best);
        }
    }

    /// Of two that behave alike, the first in the file answers the first part.
    void assign_by_behaviour() {
        std::ranges::stable_sort(free_, {}, [](const Study* study) {
            const std::vector<Place>& cores = study->attempt->cores;
            return cores.empty() ? std::tuple(true, std::string(), 0)
                                 : std::tuple(false, cores.front().file, cores.front().line);
        });
        for (const Named& search : dossier_.space.searches) {
            const auto behaves = [&](const Study* study) {
                return study->strategy == search.name && !is_helper(*study);
            };
            std::vector<const Study*> alike;
            std::ranges::copy_if(free_, std::back_inserter(alike), behaves);
            if (!alike.empty()) {
                const Study* lead =
                    &search == &dossier_.space.searches.front() ? alike.front() : alike.back();
                assign([&](const Study& study) {
                    return behaves(&study) && (&study == lead || share_a_core(study, *lead))
                               ? search.name
                               : "";
                });
            }
        }
    }

    /// A second search of any kind is an attempt at the other part. A path that is only typed in
    /// is one if nothing else is.
    void take_what_is_left(Part& part) {
        const bool has_search = std::ranges::any_of(
            dossier_.studies, [](const Study& study) { return !study.attempt->cores.empty(); });
        const auto left = std::ranges::find_if(free_, [&](const Study* study) {
            return !is_twin(*study) &&
                   (!study->attempt->cores.empty() || study->expands() || !has_search);
        });
        if (left == free_.end()) {
            part.study = typed_in_under(part.search);
            return;
        }
        part.study = *left;
        free_.erase(left);
        const bool is_variant = std::ranges::any_of(dossier_.parts, [&](const auto& entry) {
            const Study* other = entry.second.study;
            return other != nullptr && other != part.study &&
                   other->strategy == part.study->strategy && !other->attempt->claim.empty();
        });
        if (is_variant) {
            part.attempted = Finding::cannot_tell(
                {fmt::format("It is not clear whether your second search is meant as the {} one.",
                             part.search)});
        }
    }

    /// One predicate may print a path under the title of each search.
    const Study* typed_in_under(const std::string& search) const {
        for (const Study& study : dossier_.studies) {
            if (study.is_typed_in() &&
                std::ranges::any_of(lines_of(study.attempt->runs.front().printed),
                                    [&](const std::string& line) {
                                        return dossier_.search_named_in(line) == search;
                                    })) {
                return &study;
            }
        }
        return nullptr;
    }

    Dossier& dossier_;
    std::vector<const Study*> free_;
};

}  // namespace

void match_parts(Dossier& dossier) {
    Matcher(dossier).match();
}

}  // namespace grader::check::logic
