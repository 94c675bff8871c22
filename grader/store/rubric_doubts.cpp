#include "grader/store/rubric_doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "grader/base/unicode.hpp"
#include "grader/text/tokens.hpp"

namespace grader::store {
namespace {

/// Fewer answers than this say nothing about a rubric.
constexpr std::size_t fewest_answers = 5;
constexpr std::size_t fewest_alike = 3;
constexpr double nearly_all = 0.8;
/// The best answers are the top third on the other criteria, with at least this share of those.
constexpr double good_share = 0.75;

/// A student who earned something: a program that does nothing loses by any rubric.
struct Attempt {
    std::string file_stem;
    double total = 0;
    double settled = 0;  ///< The marks that are not in review.
    std::vector<Mark> marks;
    std::vector<bool> has_own_loss;  ///< The grader took it, and not for an earlier fault.
};

using Attempts = std::vector<const Attempt*>;

Attempt attempt_of(const StudentView& student) {
    Attempt attempt{student.file_stem, student.total.value_or(0), student.max - student.pending,
                    student.marks};
    for (const SectionView& section : student.sections) {
        for (const CriterionView& one : section.criteria) {
            const bool is_lost = one.verdict == Verdict::lost || one.verdict == Verdict::partial;
            attempt.has_own_loss.push_back(is_lost && !one.decided && one.same_fault_as.empty());
        }
    }
    return attempt;
}

Attempts losers_among(Attempts attempts, std::size_t place) {
    std::erase_if(attempts, [&](const Attempt* one) { return !one->has_own_loss[place]; });
    return attempts;
}

void doubt_a_criterion(const Scheme::Criterion& criterion, std::size_t place,
                       const std::vector<Attempt>& attempts, std::vector<RubricDoubt>& doubts) {
    Attempts judged;
    for (const Attempt& attempt : attempts) {
        if (attempt.marks[place].verdict != Verdict::review) {
            judged.push_back(&attempt);
        }
    }
    if (judged.size() < fewest_answers || criterion.marks == 0) {
        return;
    }
    const auto share_of_the_rest = [&](const Attempt* one) {
        const double rest = one->settled - criterion.marks;
        return rest > 0 ? (one->total - one->marks[place].earned) / rest : 0;
    };
    std::ranges::stable_sort(judged, std::greater(), share_of_the_rest);
    const Attempts losers = losers_among(judged, place);
    const std::string named = fmt::format("{} (“{}”)", criterion.id, shorten(criterion.title, 100));
    if (static_cast<double>(losers.size()) >= nearly_all * static_cast<double>(judged.size())) {
        doubts.push_back(
            {RubricDoubt::Kind::nearly_all_lost,
             fmt::format("{} of {} answers lost {}", losers.size(), judged.size(), named),
             criterion.id, losers.front()->file_stem});
        return;
    }
    const double bar = std::max(
        good_share, share_of_the_rest(judged[std::max(fewest_alike, judged.size() / 3) - 1]));
    Attempts best = judged;
    std::erase_if(best, [&](const Attempt* one) { return share_of_the_rest(one) < bar; });
    const std::size_t lost = losers_among(best, place).size();
    // A hard criterion is lost by the weaker answers more often. An unfair one is not.
    const bool no_rarer = lost * judged.size() >= losers.size() * best.size();
    if (lost >= fewest_alike && 2 * lost >= best.size() && no_rarer) {
        doubts.push_back(
            {RubricDoubt::Kind::best_lost,
             fmt::format("{} of the {} best answers lost {}", lost, best.size(), named),
             criterion.id, losers.front()->file_stem});
    }
}

class WordCount {
public:
    void add(const StudentView& student) {
        std::set<std::size_t> own;
        for (const SectionView& section : student.sections) {
            for (const CriterionView& criterion : section.criteria) {
                if (criterion.verdict != Verdict::review) {
                    continue;
                }
                for (const Unknown& unknown : criterion.evidence.unknowns) {
                    const auto [at, is_new] = places_.try_emplace(key_of(unknown), words_.size());
                    if (is_new) {
                        words_.push_back({unknown, criterion.id, student.file_stem});
                    }
                    words_[at->second].marks += criterion.max;
                    words_[at->second].students += own.insert(at->second).second ? 1 : 0;
                }
            }
        }
    }

    std::vector<SharedWords> most_shared_first() const {
        std::vector<SharedWords> sorted = words_;
        std::ranges::stable_sort(sorted, std::greater(), [](const SharedWords& one) {
            return std::pair(one.students, one.marks);
        });
        return sorted;
    }

private:
    using Key = std::tuple<Unknown::Kind, std::string, std::string>;

    static Key key_of(const Unknown& unknown) {
        std::string words;
        for (const text::Token& token : text::reduce(unknown.words)) {
            words += token.kind == text::Token::Kind::number ? "# " : token.text + " ";
        }
        return {unknown.kind, unknown.kind == Unknown::Kind::prompt ? "" : unknown.meant, words};
    }

    std::map<Key, std::size_t> places_;
    std::vector<SharedWords> words_;
};

std::string_view use_of(Unknown::Kind kind) {
    switch (kind) {
    case Unknown::Kind::prompt:
        return "ask";
    case Unknown::Kind::type:
    case Unknown::Kind::member:
        return "use the name";
    default:
        return "say";
    }
}

}  // namespace

RubricDoubts doubt_the_rubric(const Record& record) {
    std::vector<Attempt> attempts;
    WordCount count;
    record.each_student([&](const StudentView& student) {
        count.add(student);
        if (student.total.value_or(0) > 0 && !student.outdated) {
            attempts.push_back(attempt_of(student));
        }
    });
    RubricDoubts found{.words = count.most_shared_first()};
    std::size_t place = 0;
    for (const Scheme scheme = record.scheme(); const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            doubt_a_criterion(criterion, place++, attempts, found.doubts);
        }
    }
    for (const SharedWords& shared : found.words) {
        // In a large class, three are not many.
        if (shared.students >= std::max(fewest_alike, attempts.size() / 50)) {
            found.doubts.push_back(
                {RubricDoubt::Kind::shared_words,
                 fmt::format("{} answers {} “{}”, which the rubric does not know", shared.students,
                             use_of(shared.unknown.kind),
                             shorten(replace_all(shared.unknown.words, "\n", " "), 100)),
                 shared.criterion, shared.file_stem});
        }
    }
    return found;
}

}  // namespace grader::store
