#include "grader/base/cores.hpp"

#include <sched.h>

#include <atomic>
#include <set>
#include <thread>
#include <vector>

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

TEST_CASE("shared work is all done, and each piece once", "[cores]") {
    const std::size_t count = GENERATE(0, 1, 15, 16, 1000);
    std::vector<std::atomic<int>> times(count);
    share_among_cores(count, [&](std::size_t at) { ++times.at(at); });
    CHECK(std::ranges::all_of(times, [](const std::atomic<int>& one) { return one == 1; }));
}

TEST_CASE("shared work fails as a plain loop would", "[cores]") {
    const auto fail_from_500 = [](std::size_t at) {
        if (at == 500) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        if (at >= 500) {
            throw std::runtime_error(std::to_string(at));
        }
    };
    CHECK_THROWS_WITH(share_among_cores(1000, fail_from_500), "500");
}

}  // namespace grader::test
