#include "grader/authoring/propose/propose.hpp"

#include "grader/authoring/propose/matching.hpp"
#include "grader/base/error.hpp"
#include "tests/authoring/authors.hpp"

namespace grader::test {
namespace {

using authoring::Proposer;

constexpr const char* ferry_solution = R"(people = input("How many people? ")
while not people.isdigit() or not 1 <= int(people) <= 9:
    print("That must be from 1 to 9.")
    people = input("How many people? ")
fare = int(people) * 4.25
if int(people) >= 5:
    fare *= 0.6
    print("Group rate!")
print(f"Fare: {fare:.2f}")
)";

constexpr const char* ferry_scheme = R"(| id | criterion | marks |
|---|---|---|
| range | a number of people outside 1 to 9 is asked for again | 1 |
| fare | the fare is right, at 4.25 each | 1 |
| group | 5 or more people get 40% off | 1 |
| names | variable names are meaningful | 1 |
)";

constexpr const char* coin_solution = R"(import random
coin = random.choice(["heads", "tails"])
call = input("Heads or tails? ")
print("It landed on", coin)
if call == coin:
    print("You win!")
else:
    print("You lose.")
)";

constexpr const char* tank_solution = R"(class Tank:
    def __init__(self, capacity):
        self.capacity = capacity
        self._level = 0
    def fill(self, amount):
        if amount < 0:
            raise ValueError("negative")
        self._level = min(self.capacity, self._level + amount)
def double(number):
    return 2 * number
)";

Proposer proposer_of(const std::string& source) {
    return {{"model", "model", {{"model.py", source}}}, {}};
}

/// The id of the piece, or else of the line, with this text.
std::string id_of(const authoring::Play& play, const std::string& text) {
    for (const auto& turn : play.turns) {
        for (const auto& line : turn.lines) {
            std::string whole;
            for (const auto& piece : line.pieces) {
                whole += piece.text;
                if (piece.text == text) {
                    return piece.id;
                }
            }
            if (whole == text) {
                return line.id;
            }
        }
    }
    return "";
}

std::string keys_from_click(const Proposer& proposer, authoring::Showing showing,
                            const std::string& text) {
    showing.clicked = {id_of(proposer.play(showing), text)};
    const authoring::Proposal proposal = proposer.from_play(showing, {});
    return proposal.keys.empty() ? proposal.sentence : proposal.keys;
}

}  // namespace

TEST_CASE("A title speaks of the side of a limit that it names", "[propose]") {
    namespace proposing = authoring::proposing;
    std::vector<proposing::Weights> branches(2);
    proposing::weigh(branches[0], {"<40", "40", "hour"}, 0.6);
    proposing::weigh(branches[1], {">40", "1.5"}, 0.6);
    const auto named = [&](const std::string& title) {
        return proposing::spoken_of(proposing::Title(title), branches);
    };
    CHECK(named("Up to 40 hours are paid plainly") == std::vector<std::size_t>{0});
    CHECK(named("Hours over 40 are paid more") == std::vector<std::size_t>{1});
    CHECK(named("40 hours or more") == std::vector<std::size_t>{1});
    CHECK(named("The name is shown").empty());
}

TEST_CASE("A scheme and a solution give checks that tell right from wrong", "[propose]") {
    const Workspace workspace;
    workspace.write("scheme.md", ferry_scheme);
    workspace.write("ferry.py", ferry_solution);
    const std::string said = output_of(workspace.grader(
        {"new", "r", "--from-scheme", "scheme.md", "--from-solution", "ferry.py"}));
    CHECK(contains(said, "It asks for people, and takes 1 to 9; it refuses 0, 10 and text."));
    CHECK(contains(said, "a check for 3 of 4 lines"));
    CHECK(contains(workspace.read("r/rubric.yaml"),
                   "validates: {input: people, accepts: [1, 9], refuses: [0, 10]}"));

    workspace.write("reworded.py",
                    replace_all(replace_all(ferry_solution, "How many people", "Passengers"),
                                "Fare:", "That costs"));
    CHECK(reaches(workspace, "r", "reworded.py", 3));
    workspace.write("late.py", replace_all(ferry_solution, ">= 5", "> 5"));
    CHECK(reaches(workspace, "r", "late.py", 2));
    CHECK_FALSE(reaches(workspace, "r", "late.py", 3));
}

