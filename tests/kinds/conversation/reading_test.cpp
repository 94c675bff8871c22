#include "grader/kinds/conversation/judge/masks.hpp"
#include "grader/kinds/conversation/judge/messages.hpp"
#include "grader/kinds/conversation/judge/rows.hpp"
#include "tests/support/catch.hpp"

namespace grader::check::conversation {
namespace {

/// A game that asks for one input again and again. Each pair is a value and its reply.
Played played_with(const std::vector<std::pair<std::string, std::string>>& turns,
                   const std::string& opening = "Higher or lower? Pick from 1 to 100.\nGuess: ") {
    Played played{.opening = opening};
    for (const auto& [value, reply] : turns) {
        played.exchanges.push_back({.input = "guess",
                                    .value = value,
                                    .typed = value,
                                    .reply = reply,
                                    .said = reply.substr(0, reply.rfind('\n') + 1)});
    }
    return played;
}

std::string outcome_of(const Finding& finding) {
    return finding.is_yes() ? "yes" : finding.is_no() ? "no" : "review";
}

const Files& marks_file() {
    static const Files files{{"marks.csv", "name,mark\nAsha,72\nBen,55\nCy,98\n"}};
    return files;
}

/// Judges the output of a program that read `marks_file()` and asked nothing.
std::string on_report(const std::string& output,
                      const std::function<Finding(const Shown&)>& judge) {
    const Played played{.opening = output};
    return outcome_of(judge(Shown::on_screen(played, marks_file())));
}

Cells cells_of(const Strings& texts) {
    Cells cells;
    for (const std::string& text : texts) {
        cells.push_back(Cell::of(text));
    }
    return cells;
}

Heard last_reply(const Played& played) {
    static const Contents unread;
    return {&played, played.exchanges.size() - 1, &unread};
}

}  // namespace

TEST_CASE("a labelled value is found in any wording, and not by accident", "[output]") {
    const auto [label, wanted, output, outcome] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"average", "75", "The mean mark is 75.0", "yes"},
            {"average", "75", "Avg\n75", "yes"},
            {"average", "75", "Typical mark: 75", "yes"},
            {"average", "75", "Average: 74", "no"},
            {"average", "75", "Average: 74\nTypical: 75", "review"},
            {"average", "3.67", "Average 3.6666666", "yes"},
            {"average", "3.67", "Average 3.7", "yes"},
            {"average", "3.67", "Average 4", "review"},
            {"average", "3.67", "Average 3", "no"},
            {"highest", "98", "Min: 55 Max: 98", "yes"},
            {"highest", "98", "Min: 98 Max: 55", "no"},
            {"highest", "98", "Low  High\n55   98", "yes"},
            {"highest", "98", "Low  High\n98   55", "no"},
            {"highest", "98", "Asha 72\nBen 55\nCy 98\nHighest: 72", "no"},
            {"highest", "98", "Asha 72\nBen 55\nCy 98", "no"},
            {"highest", "Cy", "Cy had the best mark", "yes"},
            {"highest", "Cy", "Top student\n  Cy (98)", "yes"},
            {"highest", "Cy", "Cy 98\nHighest: Asha\nLowest: Cy", "no"},
            {"highest", "Cy", "Highest: Ben, lowest: Cy", "no"},
            {"highest", "Cy", "The star is Cy", "yes"},
            {"highest", "Cy", "Pupils: Asha, Ben, Cy", "review"},
            {"score", "3", "Priya - 3 out of 5 - 60%\nTook 9 seconds", "yes"},
            {"grade", "A", "That is a grade B", "no"},
            {"grade", "A", "You got an A", "yes"},
            {"score", "3", "You got 3 out of 5", "yes"},
            {"score", "5", "Score: 3/5", "no"},
            {"score", "3", "You scored three", "yes"},
            {"score", "3", "1. Play\n3. Score\n", "no"},
            {"score", "3", "You hit 3 and fluffed 2", "yes"},
            {"score", "3", "Round 3\nYou fluffed 2", "review"},
            {"total", "24.5", "Total items: 7\nMoney made: £24.50", "yes"},
            {"award", "Distinction", "Award: Distinktion", "yes"},
            {"score", "3", "You got 3 questions correct!\nYour score is 75%", "yes"},
            {"percentage", "75", "Result: 3 (75.0%)", "yes"},
            {"lives", "3", "♥ ♥ ♥ ♡", "yes"},
            {"lives", "4", "Mistakes: 2/6", "yes"},
            {"best", "Cy", "Bestseller: Cy", "yes"},
            {"best", "Cy", "Asha sold 72\nBen sold 55\nCy sold 98", "no"},
            {"slow", "Cy", "Slow:\n\n- Ben (55 sold)\n- Cy (98 sold)", "yes"},
            {"slow", "Cy", "Slow:\n- Ben\n\nCy 98", "no"},
            {"right", "3", "2 right and 3 wrong", "no"},
            {"total", "1200.5", "Total: $1,200.50", "yes"},
            {"balance", "-5", "Balance: -£5.00", "yes"},
            {"balance", "5", "Balance: -£5.00", "review"},
        }));
    CAPTURE(label, wanted, output);
    const Label sought(label, {}, {});
    const Cell cell = Cell::of(wanted);
    CHECK(on_report(output, [&](const Shown& shown) {
              return shows_labelled(shown, sought, {}, cell);
          }) == outcome);
}

