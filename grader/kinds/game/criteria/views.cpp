#include "grader/kinds/game/criteria/views.hpp"

#include <algorithm>

namespace grader::check::game {
namespace {

bool has_line(const std::string& text, const std::string& line) {
    return contains("\n" + text + "\n", "\n" + line + "\n");
}

/// Rules and reminders are printed at the start, or on every turn, whatever has happened.
bool printed_regardless(const Study& study, const std::string& line) {
    const std::vector<const Sighting*> played = study.played();
    return has_line(study.opening().text, line) ||
           (played.size() > 1 && std::ranges::all_of(played, [&](const Sighting* sighting) {
                return has_line(sighting->step.text, line);
            }));
}

/// Like `view_of`, but reached the same way for every state, so that only the state differs.
const Sighting* even_view_of(Study& study, const Job& job, const State& state) {
    const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
    const Sighting* held = study.held(state);
    if (subprogram != nullptr &&
        (held == nullptr || held->call_after(subprogram->name) == nullptr)) {
        return view_of(study, &job, state);
    }
    return held != nullptr ? held : turn_in(study, state);
}

bool shares_a_word(const Study& study, const Strings& words, const Fact& message) {
    return std::ranges::any_of(message.wordings.front(), [&](const std::string& wanted) {
        return wanted != "you" && std::ranges::any_of(words, [&](const std::string& word) {
                   return study.facts().vocabulary.like(word, wanted) == text::Likeness::yes;
               });
    });
}

/// Beside a known message such as "Game over", other words must name what this one does.
bool could_be(const Study& study, const Sighting& view, const Job& job, const std::string& line,
              const Fact* message) {
    if (message == nullptr) {
        return !study.facts().says_any_message(line);
    }
    const bool is_its_sibling = std::ranges::any_of(study.facts().all, [&](const Fact& other) {
        return other.kind == Fact::Kind::message &&
               study.facts().says(other, line) == text::Likeness::yes &&
               shares_a_word(study, other.wordings.front(), *message);
    });
    const bool beside_another =
        study.facts().says_any_message(line) || announces(study, view, job) == text::Likeness::yes;
    return !is_its_sibling &&
           (!beside_another || shares_a_word(study, text::words_of(line), *message));
}

}  // namespace

const Sighting* turn_in(Study& study, const State& state) {
    const Sighting* assumed = nullptr;
    for (const Sighting* sighting : study.played()) {
        if (sighting->moved() && sighting->after == state) {
            return sighting;
        }
        if (assumed == nullptr && !sighting->after && sighting->move->to == state &&
            sighting->move->from != state) {
            assumed = sighting;
        }
    }
    return study.codec() ? study.held(state) : assumed;
}

const Sighting* view_of(Study& study, const Job* job, const State& state) {
    const syntax::Subprogram* subprogram =
        job != nullptr ? study.anatomy().subprogram_for(*job) : nullptr;
    if (subprogram == nullptr || !study.reports_calls()) {
        return turn_in(study, state);
    }
    for (const Sighting* sighting : study.played()) {
        if (sighting->moved() && sighting->after == state &&
            sighting->call_after(subprogram->name) != nullptr) {
            return sighting;
        }
    }
    // A subprogram that prints nothing leaves the talking to its caller.
    const bool speaks = study.anatomy().outline->does(syntax::Effect::prints, *subprogram);
    const Sighting* called = study.called(*subprogram, state);
    if (speaks && called != nullptr && !called->step.mishap) {
        return called;
    }
    const Sighting* turn = turn_in(study, state);
    const bool in_turn = turn != nullptr && turn->call_after(subprogram->name) != nullptr;
    return in_turn || called == nullptr ? turn : called;
}

const Job* job_showing(const Study& study, const Fact& fact) {
    const auto found = std::ranges::find_if(study.rules().jobs, [&](const Job& job) {
        return std::ranges::count(job.facts, &fact) > 0;
    });
    return found == study.rules().jobs.end() ? nullptr : &*found;
}

text::Likeness states(const Study& study, const Sighting& sighting, const Fact& message) {
    auto best = text::Likeness::no;
    for (const std::string& line : lines_of(sighting.step.text)) {
        const text::Likeness likeness = study.facts().says(message, line);
        if (likeness > best &&
            (sighting.how == Sighting::How::called || !printed_regardless(study, line))) {
            best = likeness;
        }
    }
    return best;
}

text::Likeness announces(const Study& study, const Sighting& sighting, const Job& job) {
    auto best = text::Likeness::no;
    for (const Fact* fact : job.facts) {
        if (fact->kind == Fact::Kind::message) {
            best = std::max(best, states(study, sighting, *fact));
        }
    }
    return best;
}

std::optional<std::string> result_of(const Study& study, const Sighting& sighting, const Job& job) {
    const syntax::Subprogram* subprogram = study.anatomy().subprogram_for(job);
    const Sighting::Call* call =
        subprogram != nullptr ? sighting.call_after(subprogram->name) : nullptr;
    return call != nullptr ? call->result : std::nullopt;
}

bool is_true(const std::optional<std::string>& result) {
    return result == "b1" || result == "i1";
}

bool notices(const Study& study, const Sighting& sighting, const Job& job) {
    return announces(study, sighting, job) == text::Likeness::yes ||
           is_true(result_of(study, sighting, job));
}

bool is_said_when(Study& study, const Job& job, const Fact& message, bool to_be_noticed) {
    return job.when && std::ranges::any_of(study.table().arrivals, [&](const Move& arrival) {
               const Sighting* view = (*job.when)(arrival.to) == to_be_noticed
                                          ? view_of(study, &job, arrival.to)
                                          : nullptr;
               return view != nullptr && states(study, *view, message) == text::Likeness::yes;
           });
}

std::optional<std::string> own_words(Study& study, const Job& job, const State& state,
                                     const Fact* message) {
    const Sighting* view = job.when ? even_view_of(study, job, state) : nullptr;
    if (view == nullptr) {
        return std::nullopt;
    }
    std::set<std::string> usual{"true", "false",   "none",  "is",    "are",
                                "and",  "nothing", "empty", "nobody"};
    const auto add_words = [&](const std::string& text) {
        std::ranges::copy(text::words_of(text), std::inserter(usual, usual.end()));
    };
    add_words(study.opening().text);
    for (const Move& arrival : study.table().arrivals) {
        const Sighting* other =
            (*job.when)(arrival.to) ? nullptr : even_view_of(study, job, arrival.to);
        add_words(other != nullptr ? other->step.text : "");
    }
    for (const std::string& line : lines_of(view->step.text)) {
        const auto unusual = [&](const std::string& word) {
            return !usual.contains(word) && !parse_number(word);
        };
        if (std::ranges::any_of(text::words_of(line), unusual) &&
            could_be(study, *view, job, line, message)) {
            return std::string(trim(line));
        }
    }
    return std::nullopt;
}

}  // namespace grader::check::game
