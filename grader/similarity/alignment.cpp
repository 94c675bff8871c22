#include "grader/similarity/alignment.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace grader::similarity {
namespace {

/// Statements of one shape, on each side, that are tried as the start of a stretch; it bounds the
/// work.
constexpr std::size_t most_starts = 64;

struct Side {
    explicit Side(const Answer& answer)
        : files(answer.files),
          form(normal_form_of(answer.language, answer.files)),
          prints(prints_by_statement(form)),
          taken(form.size()) {}

    Lines lines(std::size_t start, std::size_t length) const {
        const Statement& first = form[start];
        Lines range{files[first.file].path, first.first_line, first.last_line};
        for (std::size_t at = start; at < start + length; ++at) {
            range.first = std::min(range.first, form[at].first_line);
            range.last = std::max(range.last, form[at].last_line);
        }
        return range;
    }

    const Files& files;
    NormalForm form;
    std::vector<StatementPrints> prints;
    std::vector<bool> taken;
};

/// Statements that follow each other in both answers.
struct Stretch {
    std::size_t a = 0;
    std::size_t b = 0;
    std::size_t length = 0;
    std::size_t exact = 0;  ///< How many agree in their texts and numbers too.
};

class Aligner {
public:
    Aligner(const Answer& a, const Answer& b) : a_(a), b_(b) {}

    /// Takes the best stretch first, then the best of what is left: greedy string tiling.
    std::vector<Stretch> tile() {
        std::vector<Stretch> tiles;
        std::vector<Stretch> heap = longest_stretches();
        const auto merit = [](const Stretch& one) {
            return std::tuple(one.length + 2 * one.exact, ~one.a, ~one.b);
        };
        std::ranges::make_heap(heap, {}, merit);
        while (!heap.empty()) {
            std::ranges::pop_heap(heap, {}, merit);
            const Stretch best = heap.back();
            heap.pop_back();
            for (const Stretch& part : free_parts(best)) {
                if (part.length == best.length) {
                    std::fill_n(a_.taken.begin() + static_cast<long>(part.a), part.length, true);
                    std::fill_n(b_.taken.begin() + static_cast<long>(part.b), part.length, true);
                    tiles.push_back(part);
                } else {
                    heap.push_back(part);
                    std::ranges::push_heap(heap, {}, merit);
                }
            }
        }
        std::ranges::sort(tiles, {}, &Stretch::a);
        return tiles;
    }

    bool is_evidence(const Stretch& stretch, const std::function<bool(Print)>& is_unusual) const {
        if (stretch.length == 1 && stretch.exact == 0) {
            return false;
        }
        for (std::size_t step = 0; step < stretch.length; ++step) {
            const Prints& others = b_.prints[stretch.b + step].prints;
            for (const Print print : a_.prints[stretch.a + step].prints) {
                if (is_unusual(print) && std::ranges::find(others, print) != others.end()) {
                    return true;
                }
            }
        }
        return false;
    }

    Match match(const Stretch& stretch) const {
        return {a_.lines(stretch.a, stretch.length), b_.lines(stretch.b, stretch.length)};
    }

private:
    /// Whether the two statements agree, and are in the same files as those before them.
    bool continues(std::size_t a, std::size_t b) const {
        return a < a_.form.size() && b < b_.form.size() &&
               a_.prints[a].shape == b_.prints[b].shape && a_.form[a].file == a_.form[a - 1].file &&
               b_.form[b].file == b_.form[b - 1].file;
    }

    void grow(Stretch& stretch) const {
        const std::size_t step = stretch.length++;
        stretch.exact += a_.prints[stretch.a + step].exact == b_.prints[stretch.b + step].exact;
    }

    std::vector<Stretch> longest_stretches() const {
        std::unordered_map<Hash, std::vector<std::size_t>> places;
        for (std::size_t b = 0; b < b_.prints.size(); ++b) {
            std::vector<std::size_t>& same = places[b_.prints[b].shape];
            if (same.size() < most_starts) {
                same.push_back(b);
            }
        }
        std::vector<Stretch> stretches;
        std::unordered_map<Hash, std::size_t> tried;
        for (std::size_t a = 0; a < a_.prints.size(); ++a) {
            if (++tried[a_.prints[a].shape] > most_starts) {
                continue;
            }
            for (const std::size_t b : places[a_.prints[a].shape]) {
                if (a > 0 && b > 0 && a_.prints[a - 1].shape == b_.prints[b - 1].shape &&
                    continues(a, b)) {
                    continue;
                }
                Stretch& stretch = stretches.emplace_back(Stretch{a, b});
                do {
                    grow(stretch);
                } while (continues(a + stretch.length, b + stretch.length));
            }
        }
        return stretches;
    }

    std::vector<Stretch> free_parts(const Stretch& stretch) const {
        std::vector<Stretch> parts;
        for (std::size_t step = 0; step < stretch.length; ++step) {
            const std::size_t a = stretch.a + step;
            if (!a_.taken[a] && !b_.taken[stretch.b + step]) {
                if (parts.empty() || parts.back().a + parts.back().length != a) {
                    parts.push_back({a, stretch.b + step});
                }
                grow(parts.back());
            }
        }
        return parts;
    }

    Side a_;
    Side b_;
};

}  // namespace

std::vector<Match> matches_between(const Answer& a, const Answer& b,
                                   const std::function<bool(Print)>& is_unusual) {
    Aligner aligner(a, b);
    std::vector<Match> matches;
    for (const Stretch& stretch : aligner.tile()) {
        if (aligner.is_evidence(stretch, is_unusual)) {
            matches.push_back(aligner.match(stretch));
        }
    }
    return matches;
}

}  // namespace grader::similarity
