// Linked into every C++ program: reports an uncaught exception on descriptor 3, and makes
// std::random_device give the same numbers on every run.
#include <cxxabi.h>
#include <unistd.h>

#include <cstdio>
#include <exception>
#include <typeinfo>

namespace {

void report() {
    std::fflush(stdout);
    const std::type_info* type = abi::__cxa_current_exception_type();
    const char* name = "terminate";
    const char* what = "";
    if (type != nullptr) {
        name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        try {
            throw;
        } catch (const std::exception& error) {
            what = error.what();
        } catch (const char* text) {
            what = text;
        } catch (...) {
            what = "thrown and never caught";
        }
    }
    dprintf(3, "\036crash\n%s: %.1000s\n", name != nullptr ? name : "exception", what);
    _exit(1);
}

// Before the program's own globals, whose constructors may throw.
__attribute__((constructor(101))) void install() {
    std::set_terminate(report);
}

}  // namespace

extern "C" unsigned __wrap__ZNSt13random_device9_M_getvalEv() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return static_cast<unsigned>(state >> 32U);
}
