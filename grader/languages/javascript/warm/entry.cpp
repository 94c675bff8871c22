#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>

#include "grader/sandbox/warm/runtime.hpp"

// Node-API and libuv keep these stable, so one build serves every version, and needs no headers.
// They are weak, as other runtimes load the same library.
extern "C" {
using Callback = void* (*)(void* node, void* call);
[[gnu::weak]] int napi_create_function(void* node, const char* name, std::size_t length,
                                       Callback callback, void* data, void** function);
[[gnu::weak]] int napi_get_cb_info(void* node, void* call, std::size_t* count, void** arguments,
                                   void** self, void** data);
[[gnu::weak]] int napi_get_value_int32(void* node, void* value, int* number);
[[gnu::weak]] int napi_get_uv_event_loop(void* node, void** loop);
[[gnu::weak]] int uv_loop_fork(void* loop);
}

namespace {

/// Node's own way of ending waits for its other threads, which a copy lacks.
void* end_copy(void* node, void* call) {
    std::size_t count = 1;
    void* argument = nullptr;
    int status = 0;
    napi_get_cb_info(node, call, &count, &argument, nullptr, nullptr);
    napi_get_value_int32(node, argument, &status);
    ::_exit(status);
}

/// V8 asks for its heap to be left out of any copy.
void let_all_be_copied() {
    std::FILE* maps = std::fopen("/proc/self/maps", "re");
    grader::sandbox::warm::require(maps != nullptr);
    char* start = nullptr;
    char* end = nullptr;
    while (std::fscanf(maps, "%p-%p%*[^\n]", reinterpret_cast<void**>(&start),
                       reinterpret_cast<void**>(&end)) == 2) {
        ::madvise(start, static_cast<std::size_t>(end - start), MADV_DOFORK);
    }
    std::fclose(maps);
}

}  // namespace

/// Returns only in a copy. What it exports is the function that ends the copy.
extern "C" void* napi_register_module_v1(void* node) {
    namespace warm = grader::sandbox::warm;
    void* loop = nullptr;
    void* end = nullptr;
    warm::require(napi_get_uv_event_loop(node, &loop) == 0 &&
                  napi_create_function(node, "", 0, end_copy, nullptr, &end) == 0);
    let_all_be_copied();
    const int socket = warm::serve_forks();
    warm::require(uv_loop_fork(loop) == 0);
    warm::await_start(socket);
    ::close(socket);
    return end;
}
