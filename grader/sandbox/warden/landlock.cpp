#include "grader/sandbox/warden/landlock.hpp"

#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <cstdint>

#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"

// Only Landlock's rights to files are used, and seccomp does the rest, so that a new kernel
// behaves as an old one does.
namespace grader::sandbox::warden {
namespace {

using Rights = std::uint64_t;

constexpr Rights may_move = 1U << 13U;  // Since version 2, and not in older headers.
constexpr Rights first_rights = may_move - 1;
constexpr Rights may_read = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Rights may_edit = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr Rights file_rights = may_edit | LANDLOCK_ACCESS_FS_EXECUTE;

class Ruleset {
public:
    Ruleset() {
        const long version = checked(
            ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
            "Landlock is not available");
        handled_ = first_rights | (version >= 2 ? may_move : 0);
        const landlock_ruleset_attr attributes{.handled_access_fs = handled_};
        rules_ = Descriptor(static_cast<int>(
            checked(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                    "landlock_create_ruleset")));
    }

    /// A path that is missing is passed over.
    void allow(const std::string& path, Rights rights) {
        const Descriptor target(::open(path.c_str(), O_PATH | O_CLOEXEC));
        struct stat status {};
        if (::fstat(target.get(), &status) != 0) {
            return;
        }
        const landlock_path_beneath_attr rule{
            rights & (S_ISDIR(status.st_mode) ? handled_ : file_rights), target.get()};
        checked(
            ::syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "Landlock's rule for " + path);
    }

    void enforce() const {
        checked(::syscall(SYS_landlock_restrict_self, rules_.get(), 0), "landlock_restrict_self");
    }

private:
    Rights handled_ = 0;
    Descriptor rules_;
};

}  // namespace

void restrict_files(bool on_terminal) {
    Ruleset rules;
    for (const std::string& path : site.readable) {
        rules.allow(path, may_read | LANDLOCK_ACCESS_FS_EXECUTE);
    }
    for (const char* path : {"/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"}) {
        rules.allow(path, may_read);
    }
    for (const char* path : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom", "/dev/tty"}) {
        rules.allow(path, may_edit);
    }
    if (on_terminal) {
        rules.allow("/dev/stdin", may_edit);
    }
    // The warden works in this folder unconfined, so no link may lead it elsewhere.
    rules.allow(site.scratch, ~(LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                LANDLOCK_ACCESS_FS_MAKE_BLOCK));
    rules.enforce();
}

}  // namespace grader::sandbox::warden
