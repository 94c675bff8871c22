#include "grader/sandbox/child.hpp"

#include <cstdlib>

#include "grader/base/error.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a helper that cannot start is a fault, and leaves this process whole", "[child]") {
    // A child that borrows our memory and calls `exit` would run this.
    static bool torn_down = false;
    REQUIRE(std::atexit([] { torn_down = true; }) == 0);
    try {
        sandbox::Child missing({"/no/such/helper"});
        // Under ThreadSanitizer `vfork` is a plain fork, and the failure shows only as silence.
        CHECK(missing.last_words().empty());
    } catch (const GraderFault& fault) {
        CHECK_THAT(fault.what(), Has("cannot start /no/such/helper"));
    }
    CHECK_FALSE(torn_down);
    CHECK(sandbox::Child({"/bin/sh", "-c", "echo whole >&2"}).last_words() == "whole\n");
}

}  // namespace grader::test
