#pragma once

#include <map>
#include <string>
#include <vector>

namespace grader::check::conversation {

/// A point at which a question or a value can be read in several ways.
struct Fork {
    std::string key;
    std::size_t readings = 0;
};

/// Which reading to take at each fork, by its key; the first by default.
using Habits = std::map<std::string, std::size_t>;

/// What a program did next, as far as it bears on the lines before.
struct Sequel {
    bool refuses = false;      ///< It plainly refused the last value.
    bool may_refuse = false;   ///< It asked for the same again, in words that might be a complaint.
    bool wants_line = false;   ///< It seems not to have found all its values on the last line.
    bool skips_menu = false;   ///< It asks for something else where the plan goes on from a menu.
    bool starts_over = false;  ///< It asks for the last input again, or for one that is used up.
};

/// The readings that one run takes, and those that went badly.
class Readings {
public:
    /// What should follow from a reading.
    enum class Aim {
        accepted,  ///< A good value is taken.
        joined,    ///< Several values on one line are.
        passed,    ///< A question beside the task is got past.
        next_step,
        ending,
    };

    /// As a habit: the run types what no program could accept there, and ends.
    static constexpr std::size_t nonsense = std::string::npos;

    explicit Readings(const Habits& habits) : habits_(habits) {}

    bool wants_nonsense(const Fork& fork) const {
        return habits_.contains(fork.key) && habits_.at(fork.key) == nonsense;
    }
    std::size_t at(const Fork& fork) const;
    /// The same, and watches how it goes.
    std::size_t take(const Fork& fork, Aim aim);

    /// Each of these settles the readings that are being watched.
    void weigh(const Sequel& sequel);
    void weigh_ending(bool crashed, bool is_early);
    void fail_all() { weigh_ending(true, true); }
    void pass_all() { watched_.clear(); }
    /// Settles only the replies in passing, as having gone well.
    void got_past();

    void fail(const Fork& fork) { snags_.push_back(fork); }
    const std::vector<Fork>& snags() const { return snags_; }

private:
    const Habits& habits_;
    std::vector<std::pair<Fork, Aim>> watched_;
    std::vector<Fork> snags_;
};

}  // namespace grader::check::conversation
