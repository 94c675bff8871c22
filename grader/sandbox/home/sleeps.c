// Skips the first thread's pauses where the warden cannot. Those of other threads may be timers,
// and are left to run.

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "grader/sandbox/home/next.h"
#include "grader/sandbox/home/settings.h"

static double seconds_in(const struct timespec* time) {
    return time == NULL ? 0 : (double)time->tv_sec + (double)time->tv_nsec / 1e9;
}

// A program that sleeps without end is left to do so, and the warden finds it idle.
static bool skips(double seconds) {
    static double skipped_seconds;
    static int skipped;
    const char* unwatched = getenv(UNWATCHED_VARIABLE);
    if (unwatched == NULL || *unwatched != '1' || gettid() != getpid()) {
        return false;
    }
    skipped_seconds += seconds;
    return skipped_seconds <= longest_pause && ++skipped <= most_pauses;
}

int home_clock_nanosleep(clockid_t clock, int flags, const struct timespec* until,
                         struct timespec* left) TAKES_OVER(clock_nanosleep);
int home_clock_nanosleep(clockid_t clock, int flags, const struct timespec* until,
                         struct timespec* left) {
    struct timespec from = {0, 0};
    FIND_REAL(clock_nanosleep)
    if ((flags & TIMER_ABSTIME) != 0) {
        clock_gettime(clock, &from);
    }
    return skips(seconds_in(until) - seconds_in(&from)) ? 0 : real(clock, flags, until, left);
}

int home_nanosleep(const struct timespec* length, struct timespec* left) TAKES_OVER(nanosleep);
int home_nanosleep(const struct timespec* length, struct timespec* left) {
    FIND_REAL(nanosleep)
    return skips(seconds_in(length)) ? 0 : real(length, left);
}

int home_usleep(useconds_t length) TAKES_OVER(usleep);
int home_usleep(useconds_t length) {
    FIND_REAL(usleep)
    return skips(length / 1e6) ? 0 : real(length);
}

unsigned home_sleep(unsigned seconds) TAKES_OVER(sleep);
unsigned home_sleep(unsigned seconds) {
    FIND_REAL(sleep)
    return skips(seconds) ? 0 : real(seconds);
}