TEST_CASE("What is clicked in a play becomes a check", "[propose]") {
    const Proposer ferry = proposer_of(ferry_solution);
    const std::string fare = keys_from_click(ferry, {"", {"7"}}, "17.85");
    CHECK_THAT(fare, Has("{given: {people: 7}, works_out: fare}"));
    CHECK_THAT(fare, Has("{given: {people: 5}, works_out: fare}"));
    CHECK_THAT(keys_from_click(ferry, {"", {"7"}}, "Group rate!"),
               Has("{given: {people: 5}, says: something, unlike: {people: 4}}"));
    CHECK(keys_from_click(ferry, {"", {"40"}}, "That must be from 1 to 9.") ==
          "validates: {input: people, accepts: [1, 9], refuses: [0, 10]}\n");
    CHECK(ferry.from_ready_made("text", {}).sentence == "For people, it turns down ten.");
    CHECK_THAT(ferry.from_ready_made("validates-people", {{"refuses", "4"}}).sentence,
               Catch::Matchers::StartsWith("Your model answer does not pass"));
    CHECK(ferry.from_ready_made("comments", {{"count", " "}}).sentence == "Fill in \"At least\".");

    const Proposer coin = proposer_of(coin_solution);
    CHECK(coin.findings().front() == "It draws heads or tails.");
    CHECK_THAT(keys_from_click(coin, {"tails", {"heads"}}, "You lose."),
               Catch::Matchers::StartsWith("chance: tails\n") && Has("says: lost\n"));
}

TEST_CASE("Classes and functions get scenarios and tables", "[propose]") {
    const Proposer tank = proposer_of(tank_solution);
    const auto proposals =
        tank.propose({.sections = {{"tank",
                                    "",
                                    {{"fill", "filling adds to the level"},
                                     {"full", "filling never goes past the capacity"},
                                     {"bad", "a negative amount raises an exception"},
                                     {"hidden", "the level is private"}}}}});
    CHECK(proposals.at("fill").sentence ==
          "With `Tank(50)`, set `level` to 30, do `fill(7)`: `level` must be 37.");
    CHECK_THAT(proposals.at("full").keys, Has("tank.level: 50"));
    CHECK_THAT(proposals.at("bad").keys, Has("tank.fill(-1): raises"));
    CHECK(proposals.at("hidden").keys == "source: {class: Tank, private: level}\n");

    const auto calling = [&](const std::string& calls) {
        return tank.from_ready_made("calls", {{"making", "Tank(9)"}, {"calls", calls}});
    };
    CHECK(tank.ready_made({}).front().id == "calls");
    CHECK_THAT(calling("fill(2), fill(-1), fill(3)").keys,
               Has("tank.fill(-1): refused") && Has("tank.level: 5"));
    CHECK_THAT(calling("spill(2)").sentence, Has("a method of Tank"));

    const authoring::Pickable last = tank.pickables().back();
    REQUIRE(last.name == "double");
    CHECK_THAT(tank.from_source(last.file, last.line, {}).at(0).keys,
               Catch::Matchers::StartsWith("call:\n  double(7): 14\n"));
}

TEST_CASE("A model answer that does not run is refused", "[propose]") {
    CHECK_THROWS_AS(proposer_of("print('never closed\n"), InputError);
}

TEST_CASE("A check is told in plain words", "[propose]") {
    CHECK(
        authoring::check_in_words("title: Hint\nchance: 62\ngiven: {guess: 30}\nsays: too_low\n") ==
        "When chance gives 62, after typing guess 30, it says that the guess is too low.");
    CHECK(authoring::check_in_words("source: {class: Crate, extends: Box}") ==
          "The class Crate inherits from Box.");
    CHECK(authoring::check_in_words("[unclosed").empty());
}

}  // namespace grader::test