TEST_CASE("rows are found in any order and layout, and their cells stay together", "[output]") {
    const auto [output, outcome] = GENERATE(table<std::string, std::string>({
        {"Ben,55\nAsha,72", "yes"},
        {"| 72.0 | ASHA |\n| 55.0 | BEN |", "yes"},
        {"1. Asha-72\n2. Ben-55", "yes"},
        {"Name: Asha\nMark: 72\n\nName: Ben\nMark: 55", "yes"},
        {"{'Asha': 72, 'Ben': 55}", "yes"},
        {"[(72, 'Asha'), (55, 'Ben')]", "yes"},
        {"Asha 55\nBen 72", "no"},
        {"Asha 72", "no"},
        {"['Asha', 'Ben']\n[72, 55]", "review"},
    }));
    CAPTURE(output);
    CHECK(on_report(output, [](const Shown& shown) {
              return shows_rows(shown, {cells_of({"Asha", "72"}), cells_of({"Ben", "55"})});
          }) == outcome);
}

TEST_CASE("a record of several lines may start with any of its cells", "[output]") {
    CHECK(
        on_report("Id: 1\nName: Asha\nMark: 72\nId: 2\nName: Ben\nMark: 55", [](const Shown&
                                                                                    shown) {
            return shows_rows(shown, {cells_of({"Asha", "1", "72"}), cells_of({"Ben", "2", "55"})});
        }) == "yes");
}

TEST_CASE("a sorted list is told from two unsorted ones", "[output]") {
    const auto [output, outcome] = GENERATE(table<std::string, std::string>({
        {"Asha Ben Cy\nSorted: Cy, Asha, Ben", "yes"},
        {"1. Cy 98\n2. Asha 72\n3. Ben 55\nTop: Cy", "yes"},
        {"Ben Asha Cy\nBen Asha Cy\nBen Asha Cy", "no"},
        {"Asha 72\nBen 55\nCy 98\n\nAsha 72\nBen 55\nCy 98", "no"},
        {"Cy Asha", "no"},
    }));
    CAPTURE(output);
    CHECK(on_report(output, [](const Shown& shown) {
              return shows_in_order(shown, cells_of({"Cy", "Asha", "Ben"}));
          }) == outcome);
}

TEST_CASE("a masked word is read however it is drawn", "[output]") {
    const auto [output, outcome] = GENERATE(table<std::string, std::string>({
        {"Word: _ a _ _ e _", "yes"},
        {"*A**E*", "yes"},
        {"The word is -a--e-.", "yes"},
        {"['_', 'a', '_', '_', 'e', '_']", "yes"},
        {"_ a_ _ e_ ", "yes"},
        {"__ a __ __ e __", "yes"},
        {"_\na\n_\n_\ne\n_", "yes"},
        {".a..e.", "yes"},
        {"_ a _ _ _ _", "no"},
        {"_ a _ _ e _ _", "no"},
        {"garden", "no"},
    }));
    CAPTURE(output);
    CHECK(on_report(output, [](const Shown& shown) { return shows_mask(shown, "_a__e_"); }) ==
          outcome);
}

