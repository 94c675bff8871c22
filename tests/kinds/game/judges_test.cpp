#include "tests/kinds/game/ladder.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

using namespace check::game;
using check::Finding;
using Outcome = Finding::Outcome;

Outcome outcome_of(const Finding& finding) {
    return finding.is_yes() ? Outcome::yes : finding.is_no() ? Outcome::no : Outcome::cannot_tell;
}

Finding says_won(const Ladder& game) {
    const Condition at_top = game.job().when.value_or(Condition{});
    return gives_message(game.seen, {.says = game.facts.all.data(), .when = at_top});
}

}  // namespace

TEST_CASE("a right game satisfies every judge", "[game]") {
    const Ladder game;
    CHECK(makes_move(game.seen, game.model.moves[0], {}).is_yes());
    CHECK(says_won(game).is_yes());
    CHECK(is_written(game.seen, game.job(), 0).is_yes());
    CHECK(runs_after_move(game.seen, game.job()).is_yes());
    CHECK(gives_its_result(game.seen, game.job()).is_yes());
    CHECK(repeats_until(game.seen, {&game.job()}).is_yes());
}

TEST_CASE("a subprogram's result must agree with its message", "[game]") {
    const Value yes{Value::Kind::boolean, "1"};
    const Value no{Value::Kind::boolean, "0"};
    const auto [below, at_top, fault] = GENERATE_COPY(table<Value, Value, std::string>({
        {Value{}, Value{}, "no result"},
        {Value{}, yes, "no false"},
        {yes, no, "false for true"},
        {yes, yes, "true for false"},
        {no, Value{Value::Kind::string, "1"}, "not a truth value"},
    }));
    Ladder game;
    game.turn_to(1).calls[0].result = game.turn_to(2).calls[0].result = below;
    game.turn_to(3).calls[0].result = at_top;
    CHECK(gives_its_result(game.seen, game.job()).faults == std::vector{Fault::wrong(fault)});
}

TEST_CASE("a wrong test costs nothing for the result that agrees with it", "[game]") {
    Ladder game;
    game.turn_to(2).text = game.turn_to(3).text;
    game.turn_to(2).calls = game.turn_to(3).calls;
    game.turn_to(2).ending = Ending::stops;
    CHECK(gives_its_result(game.seen, game.job()).is_yes());
    CHECK(repeats_until(game.seen, {&game.job()}).is_yes());
}

TEST_CASE("a move that does nothing is forgivable only if it was written", "[game]") {
    Ladder game;
    const Move& move = game.model.moves[1];
    game.turn_to(2).trace = {move.from};
    game.turn_to(2).after = move.from;
    const Finding finding = makes_move(game.seen, move, {});
    CHECK(finding.is_forgivable());
    CHECK(finding.evidence.message ==
          "You chose: up, up. After that, `rung` should now be 2, but it is 1.");
    game.seen.code.unwritten_moves = {&move};
    CHECK(makes_move(game.seen, move, {}).faults == std::vector<Fault>{{}});
}

TEST_CASE("each of a rubric's rulings decides its own case", "[game]") {
    const Outcome ruling = GENERATE(Outcome::yes, Outcome::cannot_tell, Outcome::no);
    Ladder game;
    Rulings& rulings = game.rules.rulings;
    SECTION("an undone move") {
        rulings.undone_move = ruling;
        game.turn_to(1).after = game.model.start;
        CHECK(outcome_of(makes_move(game.seen, game.model.moves[0], {})) == ruling);
        CHECK(makes_move(game.seen, game.model.moves[0], {MoveTest::Result::reached}).is_yes());
    }
    SECTION("a bare ending") {
        rulings.bare_ending = ruling;
        game.turn_to(3).text = "Game over\n";
        CHECK(outcome_of(says_won(game)) == ruling);
    }
    SECTION("an opening in other words") {
        rulings.own_opening = ruling;
        game.seen.opening.text = "Reached by few is the top.";
        CHECK(outcome_of(opens_with(game.seen, game.facts.all[0])) == ruling);
    }
    SECTION("a message for a result") {
        rulings.message_as_result = ruling;
        game.turn_to(3).calls[0].result = Value{Value::Kind::string, "Top reached"};
        CHECK(outcome_of(gives_its_result(game.seen, game.job())) == ruling);
    }
    SECTION("a fixed number of turns") {
        rulings.fixed_turns = ruling;
        game.seen.cut_short = game.turn_to(2);
        CHECK(outcome_of(repeats_until(game.seen, {&game.job()})) == ruling);
    }
    SECTION("another game") {
        rulings.play_again = ruling;
        game.turn_to(3).offers_another_game = true;
        CHECK(outcome_of(repeats_until(game.seen, {&game.job()})) == ruling);
    }
    SECTION("a job in the main program") {
        rulings.job_in_main = ruling;
        game.seen.code.subprograms.clear();
        CHECK(outcome_of(is_written(game.seen, game.job(), 0)) == ruling);
    }
}

