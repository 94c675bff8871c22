#pragma once

#include "grader/sandbox/warm/order.hpp"

/// warm.so is loaded by a runtime inside the sandbox, through the entry in its language's folder.
/// The other side is warden/warm.cpp. The runtime was started as any program is, so each run has
/// its limits and its filter.
namespace grader::sandbox::warm {

/// Stays here, and makes a copy of the process for each run. Only the copies return, each with its
/// run's socket.
int serve_forks();

/// Ends the run that this process is doing, if any, with that status, and returns with the next
/// one's streams.
void await_run_in_place(int status);

/// Whether the warden has done with the run, whose input will then seem to end.
bool is_abandoned();

/// For a runtime that takes no arguments: returns when the warden is watching the run.
void await_start(int socket);

/// If it does not hold, the process ends. The warden notices, and starts a new one.
void require(bool holds);

void announce(int socket, int number);

Descriptors await_order(int socket);

/// Puts the streams in their places, and goes to the run's folder.
void take_over(const Descriptors& descriptors);

}  // namespace grader::sandbox::warm
