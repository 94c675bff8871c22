#include "grader/kinds/game/judge/views.hpp"

#include <algorithm>

#include "grader/text/word_lists.hpp"

namespace grader::check::game {
namespace {

bool has_line(const std::string& text, const std::string& line) {
    return contains("\n" + text + "\n", "\n" + line + "\n");
}

/// Rules and reminders are printed at the start, or on every turn, whatever has happened.
bool printed_regardless(const Observations& seen, const std::string& line) {
    const std::vector<const GameTurn*> played = seen.played();
    return has_line(seen.opening.text, line) ||
           (played.size() > 1 && std::ranges::all_of(played, [&](const GameTurn* turn) {
                return turn->typed.empty() || has_line(turn->text, line);
            }));
}

/// Like `view_of`, but after the same choice in every state, so that only the state differs.
const GameTurn* even_view_of(const Observations& seen, const Job& job, const State& state) {
    const Code::Subprogram* subprogram = seen.subprogram_for(&job);
    const GameTurn* held = find_in(seen.held, state);
    const bool does_job =
        held != nullptr && (subprogram == nullptr || held->call_after(subprogram->name) != nullptr);
    return does_job ? held : view_of(seen, &job, state);
}

bool shares_a_word(const Facts& facts, const Strings& words, const Fact& message) {
    return std::ranges::any_of(message.wordings.front(), [&](const std::string& wanted) {
        return !text::is_listed(wanted, "reader") &&
               std::ranges::any_of(words, [&](const std::string& word) {
                   return facts.vocabulary.like(word, wanted) == text::Likeness::yes;
               });
    });
}

/// Beside a known message such as "Game over", other words must name what this one does.
bool could_be(const Observations& seen, const GameTurn& view, const Job& job,
              const std::string& line, const Fact* message) {
    const Facts& facts = seen.facts;
    if (message == nullptr) {
        return !facts.says_any_message(line);
    }
    const bool is_a_similar_message = std::ranges::any_of(facts.all, [&](const Fact& other) {
        return other.kind == Fact::Kind::message &&
               facts.says(other, line) == text::Likeness::yes &&
               shares_a_word(facts, other.wordings.front(), *message);
    });
    const bool beside_another =
        facts.says_any_message(line) || announces(seen, view, job) == text::Likeness::yes;
    return !is_a_similar_message &&
           (!beside_another || shares_a_word(facts, text::words_of(line), *message));
}

}  // namespace

const GameTurn* view_of(const Observations& seen, const Job* job, const State& state) {
    const Code::Subprogram* subprogram = seen.subprogram_for(job);
    const GameTurn* turn = seen.turn_in(state);
    if (subprogram == nullptr) {
        return turn;
    }
    for (const GameTurn* played : seen.played()) {
        if (played->moved() && played->after == state &&
            played->call_after(subprogram->name) != nullptr) {
            return played;
        }
    }
    const auto* calls = find_in(seen.called, subprogram->name);
    const GameTurn* called = calls != nullptr ? find_in(*calls, state) : nullptr;
    // A subprogram that prints nothing leaves the talking to its caller.
    if (subprogram->prints && called != nullptr && !called->mishap) {
        return called;
    }
    const bool in_turn = turn != nullptr && turn->call_after(subprogram->name) != nullptr;
    return in_turn || called == nullptr ? turn : called;
}

text::Likeness states(const Observations& seen, const GameTurn& turn, const Fact& message) {
    auto best = text::Likeness::no;
    for (const std::string& line : lines_of(turn.text)) {
        const text::Likeness likeness = seen.facts.says(message, line);
        if (likeness <= best) {
            continue;
        }
        // A list may follow a message, as a sentence of its own.
        const std::string first_sentence = line.substr(0, line.find_first_of(".!"));
        const bool is_message =
            !seen.facts.is_a_list(line) || (!seen.facts.is_a_list(first_sentence) &&
                                            seen.facts.says(message, first_sentence) == likeness);
        if (is_message && (turn.how == GameTurn::How::called || !printed_regardless(seen, line))) {
            best = likeness;
        }
    }
    return best;
}

text::Likeness announces(const Observations& seen, const GameTurn& turn, const Job& job) {
    auto best = text::Likeness::no;
    for (const Fact* fact : job.facts) {
        if (fact->kind == Fact::Kind::message) {
            best = std::max(best, states(seen, turn, *fact));
        }
    }
    return best;
}

std::optional<Value> result_of(const Observations& seen, const GameTurn& turn, const Job& job) {
    const Code::Subprogram* subprogram = seen.subprogram_for(&job);
    const GameTurn::Call* call =
        subprogram != nullptr ? turn.call_after(subprogram->name) : nullptr;
    return call != nullptr ? call->result : std::nullopt;
}

bool notices(const Observations& seen, const GameTurn& turn, const Job& job) {
    return announces(seen, turn, job) == text::Likeness::yes || is_true(result_of(seen, turn, job));
}

std::optional<std::string> own_words(const Observations& seen, const Job& job, const State& state,
                                     const Fact* message) {
    const GameTurn* view = job.when ? even_view_of(seen, job, state) : nullptr;
    if (view == nullptr) {
        return std::nullopt;
    }
    std::string elsewhere = seen.opening.text;
    for (const Move& arrival : seen.model.arrivals) {
        const GameTurn* other =
            job.is_due(arrival.to) ? nullptr : even_view_of(seen, job, arrival.to);
        elsewhere += other != nullptr ? "\n" + other->text : "";
    }
    const Strings usual = text::words_of(elsewhere);
    const auto is_unusual = [&](const std::string& word) {
        return std::ranges::count(usual, word) == 0 && !parse_number(word) &&
               !text::is_listed(word, "list_fillers") && !text::is_listed(word, "printed_values");
    };
    for (const std::string& line : lines_of(view->text)) {
        if (std::ranges::any_of(text::words_of(line), is_unusual) && !seen.facts.is_a_list(line) &&
            could_be(seen, *view, job, line, message)) {
            return std::string(trim(line));
        }
    }
    return std::nullopt;
}

}  // namespace grader::check::game
