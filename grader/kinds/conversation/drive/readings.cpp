#include "grader/kinds/conversation/drive/readings.hpp"

#include <algorithm>

namespace grader::check::conversation {

std::size_t Readings::at(const Fork& fork) const {
    const auto habit = habits_.find(fork.key);
    return habit == habits_.end() ? 0 : std::min(habit->second, fork.readings - 1);
}

std::size_t Readings::take(const Fork& fork, Aim aim) {
    watched_.emplace_back(fork, aim);
    return at(fork);
}

void Readings::weigh(const Sequel& sequel) {
    for (const auto& [fork, aim] : watched_) {
        // A later reading must do plainly better than the first.
        const bool is_refused = sequel.refuses || (sequel.may_refuse && at(fork) > 0);
        if ((aim == Aim::accepted && is_refused) || (aim == Aim::joined && sequel.wants_line) ||
            (aim == Aim::next_step && sequel.skips_menu) ||
            (aim == Aim::ending && sequel.starts_over)) {
            fail(fork);
        }
    }
    watched_.clear();
}

void Readings::weigh_ending(bool crashed, bool is_early) {
    for (const auto& [fork, aim] : watched_) {
        if (crashed || (is_early && (aim == Aim::next_step || aim == Aim::passed ||
                                     (aim == Aim::accepted && at(fork) > 0)))) {
            fail(fork);
        }
    }
    watched_.clear();
}

void Readings::got_past() {
    std::erase_if(watched_, [](const auto& one) { return one.second == Aim::passed; });
}

}  // namespace grader::check::conversation
