#pragma once

#include "grader/kinds/game/observe/state_map.hpp"

namespace grader::check::game {

/// Reads and runs one answer, and fills its Observations. It starts by playing every move that play
/// can reach. The rest is done once, when a check first asks for it.
class Observer {
public:
    /// The one that an answer's criteria share.
    static Observer& of(Answer& answer, const Setup& setup);

    const Observations& seen() const { return seen_; }

    /// Makes a move that play did not reach, with the variables set.
    void make(const Move& move);
    /// Brings the program, and each job's subprogram, to the states in which play did not show it.
    const Observations& visit_states();
    void play_long_game();
    /// If a played turn had this conversation, replaces it by a shorter game that shows the same.
    bool shorten(const std::vector<Utterance>& conversation);

private:
    Observer(Answer& answer, const Setup& setup);

    // observer.cpp: making the program ready, and putting its turns in the game's terms.
    void prepare();
    void add_missing_brackets();
    Code::Subprogram read(const FoundSubprogram& found) const;
    bool leave_out_line(const Finding& crash);
    bool variables_mislead() const;
    GameTurn interpret(GameTurn turn, GameTurn::How how, const Move* move) const;
    GameTurn make_move(Playthrough& game, const Move& move, GameTurn::How how,
                       const probe::Order& order = {});

    // observer_play.cpp: by choices alone.
    void explore();
    void walk();
    void play_shortest_games();
    void confirm_by_endings();
    std::vector<const Move*> route_to_untried(const State& from) const;
    bool is_right(const Move& move) const;
    std::optional<GameTurn> play(const Strings& path);

    // observer_probes.cpp: by setting its variables.
    const Move* move_into_the_loop(const State& from) const;
    Values values_for(const State& state) const;
    void hold(const State& state);
    void open_in(const State& state);
    void call_in_every_state(const std::string& subprogram);
    void identify_tests();
    bool is_never_shown(const Job& job) const;

    Observations seen_;
    Driver driver_;
    std::unique_ptr<Answer>
        copy_;  ///< With brackets added and crashing lines left out, if need be.
    Parts parts_;
    Strings callable_;
    FirstMoves first_;
    std::optional<StateMap> map_;
    std::set<const Move*> out_of_reach_;
    bool visited_ = false;
};

}  // namespace grader::check::game
