#include "grader/sandbox/isolation.hpp"

#include <fmt/core.h>

#include "grader/sandbox/home/settings.h"
#include "grader/sandbox/link.hpp"

namespace grader::sandbox {
namespace {

struct Choice {
    std::optional<Isolation> isolation;
    std::string faults;  ///< A line for each that was tried in vain.
};

/// Empty if a trial program runs.
std::string fault_of(Isolation isolation) {
    try {
        const Run trial{.command = {"/bin/true"}, .input = ""};
        const protocol::Response response = Link({}, isolation).ask({protocol::Verb::start, trial});
        return response.turn.succeeded() && !response.soiled ? "" : "a trial program did not run";
    } catch (const GraderFault& error) {
        return error.what();
    }
}

Choice choose_isolation() {
    Choice choice;
    for (const Isolation one : {Isolation::bubblewrap, Isolation::landlock, Isolation::none}) {
        if (one == Isolation::none && !no_isolation_allowed) {
            break;
        }
        const std::string fault = fault_of(one);
        if (fault.empty()) {
            return {one};
        }
        choice.faults += fmt::format("  {}: {}\n", name_of(one), fault);
    }
    return choice;
}

}  // namespace

Isolation chosen_isolation() {
    static const Choice choice = choose_isolation();
    if (!choice.isolation) {
        throw GraderFault(fmt::format(
            "no isolation works here, so no program is run.\n{}Allow user namespaces or Landlock, "
            "as docs/sandbox.md describes.{}",
            choice.faults,
            no_isolation_allowed ? ""
                                 : " On a machine with nothing to lose, --allow-no-isolation runs "
                                   "programs without either."));
    }
    return *choice.isolation;
}

bool system_calls_are_announced() {
    const std::string test = fmt::format("test -z \"${}\"", UNWATCHED_VARIABLE);
    return Sandbox().start({.command = {"/bin/sh", "-c", test}}).succeeded();
}

std::string isolation() {
    return name_of(chosen_isolation());
}

}  // namespace grader::sandbox
