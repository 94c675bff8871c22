// The sandbox's user is in no list of users, and has not logged in. Here it has a name.

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "grader/sandbox/home/next.h"
#include "grader/sandbox/home/settings.h"

static struct passwd user_with(uid_t id) {
    char* folder = getenv("HOME");
    return (struct passwd){.pw_name = HOME_USER,
                           .pw_passwd = "x",
                           .pw_uid = id,
                           .pw_gid = getgid(),
                           .pw_gecos = HOME_USER,
                           .pw_dir = folder == NULL ? "/tmp" : folder,
                           .pw_shell = "/bin/sh"};
}

struct passwd* home_getpwuid(uid_t id) TAKES_OVER(getpwuid);
struct passwd* home_getpwuid(uid_t id) {
    static struct passwd user;
    user = user_with(id);
    return &user;
}

int home_getpwuid_r(uid_t id, struct passwd* user, char* room, size_t size, struct passwd** found)
    TAKES_OVER(getpwuid_r);
int home_getpwuid_r(uid_t id, struct passwd* user, char* room, size_t size, struct passwd** found) {
    (void)room;
    (void)size;
    *user = user_with(id);
    *found = user;
    return 0;
}

const char* home_getlogin(void) TAKES_OVER(getlogin);
const char* home_getlogin(void) {
    return HOME_USER;
}

int home_getlogin_r(char* name, size_t size) TAKES_OVER(getlogin_r);
int home_getlogin_r(char* name, size_t size) {
    if (size < sizeof HOME_USER) {
        return ERANGE;
    }
    memcpy(name, HOME_USER, sizeof HOME_USER);
    return 0;
}
