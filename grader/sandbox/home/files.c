// home.so is loaded into every program, whatever its language, so that it runs as it did on its
// author's machine. This part takes over the C library's functions that are given a file's name.
// It is a convenience and no barrier: a program that goes round it gains nothing.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "grader/sandbox/home/file_name.h"
#include "grader/sandbox/home/next.h"

// Every other argument, and every result, travels in a whole register, so `long` serves for all.
#define TAKES_A_PATH(name, wanted)                                                \
    long home_##name(const char* path, long second, long third) TAKES_OVER(name); \
    long home_##name(const char* path, long second, long third) {                 \
        char room[PATH_MAX];                                                      \
        FIND_REAL(name)                                                           \
        return real(file_meant(path, wanted, room), second, third);               \
    }

TAKES_A_PATH(open, a_file)
TAKES_A_PATH(open64, a_file)
TAKES_A_PATH(fopen, a_file)
TAKES_A_PATH(fopen64, a_file)
TAKES_A_PATH(freopen, a_file)
TAKES_A_PATH(freopen64, a_file)
TAKES_A_PATH(creat, a_file)
TAKES_A_PATH(access, either)
TAKES_A_PATH(stat, either)
TAKES_A_PATH(stat64, either)
TAKES_A_PATH(lstat, either)
TAKES_A_PATH(lstat64, either)
TAKES_A_PATH(unlink, a_file)
TAKES_A_PATH(remove, a_file)
TAKES_A_PATH(mkdir, a_file)
TAKES_A_PATH(rmdir, a_file)
TAKES_A_PATH(chdir, a_folder)
TAKES_A_PATH(opendir, a_folder)

int home_rename(const char* from, const char* to) TAKES_OVER(rename);
int home_rename(const char* from, const char* to) {
    char rooms[2][PATH_MAX];
    FIND_REAL(rename)
    return real(file_meant(from, a_file, rooms[0]), file_meant(to, a_file, rooms[1]));
}

// Runtimes that were built for a C library before 2.33 call these for `stat` and `lstat`.
#define OLD_STAT(name, flags)                                                                    \
    long home##name(int version, const char* path, void* status) TAKES_OVER(name);               \
    long home##name(int version, const char* path, void* status) {                               \
        char room[PATH_MAX];                                                                     \
        (void)version;                                                                           \
        return syscall(SYS_newfstatat, AT_FDCWD, file_meant(path, either, room), status, flags); \
    }

OLD_STAT(__xstat, 0)
OLD_STAT(__xstat64, 0)
OLD_STAT(__lxstat, AT_SYMLINK_NOFOLLOW)
OLD_STAT(__lxstat64, AT_SYMLINK_NOFOLLOW)
