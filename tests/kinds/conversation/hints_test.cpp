#include "grader/kinds/conversation/judge/hints.hpp"

#include "tests/support/catch.hpp"

namespace grader::check::conversation {

TEST_CASE("a hint points one way, whoever is its subject", "[driving]") {
    for (const std::string sentence : {"Higher!",
                                       "to low",
                                       "Too low, go higher.",
                                       "Go up",
                                       "Nope, my number is bigger",
                                       "The number is higher than 50",
                                       "The number you are looking for is greater",
                                       "Your guess is lower than the number",
                                       "Your guess should be higher",
                                       "50 is less than my number",
                                       "Not high enough",
                                       "You guessed too small!",
                                       "Guess higher, you have 3 more tries",
                                       "the no is too low....",
                                       "Too less..Try again",
                                       "Try increasing the value",
                                       "Nice try your answer is smaller",
                                       "Your guess is LOW",
                                       "You're wrong guess higher",
                                       "It is greater than the number you entered",
                                       "It's too low think of number grater than it",
                                       "The number you have to guess is higher",
                                       "You have entered a smaller number",
                                       "Please enter a greater number"}) {
        CAPTURE(sentence);
        CHECK(hint_in(sentence, "50").way == 1);
        CHECK(hint_in(sentence, "50").strength == Strength::sure);
    }
    for (const std::string sentence :
         {"Your guess is high", "The number you entered is greater", "Lower number please",
          "The number is lower than that.", "Try a little small", "Trop grand !",
          "El número es menor que 50", "Меньше...", "You are a bit high",
          "Entered number is greater than the actual number"}) {
        CAPTURE(sentence);
        CHECK(hint_in(sentence, "50").way == -1);
    }
    for (const std::string sentence : {"Higher or lower", "Game over", "You have 3 more tries",
                                       "Great!", "Not too high", "Keep it up"}) {
        CAPTURE(sentence);
        CHECK(hint_in(sentence, "50").way == 0);
    }
}

TEST_CASE("a hint whose subject is unclear is not held against a program", "[driving]") {
    CHECK(hint_in("The number is greater", "50").strength == Strength::weak);
    CHECK(hint_in("Smaller", "50").strength == Strength::weak);
}

TEST_CASE("a range that narrows is a hint", "[driving]") {
    CHECK(narrowing_in("Guess (between 31 and 100): ", "30") == 1);
    CHECK(narrowing_in("Guess (1-80): ", "80") == -1);
    CHECK(narrowing_in("Guess (1-100): ", "80") == 0);
}

}  // namespace grader::check::conversation
