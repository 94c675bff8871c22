#include "grader/base/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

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

}  // namespace grader
