#pragma once

#include "grader/kinds/game/study/codec.hpp"
#include "grader/kinds/game/study/sighting.hpp"

namespace grader::check::game {

/// Everything that has been seen of one answer as a game. Moves are played wherever play can
/// reach them; elsewhere the variables are set. Each thing is tried once, when first asked for.
class Study {
public:
    /// The one that an answer's criteria share.
    static Study& of(Answer& answer, const Setup& setup);

    Answer& answer() const { return venue_.answer; }
    const Rules& rules() const { return venue_.rules; }
    const Facts& facts() const { return facts_of(answer().context()); }
    const Table& table() const { return table_; }
    const Anatomy& anatomy() const { return anatomy_; }

    /// Why the program cannot be run at all. If so, nothing below may be asked.
    const std::optional<Finding>& obstacle() const { return obstacle_; }
    const Step& opening() const { return first_.opening; }
    bool asks() const { return !first_.steps.empty(); }
    /// Nothing if its variables cannot be read, so that only its output tells its state.
    const std::optional<Codec>& codec() const { return codec_; }
    /// Whether calls of its subprograms are reported.
    bool reports_calls() const { return rig_.probed; }
    /// The slots' values before the first move; empty if they were not seen.
    Strings starting_values() const;

    /// Every move that play reached, those of shorter games first.
    std::vector<const Sighting*> played() const;
    /// These are null where the program cannot be brought to it.
    const Sighting* move(const Move& move);
    const Sighting* held(const State& state);
    const Sighting* opening_in(const State& state);
    const Sighting* called(const syntax::Subprogram& subprogram, const State& state);

    /// A played move again, by the shortest game that shows the same.
    Sighting shortest(const Sighting& sighting);
    /// The step at which a long game of harmless moves is cut short, if it is.
    std::optional<Sighting> long_game();

private:
    Study(Answer& answer, const Setup& setup);

    void prepare();
    bool leave_out_crash(languages::Sources& sources, const Finding& crash);
    void explore();
    void walk();
    void play_shortest_games();
    std::optional<Strings> route_to_untried(const State& from) const;
    bool is_right(const Move& move) const;
    /// A program that reads in several places may have code for its first move alone. To get past
    /// that: a move from here that it makes rightly. Null for other programs.
    const Move* move_into_the_loop(const State& from) const;
    Sighting sighting_of(Step step, Sighting::How how, const Move* move) const;
    Sighting make_move(Player& player, const Move& move, Sighting::How how,
                       const probe::Order& order = {});
    std::optional<Sighting> play(const Strings& path);

    const Table& table_;
    Venue venue_;
    Anatomy anatomy_;
    Rig rig_;
    std::optional<Finding> obstacle_;
    FirstMoves first_;
    std::optional<Codec> codec_;
    std::map<const Move*, std::optional<Sighting>> moves_;
    std::map<State, std::optional<Sighting>> held_;
    std::map<State, std::optional<Sighting>> openings_;
    std::map<const syntax::Subprogram*, std::map<State, Sighting>> called_;
};

}  // namespace grader::check::game