TEST_CASE("a run that was driven by guesswork proves nothing", "[game]") {
    Ladder game;
    game.turn_to(3).after = game.model.moves[2].from;
    CHECK(makes_move(game.seen, game.model.moves[2], {}).is_no());
    (GENERATE(true, false) ? game.seen.driven : game.turn_to(3).driven) = check::Driven::by_guess;
    CHECK(makes_move(game.seen, game.model.moves[2], {}).is_unsure());
}

TEST_CASE("code is absent only from a program that was understood, in every file", "[game]") {
    Ladder game;
    game.seen.code.subprograms.clear();
    game.seen.code.strings.clear();
    game.seen.moves.erase(&game.model.moves[2]);
    CHECK(is_written(game.seen, game.job(), 0).is_no());
    SECTION("its state cannot be read") {
        game.seen.reads_variables = false;
    }
    SECTION("a file was not searched") {
        game.seen.code.absence = check::Proof::search({"a", "b"}, {"a"});
    }
    CHECK(is_written(game.seen, game.job(), 0).is_unsure());
}

TEST_CASE("the opening is earned in its own words, and asked about in others", "[game]") {
    const auto [opening, outcome] = GENERATE(table<std::string, Outcome>({
        {"The top must be reached.\nUp? ", Outcome::yes},
        {"Reached it is not, that top.\nUp? ", Outcome::cannot_tell},
        {"Welcome.\nTop reached or not? ", Outcome::no},
    }));
    Ladder game;
    game.seen.opening.text = opening;
    CHECK(outcome_of(opens_with(game.seen, game.facts.all[0])) == outcome);
}

TEST_CASE("a variable must start as the reference's integer", "[game]") {
    Ladder game;
    Code::Variable& rung = game.seen.code.variables[0];
    rung.line = SourceLine{"a", 1};
    CHECK(starts_with_integers(game.seen).is_unsure());
    rung.start = Value{Value::Kind::integer, "0"};
    CHECK(starts_with_integers(game.seen).is_yes());
    rung.start = Value{Value::Kind::boolean, "0"};
    const Finding finding = starts_with_integers(game.seen);
    CHECK(finding.is_no());
    CHECK(finding.evidence.message == "`rung` starts as false; it should be the integer 0.");
}

TEST_CASE("a choice must be asked for and kept", "[game]") {
    Ladder game;
    CHECK(asks_for_a_choice(game.seen).is_yes());
    SECTION("it is thrown away") {
        game.seen.code.stores_input = false;
        CHECK(asks_for_a_choice(game.seen).is_yes());  // It moves, so the source was misread.
        game.seen.moves.clear();
    }
    SECTION("it is for another task") {
        game.seen.code.is_on_topic = false;
        game.rules.rulings.another_task = Outcome::no;
    }
    CHECK(asks_for_a_choice(game.seen).is_no());
}

TEST_CASE("a number is shown if it follows the state, under any label", "[game]") {
    const auto [shown, outcome] = GENERATE(table<Strings, Outcome>({
        {{"Rung: 1", "Rung: 2", "Rung: 3"}, Outcome::yes},
        {{"Height 1", "Height 2", "Height 3"}, Outcome::yes},
        {{"1", "2", "3"}, Outcome::cannot_tell},
        {{"Rung: 0", "Rung: 1", "Rung: 2"}, Outcome::no},
        {{"Rung: 1", "Rung: 1", "Rung: 1"}, Outcome::no},
    }));
    Ladder game;
    const check::Fact rung{check::Fact::Kind::number, "rung", "Rung", {{"rung"}}};
    for (std::size_t at = 0; at < shown.size(); ++at) {
        game.model.arrivals[at].text = "Rung: " + std::to_string(at + 1);
        game.turn_to(at + 1).text = shown[at];
    }
    CAPTURE(shown);
    CHECK(outcome_of(shows_listing(game.seen, rung, {}).finding) == outcome);
}

}  // namespace grader::test
