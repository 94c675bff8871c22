#pragma once

#include "grader/check/formula.hpp"
#include "grader/kinds/conversation/judge/labels.hpp"

namespace grader::check::conversation {

/// An entry of the rubric's `values:`.
struct Quantity {
    Label label;
    std::optional<Formula> formula;  ///< Without one, it is whatever the program shows.
    std::optional<Tolerance> within;
    /// For a value that is a word, such as a grade: the first whose test holds.
    std::vector<std::pair<std::string, Formula>> bands;
    bool divides = false;  ///< Or takes a percentage, so that adding alone cannot give it.
};

/// In the order in which they are worked out.
using Quantities = std::vector<Quantity>;

/// A program's sums, followed as a teacher follows them: each value is judged from the program's
/// own earlier ones, and one that is not shown is judged by the later ones that are. Of all the
/// ways to account for what was shown, this is the one with the fewest mistakes.
class Workings {
public:
    enum class State {
        seen,      ///< It is shown, and follows from the earlier ones.
        hidden,    ///< It is not shown, and is taken to follow.
        left_out,  ///< It is not shown, and the later ones follow only without it.
        wrong,     ///< It is shown, and does not follow.
    };
    struct Entry {
        State state = State::hidden;
        double due = 0;   ///< What follows from the earlier ones.
        double used = 0;  ///< What the program went on with.
        const Figure* figure = nullptr;
    };

    /// All three must outlive it. `code` is empty if it cannot be read.
    Workings(const Quantities& quantities, const Shown& shown, const Contents& code,
             Formula::Known inputs);

    /// `works_out:`
    Finding works_out(std::size_t index) const;
    /// `shows: {NAME: any}`. Nothing if the program's own sums gave it nothing to show.
    std::optional<Finding> shows(std::size_t index) const;
    /// The band that the program's own figures call for. Nothing if they are not shown, and the
    /// number of bands if none applies.
    std::optional<std::size_t> band_of(std::size_t index) const;
    /// Whether fractions go into it, so that it is an amount and no count.
    bool is_fractional(std::size_t index) const;
    const std::vector<Entry>& entries() const { return best_; }

private:
    struct Option {
        Entry entry;
        int cost = 0;
    };

    void search(std::vector<Entry>& so_far, Formula::Known& known, int cost);
    std::vector<Option> options(const std::vector<Entry>& earlier, double due) const;
    bool is_right(std::size_t index, double due, const Figure& figure) const;
    bool is_constant(const Figure& figure) const;
    /// The later values that would be otherwise if this one were.
    std::vector<std::size_t> resting_on(std::size_t index, const std::vector<Entry>& entries) const;
    bool is_proved_by_the_result(std::size_t index) const;
    bool is_written(std::size_t index) const;
    const Figure* unexplained() const;
    Finding mistake_in(std::size_t index) const;
    Finding not_seen(std::size_t index) const;

    const Quantities& quantities_;
    const Shown& shown_;
    const Contents& code_;
    Formula::Known inputs_;
    std::vector<std::vector<Owner>> owners_;  ///< By quantity, then by figure.
    std::vector<Entry> best_;
    int least_cost_ = 0;
    int tries_ = 0;
};

}  // namespace grader::check::conversation