TEST_CASE("every amount needs its decimal places, and there must be one", "[output]") {
    const auto [output, outcome] = GENERATE(table<std::string, std::string>({
        {"2 x Adult £19.00\n12.5% off: 2.38", "yes"},
        {"Adult £19.00\nChild £10.5", "no"},
        {"Adult £19\nChild £10.50", "no"},
        {"2 adults", "no"},
    }));
    CAPTURE(output);
    CHECK(on_report(output, [](const Shown& shown) {
              return amounts_have_decimals(shown, 2, {});
          }) == outcome);
}

TEST_CASE("a message is known by its meaning, and an unknown one is asked about", "[output]") {
    const auto [meaning, reply, outcome] = GENERATE(table<std::string, std::string, std::string>({
        {"too_low", "Too low! Guess: ", "yes"},
        {"too_low", "Lower!\nGuess: ", "no"},
        {"too_low", "Wrong.\n5 tries left\nGuess: ", "no"},
        {"too_low", "Climb!\nGuess: ", "review"},
        {"won", "Congradulations!\n", "yes"},
        {"won", "Thats right, it took you 2 turns\nGame over\n", "yes"},
        {"won", "You lose, the correct number was 62\n", "no"},
        {"won", "You did not win\n", "no"},
        {"won", "Thanks for playing\n", "no"},
        {"won", "Huzzah\n", "review"},
        {"lost", "CPU wins\n", "yes"},
        {"lost", "No more tries.\n", "yes"},
        {"lost", "Unlucky, I was thinking of 62\n", "yes"},
        {"lost", "You win! Game over\n", "no"},
        {"right", "Correct! The answer was B\n", "yes"},
        {"right", "Not correct.\nYou got 2 right\n", "no"},
        {"wrong", "The correct answer is B\n", "yes"},
        {"wrong", "Well done\nWrong answers: 1\n", "no"},
        {"repeated", "You allready tried that\n", "yes"},
        {"not_found", "Could not find Zed\n", "yes"},
        {"not_found", "Zed deleted\n", "no"},
        {"invalid", "That is not on the menu.\n", "yes"},
        {"invalid", "7 is not in the word\n", "review"},
        {"invalid", "That isn't a valid number\n", "yes"},
    }));
    CAPTURE(meaning, reply);
    const Played played = played_with({{"50", reply}});
    CHECK(outcome_of(says(last_reply(played), Message::of_meaning(meaning))) == outcome);
}

TEST_CASE("praise for a letter is no win", "[output]") {
    Played played = played_with({{"a", "Correct!\nGuess: "}, {"e", "Correct!\nGuess: "}});
    played.ending = Played::Ending::asking;
    const Message won = Message::of_meaning("won");
    CHECK(never_says(last_reply(played), won).is_yes());
    CHECK(says(last_reply(played), won).is_no());
}

TEST_CASE("contrast proves a remark in any words, but not a count that changed", "[output]") {
    const Message anything{.described = "anything"};
    const Played other =
        played_with({{"f", "Miss\n5 lives\nGuess: "}, {"k", "Miss\n4 lives\nGuess: "}});
    const Heard unlike = last_reply(other);
    const Played remarks = played_with({{"f", "Miss\nGuess: "}, {"f", "Deja vu\nGuess: "}});
    CHECK(says(last_reply(remarks), anything, &unlike).is_yes());
    const Played silent = played_with({{"f", "Miss\nGuess: "}, {"f", "Miss\n5 lives\nGuess: "}});
    CHECK(says(last_reply(silent), anything, &unlike).is_no());
}

TEST_CASE("one unknown wording is one question, whatever numbers it holds", "[output]") {
    const auto doubt = [](const std::string& reply) {
        const Played played = played_with({{"50", reply}});
        return says(last_reply(played), Message::of_meaning("too_low")).evidence.seen;
    };
    CHECK(doubt("Climb from 50!\n6 tries left\nGuess: ") == "Climb from #!");
    CHECK(doubt("Climb from 49!\nGuess: ") == "Climb from #!");
}

}  // namespace grader::check::conversation
