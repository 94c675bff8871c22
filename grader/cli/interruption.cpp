#include "grader/cli/interruption.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace grader::cli {
namespace {

std::atomic<bool> was_interrupted = false;
std::atomic<int> interrupting_signal = SIGINT;

void note_interruption(int signal) {
    interrupting_signal = signal;
    was_interrupted = true;
}

}  // namespace

void catch_interruption() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        ::sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN) {  // As under nohup.
            action.sa_handler = note_interruption;
            action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
            ::sigaction(signal, &action, nullptr);
        }
    }
}

const std::atomic<bool>& interrupted() {
    return was_interrupted;
}

void end_as_interrupted() {
    std::fflush(stdout);
    std::raise(interrupting_signal);
    std::_Exit(128 + interrupting_signal);
}

}  // namespace grader::cli
