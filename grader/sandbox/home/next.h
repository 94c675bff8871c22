#pragma once

#include <dlfcn.h>

// Declares `real`: the C library's own `name`, which `home_name` takes over.
#define FIND_REAL(name)                           \
    static __typeof__(home_##name)* real;         \
    if (real == NULL) {                           \
        *(void**)&real = dlsym(RTLD_NEXT, #name); \
    }

// Gives `home_name` the C library's name, without clashing with its declaration there.
#define TAKES_OVER(name) __asm__(#name) __attribute__((visibility("default")))
