#include <fmt/core.h>

#include <algorithm>

#include "grader/kinds/logic/search/analysis.hpp"

namespace grader::check::logic {
namespace {

/// Decides which attempt answers which part: by its name, its file's name, the comment above it,
/// and last by how it behaves.
class Matcher {
public:
    explicit Matcher(Analysis& analysis) : analysis_(analysis) {
        for (const Attempt& attempt : analysis.attempts) {
            if (has_substance(attempt)) {
                free_.push_back(&attempt);
            }
        }
        for (const Named& search : analysis.space.searches) {
            analysis.parts[search.name].search = search.name;
        }
    }

    void match() {
        assign([](const Attempt& attempt) { return attempt.found->claim; });
        assign([&](const Attempt& attempt) { return is_new(attempt) ? by_file(attempt) : ""; });
        std::erase_if(free_, [&](const Attempt* attempt) { return is_another_version(*attempt); });
        assign([&](const Attempt& attempt) { return is_new(attempt) ? by_comment(attempt) : ""; });
        assign([&](const Attempt& attempt) { return by_own_comment(attempt); });
        assign([&](const Attempt& attempt) { return by_title(attempt); });
        assign_by_behaviour();
        for (const Named& search : analysis_.space.searches) {
            Part& part = analysis_.parts[search.name];
            if (part.attempt == nullptr) {
                take_what_is_left(part);
            }
        }
    }

private:
    std::string by_file(const Attempt& attempt) const {
        const std::vector<Place>& cores = attempt.found->cores;
        const std::string& file = cores.empty() ? attempt.program->file : cores.front().file;
        return analysis_.search_named_in(file);
    }

    std::string by_comment(const Attempt& attempt) const {
        for (const auto* places : {&attempt.found->cores, &attempt.found->tops}) {
            for (const Place& place : *places) {
                if (std::string search = analysis_.search_heading(place); !search.empty()) {
                    return search;
                }
            }
        }
        return "";
    }

    std::string by_title(const Attempt& attempt) const {
        const std::vector<GoalRun>& runs = attempt.found->runs;
        return runs.empty() ? "" : analysis_.search_named_in(runs.front().printed.substr(0, 500));
    }

    /// By the comment above an entry point that leads into another part's search.
    std::string by_own_comment(const Attempt& attempt) const {
        for (const Place& top : attempt.found->tops) {
            const bool is_shared = std::ranges::any_of(analysis_.parts, [&](const auto& entry) {
                const Attempt* other = entry.second.attempt;
                return other != nullptr && std::ranges::count(other->found->tops, top) > 0;
            });
            if (!is_shared && attempt.found->claim.empty()) {
                return analysis_.search_heading(top);
            }
        }
        return "";
    }

    /// It runs an assigned search's own predicate, in the same order.
    bool is_twin(const Attempt& attempt) const {
        return std::ranges::any_of(analysis_.parts, [&](const auto& entry) {
            const Attempt* other = entry.second.attempt;
            return other != nullptr && share_a_core(*other, attempt) &&
                   (other->strategy == attempt.strategy || attempt.strategy == Strategy::unseen);
        });
    }

    bool is_new(const Attempt& attempt) const {
        return std::ranges::none_of(analysis_.parts, [&](const auto& entry) {
            return entry.second.attempt != nullptr && share_a_core(*entry.second.attempt, attempt);
        });
    }

    /// Its name claims a part that a better attempt has taken, and no heading gives it another.
    bool is_another_version(const Attempt& attempt) const {
        return !attempt.found->claim.empty() && (!is_new(attempt) || by_comment(attempt).empty() ||
                                                 by_comment(attempt) == attempt.found->claim);
    }

    /// It is only ever called by an assigned search, and behaves as that does.
    bool is_helper(const Attempt& attempt) const {
        return is_twin(attempt) &&
               std::ranges::all_of(
                   attempt.found->runs,
                   [](const GoalRun& run) { return run.origin == GoalRun::Origin::inner; }) &&
               !(attempt.strategy == Strategy::unseen ? by_comment(attempt).empty()
                                                      : attempt.behaves_as(by_comment(attempt)));
    }

