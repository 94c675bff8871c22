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

constexpr const char* tiles_solution = R"(import math
width = int(input("Width? "))
length = int(input("Length? "))
area = width * length
boxes = math.ceil(area / 8)
total = boxes * 11.25
if boxes < 3:
    total += 6
print("Area:", area)
print("Boxes:", boxes)
print(f"Total: {total:.2f}")
)";

constexpr const char* tiles_scheme = R"(| id | criterion | marks |
|---|---|---|
| area | the area is width x length | 1 |
| boxes | the boxes are the area divided by 8, rounded up | 1 |
| price | each box costs 11.25 | 1 |
| post | 6 is added for fewer than 3 boxes | 1 |
)";

constexpr const char* die_solution = R"(import random
chips = 8
while chips > 0:
    bet = int(input(f"You have {chips} chips. Bet? "))
    if bet == 0:
        break
    if bet < 0 or bet > chips:
        print("You can't.")
        continue
    die = random.randint(1, 4)
    print("It shows", die)
    if die == 4:
        chips += 2 * bet
    else:
        chips -= bet
)";

constexpr const char* shelf_solution = R"(class Shelf:
    def __init__(self, room):
        self.room = room
        self.books = 0
    def put(self, count):
        if self.books + count > self.room:
            return False
        self.books += count
        return True
shelf = Shelf(5)
shelf.put(2)
print(shelf.books)
)";

authoring::MarkScheme scheme_of(const std::vector<authoring::MarkScheme::Line>& lines) {
    return {.sections = {{"all", "", lines}}};
}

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

TEST_CASE("Sums are proposed as formulas, so that one fault costs one mark", "[propose]") {
    const Workspace workspace;
    workspace.write("scheme.md", tiles_scheme);
    workspace.write("tiles.py", tiles_solution);
    output_of(workspace.grader(
        {"new", "r", "--from-scheme", "scheme.md", "--from-solution", "tiles.py"}));
    CHECK_THAT(workspace.read("r/rubric.yaml"),
               Has("ceil(area / 8)") && Has("boxes * 11.25 + (6 if boxes < 3)"));
    for (const auto& [right, wrong] : {std::pair("width * length", "width + length"),
                                       {"math.ceil(area / 8)", "area // 8 + 1"},
                                       {"< 3", "<= 3"}}) {
        INFO(wrong);
        workspace.write("wrong.py", replace_all(tiles_solution, right, wrong));
        CHECK_THAT(output_of(workspace.grader({"try", "r", "wrong.py", "--json"})),
                   Has(R"("total":3,"pending":0)"));
    }
}

TEST_CASE("Each line about a game gets its own part of a round", "[propose]") {
    const auto proposals =
        proposer_of(die_solution)
            .propose(scheme_of(
                {{"start", "the player starts with 8 chips, shown before a bet is asked for"},
                 {"low", "a negative bet is refused and asked for again"},
                 {"four", "a 4 adds twice the bet"},
                 {"other", "any other roll takes the bet away"},
                 {"broke", "the game ends when no chips are left"}}));
    CHECK_THAT(proposals.at("start").keys, Has("number: 8") && !Has("changes"));
    CHECK_THAT(proposals.at("low").keys, Has("accepts: [1], refuses: [-1]"));
    CHECK_THAT(proposals.at("four").keys, Has("chance: 4") && Has("changes: {chips: 6}"));
    CHECK_THAT(proposals.at("other").keys, Has("changes: {chips: -3}"));
    CHECK_THAT(proposals.at("broke").keys, Has("stops: true") && Has("needs: other"));
}

TEST_CASE("Lines about one method share out what it does", "[propose]") {
    const auto proposals =
        proposer_of(shelf_solution)
            .propose(
                scheme_of({{"new", "a new shelf has no books"},
                           {"adds", "put adds to the books"},
                           {"full", "too many leaves the books unchanged; an exact fit is allowed"},
                           {"result", "it returns true if they fit, and false if not"}}));
    CHECK_THAT(proposals.at("new").keys, Has("shelf.books: 0") && !Has("room"));
    CHECK_THAT(proposals.at("adds").keys, Has("shelf.books = 32") && !Has("refused"));
    CHECK_THAT(proposals.at("full").keys, Has("put(22): refused") && Has("shelf.books: 53"));
    CHECK_THAT(proposals.at("result").keys, Has("): true") && Has("): false") && !Has("books: "));
}

TEST_CASE("What a check leaves out of its line is named", "[propose]") {
    const std::string title = "a random die is rolled and shown";
    CHECK(authoring::left_unproved(title, "draws: 1..6") == Strings{"what is shown"});
    CHECK(authoring::left_unproved(title, "all: [{draws: 1..6}, {chance: 4, shows: 4}]").empty());
}

TEST_CASE("What is clicked in a play becomes a check", "[propose]") {
    const Proposer ferry = proposer_of(ferry_solution);
    CHECK_THAT(keys_from_click(ferry, {"", {"7"}}, "17.85"),
               Has("given: {people: 7}\nshows: {fare: 17.85}\n"));
    CHECK_THAT(keys_from_click(ferry, {"", {"5"}}, "Group rate!"),
               Has("given: {people: 5}\nsays: something\nunlike: {people: 4}"));
    CHECK_THAT(keys_from_click(ferry, {"", {"40", "0", "9"}}, "That must be from 1 to 9."),
               Has("validates: {input: people, accepts: [9], refuses: [40, 0]}\n"));
    CHECK(ferry.from_ready_made("text", {}).sentence == "For people, it turns down ten.");
    CHECK_THAT(ferry.from_ready_made("validates-people", {{"refuses", "4"}}).sentence,
               Catch::Matchers::StartsWith("Your model answer does not pass"));
    CHECK(ferry.from_ready_made("comments", {{"count", " "}}).sentence == "Fill in \"At least\".");

    const Proposer coin = proposer_of(coin_solution);
    CHECK(coin.findings().front() == "It draws heads or tails.");
    CHECK_THAT(keys_from_click(coin, {"tails", {"heads"}}, "You lose."),
               Catch::Matchers::StartsWith("chance: tails\n") && Has("says: lost\n"));
}

TEST_CASE("Luck that cannot be chosen never becomes a check", "[propose]") {
    const Proposer lucky =
        proposer_of("import random\nprint('Score:', 50 + int(random.random() / 2))\n");
    CHECK_THAT(keys_from_click(lucky, {.how = "right"}, "50"), Has("draws at random"));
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
          "With `Tank(47)`, set `level` to 28, do `fill(7)`: `level` must be 35.");
    CHECK_THAT(proposals.at("full").keys, Has("tank.level: 47"));
    CHECK_THAT(proposals.at("bad").keys, Has("tank.fill(-1): raises"));
    CHECK(proposals.at("hidden").keys == "source: {class: Tank, private: level}\n");

    const auto calling = [&](const std::string& calls) {
        return tank.from_ready_made("calls", {{"making", "Tank(9)"}, {"calls", calls}});
    };
    CHECK(tank.ready_made({}).front().id == "calls");
    CHECK_THAT(calling("fill(2), fill(-1), fill(3)").keys,
               Has("tank.fill(-1): refused") && Has("tank.level: 5"));
    CHECK_THAT(calling("level = 4, fill(3)").keys, Has("tank.level: 7"));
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
