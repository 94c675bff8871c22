#include <fmt/core.h>

#include <random>

#include "grader/store/student_view.hpp"
#include "grader/text/escapes.hpp"
#include "grader/text/tokens.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {
namespace {

class Dice {
public:
    std::size_t below(std::size_t count) { return engine_() % count; }
    std::string one_of(const Strings& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 engine_{7};
};

text::Tokens as_printed(const std::string& text) {
    return text::reduce(text::plain_text(text));
}

}  // namespace

TEST_CASE("case, spacing, punctuation and colour never matter; a word always does", "[property]") {
    const Strings words{"The", "SUM", "is", "Total", "42", "-7", "3.5", "Left", "of"};
    const Strings gaps{" ", "   ", "\t", "\n", "\r\n", ", ", "! ", ": ", " \x1b[31m", "\x1b[0m "};
    Dice dice;
    for (int round = 0; round < 500; ++round) {
        Strings phrase(1 + dice.below(6));
        std::string printed;
        for (std::string& word : phrase) {
            word = dice.one_of(words);
            printed += (dice.below(2) == 0 ? lower(word) : word) + dice.one_of(gaps);
        }
        INFO(printed);
        const text::Tokens wanted = text::reduce(join(phrase, " "));
        REQUIRE_FALSE(text::first_difference(as_printed(printed), wanted));
        REQUIRE(text::holds(as_printed("So then " + printed + " bye"), wanted));

        phrase[dice.below(phrase.size())] += "1";
        REQUIRE_FALSE(text::holds(as_printed(printed), text::reduce(join(phrase, " "))));
    }
}

// Found by tests/fuzz/escapes.cpp.
TEST_CASE("an escape that starts no command is dropped too", "[property]") {
    CHECK(text::plain_text("red\x1b\x1b[0m 5\x1b") == "red 5");
}

TEST_CASE("a number is found whole, with its sign, and no other is", "[property]") {
    Dice dice;
    for (int round = 0; round < 500; ++round) {
        const double number = (static_cast<double>(dice.below(200'000)) - 100'000) / 8;
        const std::string text =
            fmt::format("{}{}{}", dice.one_of({"", "It is ", "x = ", "(", "sum: "}), number,
                        dice.one_of({"", ".", "!", ")", " cm", "\n"}));
        INFO(text);
        REQUIRE(text::numbers_in(text) == std::vector{number});
        REQUIRE(text::near_enough(number + 0.25, number, 0.25));
        REQUIRE_FALSE(text::near_enough(number + 0.375, number, 0.25));
    }
}

TEST_CASE("totals are the exact sums of decimal marks", "[property]") {
    Dice dice;
    for (int round = 0; round < 500; ++round) {
        Scheme scheme{.sections = std::vector<Scheme::Section>(1 + dice.below(4))};
        StudentResult result;
        std::map<Verdict, double> hundredths;
        for (std::size_t left = 1 + dice.below(30); left > 0; --left) {
            const auto size = static_cast<double>(1 + dice.below(500));
            scheme.sections[dice.below(scheme.sections.size())].criteria.push_back(
                {.id = std::to_string(left), .marks = size / 100});
        }
        for (const Scheme::Section& section : scheme.sections) {
            for (const Scheme::Criterion& one : section.criteria) {
                const auto verdict = static_cast<Verdict>(dice.below(3));
                result.criteria.push_back(
                    {one.id, verdict, verdict == Verdict::earned ? one.marks : 0});
                hundredths[verdict] += std::round(one.marks * 100);
                scheme.total += one.marks;
            }
        }
        const store::StudentView view = store::view_of(scheme, result);
        REQUIRE(view.total == hundredths[Verdict::earned] / 100);
        REQUIRE(view.pending == hundredths[Verdict::review] / 100);
        double in_sections = 0;
        for (const store::SectionView& section : view.sections) {
            in_sections += std::round(section.earned * 100);
        }
        REQUIRE(in_sections == hundredths[Verdict::earned]);
    }
}

}  // namespace grader::test