    auto merit(const Attempt& attempt, const std::string& search) const {
        Readings readings;
        bool ends = true;
        for (const Reading& reading : attempt.readings) {
            readings.push_back(&reading);
            ends = ends && reading.run->ending != GoalRun::Ending::limit;
        }
        const auto solutions = solutions_in(readings);
        const std::string file = by_file(attempt);
        return std::tuple(file.empty() || file == search, !attempt.is_typed_in(),
                          !solutions.empty(), attempt.behaves_as(search), solutions.size(), ends,
                          attempt.program->loaded.size());
    }

    template <typename Says>
    void assign(Says says) {
        for (auto& [search, part] : analysis_.parts) {
            const Attempt* best = part.attempt;
            for (const Attempt* attempt : free_) {
                if (part.attempt == nullptr && says(*attempt) == search &&
                    (best == nullptr || merit(*attempt, search) > merit(*best, search))) {
                    best = attempt;
                }
            }
            part.attempt = best;
            std::erase(free_, best);
        }
    }

    /// Of two that behave alike, the first in the file answers the first part.
    void assign_by_behaviour() {
        std::ranges::stable_sort(free_, {}, [](const Attempt* attempt) {
            const std::vector<Place>& cores = attempt->found->cores;
            return cores.empty() ? std::tuple(true, std::string(), 0)
                                 : std::tuple(false, cores.front().file, cores.front().line);
        });
        for (const Named& search : analysis_.space.searches) {
            const auto behaves = [&](const Attempt* attempt) {
                return attempt->behaves_as(search.name) && !is_helper(*attempt);
            };
            std::vector<const Attempt*> alike;
            std::ranges::copy_if(free_, std::back_inserter(alike), behaves);
            if (!alike.empty()) {
                const Attempt* lead =
                    &search == &analysis_.space.searches.front() ? alike.front() : alike.back();
                assign([&](const Attempt& attempt) {
                    return behaves(&attempt) && (&attempt == lead || share_a_core(attempt, *lead))
                               ? search.name
                               : "";
                });
            }
        }
    }

    /// A second search of any kind is an attempt at the other part. A path that is only typed in
    /// is one if nothing else is.
    void take_what_is_left(Part& part) {
        const bool has_search = std::ranges::any_of(analysis_.attempts, [](const Attempt& attempt) {
            return !attempt.found->cores.empty();
        });
        const auto left = std::ranges::find_if(free_, [&](const Attempt* attempt) {
            return !is_twin(*attempt) &&
                   (!attempt->found->cores.empty() || attempt->expands() || !has_search);
        });
        if (left == free_.end()) {
            part.attempt = typed_in_under(part.search);
            return;
        }
        part.attempt = *left;
        free_.erase(left);
        const bool is_variant = std::ranges::any_of(analysis_.parts, [&](const auto& entry) {
            const Attempt* other = entry.second.attempt;
            return other != nullptr && other != part.attempt &&
                   other->strategy == part.attempt->strategy && !other->found->claim.empty();
        });
        if (is_variant) {
            part.attempted = Finding::cannot_tell(
                {fmt::format("It is not clear whether your second search is meant as the {} one.",
                             part.search)});
        }
    }

    /// One predicate may print a path under the title of each search.
    const Attempt* typed_in_under(const std::string& search) const {
        for (const Attempt& attempt : analysis_.attempts) {
            if (attempt.is_typed_in() &&
                std::ranges::any_of(lines_of(attempt.found->runs.front().printed),
                                    [&](const std::string& line) {
                                        return analysis_.search_named_in(line) == search;
                                    })) {
                return &attempt;
            }
        }
        return nullptr;
    }

    Analysis& analysis_;
    std::vector<const Attempt*> free_;
};

}  // namespace

void match_parts(Analysis& analysis) {
    Matcher(analysis).match();
}

}  // namespace grader::check::logic
