#include "grader/store/disguise.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("one word of a name is hidden, unless it is the program's own word", "[store]") {
    const auto [name, real, shown] = GENERATE(table<std::string, std::string, std::string>({
        {"Zoë Ash", "# by Zoë\nprint('ZOE’s game')", "# by Anonymous\nprint('Anonymous’s game')"},
        {"Zoë Ash", R"(zoe_score = "hi\nash")", R"(Anonymous_score = "hi\nAnonymous")"},
        {"Zoë Ash", "flash ashes éash or Zoëa", "flash ashes éash or Zoëa"},
        {"alice", "Alice wrote this", "Anonymous wrote this"},
        {"Max Li", "max = Math.Max(li) // Max", "max = Math.Max(li) // Anonymous"},
        {"Max Li", "Li wins", "Anonymous wins"},
        {"Ann Swan", "The Swan is here, says Ann", "The Swan is here, says Anonymous"},
        {"李明", "# 李明", "# Anonymous"},
    }));
    const store::Disguise disguise({.id = "104", .name = name}, {}, {.title = "Feed the swan"});
    CHECK(disguise.text(real + " = 104") == shown + " = 104");
}

}  // namespace grader::test
