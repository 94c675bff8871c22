#include "grader/base/cores.hpp"

#include <sched.h>

#include <set>
#include <thread>

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("each number keeps a thread to a core of its own, and wraps round", "[cores]") {
    const int cores = usable_cores();
    std::set<int> used;
    std::set<int> counts;
    for (int number = 0; number <= cores; ++number) {
        std::jthread([&] {
            keep_to_core(number);
            used.insert(sched_getcpu());
            counts.insert(usable_cores());
        }).join();
    }
    CHECK(std::ssize(used) == cores);
    CHECK(counts == std::set{1});
    CHECK(usable_cores() == cores);
}

}  // namespace grader::test
