// Making a program ready to be studied, and turning its steps into sightings.

#include "grader/kinds/game/study/study.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/check/setup.hpp"
#include "grader/kinds/game/study/reference.hpp"
#include "grader/program/mend/knock_out.hpp"

namespace grader::check::game {
namespace {

constexpr int most_lines_left_out = 4;

}  // namespace

Study& Study::of(Answer& answer, const Setup& setup) {
    return answer.shared<Study>(fingerprint_of(setup), [&] { return Study(answer, setup); });
}

Study::Study(Answer& answer, const Setup& setup)
    : table_(table_of(answer.context())),
      venue_{answer, *answer.context().part<Rules>(), setup},
      anatomy_(anatomy_of(answer.context(), answer.language(), answer.sources())),
      obstacle_(answer.obstacle()) {
    if (!obstacle_) {
        prepare();
    }
    if (obstacle_) {
        return;
    }
    codec_ = Codec::learn(first_, anatomy_, table_);
    // Variables that stand still while the display changes are not where the game is kept.
    const auto still = [](const auto& entry) { return entry.second.trace().size() <= 1; };
    if (codec_ && std::ranges::all_of(first_.steps, still) && !anatomy_.slots.in_order) {
        codec_.reset();
    }
    explore();
}

/// A line that crashes is left out, so that it costs its own marks and hides no others.
void Study::prepare() {
    languages::Sources sources = answer().sources();
    std::optional<Finding> unsupported;
    for (int left_out = 0;; ++left_out) {
        auto rig = build_rig(answer(), sources, anatomy_);
        if (!rig) {
            obstacle_ = first_.crash() != nullptr
                            ? first_.crash()->mishap
                            : Finding::cannot_tell({"It could not be built again."});
            return;
        }
        rig_ = std::move(*rig);
        venue_.program = rig_.program;
        first_ = make_first_moves(venue_, anatomy_, table_);
        if (first_.crash() == nullptr) {
            return;
        }
        const Finding crash = *first_.crash()->mishap;
        // If the program needs a module that we lack, what goes wrong without it is not its fault.
        if (unsupported && !crash.is_unsure()) {
            obstacle_ = unsupported;
            return;
        }
        unsupported = crash.is_unsure() ? std::optional(crash) : std::nullopt;
        if (left_out == most_lines_left_out || !leave_out_crash(sources, crash)) {
            obstacle_ = unsupported;
            return;
        }
    }
}

bool Study::leave_out_crash(languages::Sources& sources, const Finding& crash) {
    const std::optional<SourceLine>& line = crash.evidence.source;
    if (!line || !anatomy_.outline ||
        fs::path(line->file).filename() != fs::path(anatomy_.file).filename() ||
        std::ranges::count(anatomy_.outline->places(syntax::Effect::reads_input), line->number,
                           &syntax::Node::line) > 0) {
        return false;
    }
    const std::vector<syntax::Edit> edits = mend::knock_out(*anatomy_.outline, line->number);
    if (edits.empty()) {
        return false;
    }
    std::string& text = std::ranges::find(sources.files, anatomy_.file, &File::path)->content;
    text = syntax::apply_edits(text, edits);
    anatomy_ = anatomy_of(answer().context(), answer().language(), sources);
    answer().note(fmt::format(
        "Line {}, `{}`, stops your program. {} The rest was marked with that line left out.",
        line->number, trim(line->text), crash.evidence.message));
    return true;
}

Strings Study::starting_values() const {
    if (const auto trace = first_.opening.trace(); !trace.empty()) {
        return trace.back();
    }
    for (const auto& [choice, step] : first_.steps) {
        if (!step.trace().empty()) {
            return step.trace().front();
        }
    }
    return {};
}

Sighting Study::sighting_of(Step step, Sighting::How how, const Move* move) const {
    Sighting sighting{.how = how, .move = move};
    const auto see = [&](const Strings& values) {
        if (auto state = codec_ ? codec_->decode(values) : std::nullopt) {
            sighting.trace.push_back(*state);
            sighting.after = std::move(state);
        }
    };
    see(step.before);
    for (const probe::Event& event : step.events) {
        if (event.kind == probe::Event::Kind::values) {
            see(event.values);
            continue;
        }
        std::vector<Sighting::Call>& calls = sighting.calls;
        const auto open =
            std::find_if(calls.rbegin(), calls.rend(), [&](const Sighting::Call& call) {
                return call.subprogram == event.subprogram && !call.result;
            });
        const bool returns = event.kind == probe::Event::Kind::returned && !event.values.empty();
        if (returns && open != calls.rend()) {
            open->result = event.values[0];
        } else {
            calls.push_back({event.subprogram, sighting.after,
                             returns ? std::optional(event.values[0]) : std::nullopt});
        }
    }
    // A new game, or a loop that never asks, may carry the variables on past the move.
    if (move != nullptr && (move->ends || step.ending == Ending::runs_on) &&
        move->to != move->from && sighting.passed_through(move->to) &&
        (step.ending == Ending::runs_on ||
         std::ranges::any_of(lines_of(step.text), [&](auto& line) {
             return facts().says_any_message(line) && !contains(first_.opening.text, line);
         }))) {
        sighting.after = move->to;
    }
    sighting.step = std::move(step);
    return sighting;
}

Sighting Study::make_move(Player& player, const Move& move, Sighting::How how,
                          const probe::Order& order) {
    const std::string& line = first_.spellings.at(move.choice);
    Step step = player.choose(line, order);
    if (move.ends) {
        player.allow_one_more(step, line);
    }
    return sighting_of(std::move(step), how, &move);
}

}  // namespace grader::check::game
