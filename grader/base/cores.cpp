#include "grader/base/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

namespace grader {

int usable_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return CPU_COUNT(&cores);
    }
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void keep_to_core(int number) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) {
        return;
    }
    int to_pass = number % CPU_COUNT(&cores);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores) && to_pass-- != 0) {
            CPU_CLR(core, &cores);
        }
    }
    sched_setaffinity(0, sizeof cores, &cores);
}

void share_among_cores(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::map<std::size_t, std::exception_ptr> failures;
    const auto serve = [&] {
        for (std::size_t at = next++; at < count; at = next++) {
            try {
                work(at);
            } catch (...) {
                next = count;
                const std::lock_guard lock(mutex);
                failures.emplace(at, std::current_exception());
            }
        }
    };
    const std::size_t threads =
        std::min({count / 8, static_cast<std::size_t>(usable_cores()), std::size_t{8}});
    std::vector<std::future<void>> others;
    while (others.size() + 1 < threads) {
        others.push_back(std::async(std::launch::async | std::launch::deferred, serve));
    }
    serve();
    for (std::future<void>& other : others) {
        other.get();
    }
    if (!failures.empty()) {
        std::rethrow_exception(failures.begin()->second);
    }
}

}  // namespace grader
