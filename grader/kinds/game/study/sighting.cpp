#include "grader/kinds/game/study/sighting.hpp"

#include <algorithm>

namespace grader::check::game {

bool Sighting::passed_through(const State& state) const {
    return after == state || std::ranges::find(trace, state) != trace.end();
}

const Sighting::Call* Sighting::call_after(const std::string& subprogram) const {
    const Call* found = nullptr;
    for (const Call& call : calls) {
        // A loop that was cut off leaves its last call unfinished.
        if (call.subprogram == subprogram && (!call.at || call.at == after) &&
            (found == nullptr || call.result)) {
            found = &call;
        }
    }
    return found;
}

}  // namespace grader::check::game
