#include "grader/kinds/game/observations.hpp"

#include <algorithm>

namespace grader::check::game {

bool is_true(const std::optional<Value>& value) {
    return value && value->kind != Value::Kind::string && value->text == "1";
}

bool is_false(const std::optional<Value>& value) {
    return value && value->kind != Value::Kind::string && value->text == "0";
}

std::string spelled(const std::optional<Value>& value) {
    if (!value || value->kind == Value::Kind::none) {
        return "nothing";
    }
    if (value->kind == Value::Kind::boolean) {
        return is_true(value) ? "true" : "false";
    }
    return value->kind == Value::Kind::string ? "\"" + value->text + "\"" : value->text;
}

bool GameTurn::passed_through(const State& state) const {
    return after == state || std::ranges::count(trace, state) > 0;
}

const GameTurn::Call* GameTurn::call_after(const std::string& subprogram) const {
    const Call* found = nullptr;
    for (const Call& call : calls) {
        const bool in_that_state =
            call.readings == 0 || call.readings > trace.size() || trace[call.readings - 1] == after;
        // A loop that was cut off leaves its last call unfinished.
        if (call.subprogram == subprogram && in_that_state && (found == nullptr || call.result)) {
            found = &call;
        }
    }
    return found;
}

std::vector<const GameTurn*> Observations::played() const {
    std::vector<const GameTurn*> all;
    for (const auto& [move, turn] : moves) {
        if (turn.how == GameTurn::How::played) {
            all.push_back(&turn);
        }
    }
    return all;
}

const GameTurn* Observations::turn_in(const State& state) const {
    const GameTurn* assumed = nullptr;
    for (const GameTurn* turn : played()) {
        if (turn->moved() && turn->after == state) {
            return turn;
        }
        if (assumed == nullptr && !turn->after && turn->move->to == state &&
            turn->move->from != state) {
            assumed = turn;
        }
    }
    return reads_variables ? find_in(held, state) : assumed;
}

const Code::Subprogram* Observations::subprogram_for(const Job* job) const {
    return find_in(code.subprograms, job);
}

std::vector<Code::String> Observations::strings_for(const Fact& fact) const {
    constexpr std::size_t longest_label = 8;
    std::vector<Code::String> found;
    std::ranges::copy_if(code.strings, std::back_inserter(found), [&](const Code::String& string) {
        if (fact.kind == Fact::Kind::message) {
            return facts.says(fact, string.text) != text::Likeness::no;
        }
        const Strings words = text::words_of(string.text);
        return !contains(string.text, "?") && words.size() <= longest_label &&
               facts.labels(fact, words);
    });
    return found;
}

bool Observations::may_show(const Fact& fact) const {
    return !code.is_readable || subprogram_for(rules.job_showing(fact)) != nullptr ||
           (code.has_logic && !strings_for(fact).empty());
}

bool Observations::may_do(const Job& job) const {
    return std::ranges::any_of(job.facts, [&](const Fact* fact) { return may_show(*fact); });
}

}  // namespace grader::check::game
