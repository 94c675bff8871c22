#include "grader/marking/playground.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("An answer with a slip is played in its mended copy", "[mend]") {
    const marking::Marker marker("fox-chicken-grain");
    marking::Playground play(marker, {.files = {{"a.py", "print('Hello', input('Name? ')\n"}}});
    CHECK_THAT(play.start().output, Has("mended copy") && Has("Line 1: A bracket") && Has("Name?"));
    CHECK_THAT(play.send("Zed").output, Has("Hello Zed"));
}

TEST_CASE("A logic program is played at its system's prompt", "[prolog]") {
    const marking::Marker marker("farmer-prolog");
    marking::Playground play(marker, {.files = {{"a.pl", "p(a).\np(b).\nq :- p(a) p(b).\n"}}});
    CHECK_THAT(play.start().output, Has("a.pl:3: left out") && Has("?-"));
    CHECK_THAT(play.send("p(X).").output, Has("X = a"));
    CHECK_THAT(play.send(";").output, Has("X = b"));
    const marking::Playground::Turn unknown = play.send("r.");
    CHECK_THAT(unknown.output, Has("Unknown procedure"));
    CHECK(unknown.waiting);
}

}  // namespace grader::test
