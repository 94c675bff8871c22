// The C library's file functions lead back here, so this calls the kernel directly.

#include "grader/sandbox/home/file_name.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// A program that makes thousands of files must not spend its time in our searches.
static _Atomic int entries_left = 100000;

static bool allows(const char* path, int mode) {
    return syscall(SYS_faccessat, AT_FDCWD, path, mode) == 0;
}

static bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

// Gives the last part of the path the capitals that it has on the disk. False if it is not there.
static bool respell_last_part(char* path, char* part) {
    const char first = *part;
    *part = '\0';
    const long folder = syscall(SYS_openat, AT_FDCWD, path == part ? "." : path,
                                O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    *part = first;
    if (folder < 0) {
        return false;
    }
    bool found = false;
    _Alignas(struct dirent64) char entries[4096];
    for (long size = 1; !found && size > 0 && entries_left > 0;) {
        size = syscall(SYS_getdents64, folder, entries, sizeof entries);
        for (long at = 0; !found && at < size; --entries_left) {
            const struct dirent64* entry = (const struct dirent64*)(entries + at);
            found = strcasecmp(entry->d_name, part) == 0;
            if (found) {
                memcpy(part, entry->d_name, strlen(part) + 1);
            }
            at += entry->d_reclen;
        }
    }
    syscall(SYS_close, folder);
    return found;
}

// Spells each part as the disk does, for as far as the path exists. True if all of it does.
static bool spell(const char* path, char* room) {
    char* end = room;
    for (; *path != '\0'; ++path) {
        *end++ = (char)(*path == '\\' ? '/' : *path);
    }
    *end = '\0';
    bool found = true;
    for (char* part = room; found && part < end;) {
        char* after = strchrnul(part, '/');
        const char separator = *after;
        *after = '\0';
        found = part == after || allows(room, F_OK) || respell_last_part(room, part);
        *after = separator;
        part = after + 1;
    }
    return found;
}

// Runtimes take `C:\x` for a relative path, and may have put the working folder before it.
static bool has_drive(const char* path) {
    const char* colon = strchr(path, ':');
    return colon != NULL && colon > path && (colon == path + 1 || colon[-2] == '/') &&
           isalpha((unsigned char)colon[-1]) &&
           (is_separator(colon[1]) || (colon[1] == '\0' && *path == '/'));
}

// What follows the scratch folder, which is also the home folder; empty for a path outside it.
static const char* within_scratch(const char* path) {
    const char* scratch = getenv("TMPDIR");
    const size_t size = scratch == NULL ? 0 : strlen(scratch);
    return size > 0 && strncmp(path, scratch, size) == 0 && is_separator(path[size]) ? path + size
                                                                                     : "";
}

static bool starts_with_folder(const char* path, const char* const* folders) {
    for (; is_separator(*path) && *folders != NULL; ++folders) {
        const size_t size = strlen(*folders);
        if (strncmp(path + 1, *folders, size) == 0 && is_separator(path[size + 1])) {
            return true;
        }
    }
    return false;
}

static bool looks_foreign(const char* path) {
    static const char* const roots[] = {"Users",  "Volumes",    "home",    "root",
                                        "media",  "mnt",        "storage", "content",
                                        "kaggle", "workspaces", "sdcard",  NULL};
    static const char* const at_home[] = {"Desktop", "Documents", "Downloads", "OneDrive", NULL};
    return has_drive(path) || strncmp(path, "\\\\", 2) == 0 || starts_with_folder(path, roots) ||
           starts_with_folder(within_scratch(path), at_home);
}

// Visual Studio runs a program three folders below its files, so programs climb back up to them.
// A runtime may have resolved that already, as far as the root.
static bool climbs(const char* path) {
    if (*path == '/' && *within_scratch(path) == '\0') {
        return strchr(path + 1, '/') == NULL;
    }
    return strstr(path, "../../") != NULL || strstr(path, "..\\..\\") != NULL;
}

static const char* last_part(const char* path) {
    const char* part = strchr(path, '\0');
    while (part > path && !is_separator(part[-1])) {
        --part;
    }
    return part;
}

// A toolchain may lie in /home too, and its missing files are only missing.
static bool has_real_folder(const char* path, char* room) {
    *(char*)mempcpy(room, path, (size_t)(last_part(path) - path)) = '\0';
    return *path == '/' && allows(room, R_OK);
}

// Takes the shortest ending of the path that exists here. Failing that, a file is a new one.
static void find_in_working_folder(const char* path, enum Wanted wanted, char* room) {
    const char* name = last_part(path);
    for (const char* ending = name; ending > path; --ending) {
        if (is_separator(ending[-1]) && *ending != '\0' && !is_separator(*ending) &&
            spell(ending, room)) {
            return;
        }
    }
    const bool is_folder = wanted == a_folder || (wanted == either && strchr(name, '.') == NULL);
    spell(is_folder || *name == '\0' ? "." : name, room);
}

const char* file_meant(const char* given, enum Wanted wanted, char room[PATH_MAX]) {
    if (given == NULL || strlen(given) >= PATH_MAX) {
        return given;
    }
    const bool is_foreign = looks_foreign(given);
    if (!is_foreign && !climbs(given) && *given == '/' && *within_scratch(given) == '\0') {
        return given;
    }
    const int error_before = errno;
    const bool is_exact = allows(given, F_OK);
    if (!is_exact && is_foreign && !has_real_folder(given, room)) {
        find_in_working_folder(given, wanted, room);
    } else if (!is_exact && !(climbs(given) && spell(last_part(given), room))) {
        spell(given, room);
    }
    errno = error_before;
    return is_exact ? given : room;
}
