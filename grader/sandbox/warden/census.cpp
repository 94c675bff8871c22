#include "grader/sandbox/warden/census.hpp"

#include <dirent.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include "grader/sandbox/warden/site.hpp"
#include "grader/sandbox/warden/system.hpp"
#include "grader/sandbox/warden/warm.hpp"

namespace grader::sandbox::warden {
namespace {

std::string proc(pid_t id, const std::string& file) {
    return "/proc/" + std::to_string(id) + "/" + file;
}

using Listing = std::unique_ptr<DIR, int (*)(DIR*)>;

Listing open_listing(const std::string& folder) {
    return {::opendir(folder.c_str()), &::closedir};
}

std::vector<pid_t> ids_left_in(const Listing& listing) {
    std::vector<pid_t> ids;
    while (const dirent* entry = listing ? ::readdir(listing.get()) : nullptr) {
        if (const long id = std::strtol(entry->d_name, nullptr, 10); id > 1) {
            ids.push_back(static_cast<pid_t>(id));
        }
    }
    return ids;
}

std::vector<pid_t> threads_of(pid_t process) {
    return ids_left_in(open_listing(proc(process, "task")));
}

/// /proc, kept open. Its many other entries come before process 1, and are read only once.
class ProcessList {
public:
    ProcessList() {
        checked(listing_ ? 0 : -1, "cannot list /proc");
        for (long place = start_; const dirent* entry = ::readdir(listing_.get());
             place = ::telldir(listing_.get())) {
            if (const long id = std::strtol(entry->d_name, nullptr, 10); id > 0) {
                start_ = id == 1 ? place : start_;
                break;
            }
        }
    }

    std::vector<pid_t> ids() const {
        ::seekdir(listing_.get(), start_);
        return ids_left_in(listing_);
    }

private:
    Listing listing_ = open_listing("/proc");
    long start_ = 0;
};

std::vector<pid_t> processes_of(pid_t group) {
    static const ProcessList all;
    std::vector<pid_t> ids = all.ids();
    std::erase(ids, warm_runtime.bystander());
    if (!site.is_alone()) {
        std::erase_if(ids, [&](pid_t id) { return ::getpgid(id) != group; });
    }
    return ids;
}

/// A `stat` file from its state on: the name before that is the program's own text.
std::string after_name(const std::string& stat) {
    const auto close = stat.rfind(") ");
    return close == std::string::npos ? "X" : stat.substr(close + 2);
}

bool is_working(const std::string& stat) {
    return stat[0] == 'R' || stat[0] == 'D';
}

bool any_is_working(pid_t process, const std::vector<pid_t>& threads) {
    return std::ranges::any_of(threads, [&](pid_t thread) {
        return is_working(
            after_name(read_small_file(proc(process, "task/" + std::to_string(thread) + "/stat"))));
    });
}

template <std::size_t count>
std::array<std::uint64_t, count> numbers_in(const char* text) {
    std::array<std::uint64_t, count> numbers{};
    for (std::uint64_t& number : numbers) {
        char* end = nullptr;
        number = std::strtoull(text, &end, 0);
        text = end;
    }
    return numbers;
}

std::int64_t bytes_of(const std::string& status, const std::string& key) {
    const auto at = status.find("\n" + key + ":");
    return at == std::string::npos ? 0
                                   : 1024 * std::strtol(&status[at + key.size() + 2], nullptr, 10);
}

bool polls_terminal(pid_t thread, std::uint64_t address, std::uint64_t count, dev_t terminal) {
    std::vector<pollfd> polled(std::min<std::uint64_t>(count, 64));
    return peek(thread, address, polled.data(), polled.size() * sizeof(pollfd)) &&
           std::ranges::any_of(polled, [&](const pollfd& one) {
               return (one.events & POLLIN) != 0 && is_terminal(thread, one.fd, terminal);
           });
}

bool selects_terminal(pid_t thread, std::uint64_t address, dev_t terminal) {
    std::uint64_t readable = 0;
    peek(thread, address, &readable, sizeof readable);
    for (long descriptor = 0; readable != 0; ++descriptor, readable >>= 1U) {
        if ((readable & 1U) != 0 && is_terminal(thread, descriptor, terminal)) {
            return true;
        }
    }
    return false;
}

bool epolls_terminal(pid_t thread, std::uint64_t epoll, dev_t terminal) {
    const std::string info = read_small_file(proc(thread, "fdinfo/" + std::to_string(epoll)));
    for (auto at = info.find("tfd:"); at != std::string::npos; at = info.find("tfd:", at + 1)) {
        if (is_terminal(thread, std::strtol(&info[at + 4], nullptr, 10), terminal)) {
            return true;
        }
    }
    return false;
}

bool thread_blocked_on(pid_t thread, dev_t terminal) {
    const std::string line = read_small_file(proc(thread, "syscall"));
    if (line.empty() || line[0] < '0' || line[0] > '9') {
        return false;
    }
    const auto [call, first, second] = numbers_in<3>(line.c_str());
    switch (call) {
    case SYS_read:
    case SYS_readv:
        return is_terminal(thread, static_cast<long>(first), terminal);
#ifdef SYS_poll
    case SYS_poll:
#endif
    case SYS_ppoll:
        return polls_terminal(thread, first, second, terminal);
#ifdef SYS_select
    case SYS_select:
#endif
    case SYS_pselect6:
        return selects_terminal(thread, second, terminal);
#ifdef SYS_epoll_wait
    case SYS_epoll_wait:
#endif
    case SYS_epoll_pwait:
        return epolls_terminal(thread, first, terminal);
    default:
        return false;
    }
}

}  // namespace

Census take_census(pid_t group, bool looks_for_work) {
    static const auto ticks_per_second = static_cast<double>(::sysconf(_SC_CLK_TCK));
    Census census;
    std::int64_t highest_peak = 0;
    for (const pid_t process : processes_of(group)) {
        const std::string stat = after_name(read_small_file(proc(process, "stat")));
        const auto fields = numbers_in<17>(&stat[1]);
        // Its own time and that of the children it has reaped, in user and in kernel mode.
        census.cpu_seconds +=
            static_cast<double>(fields[10] + fields[11] + fields[12] + fields[13]) /
            ticks_per_second;
        const bool first_will_do = fields[16] == 1 || (!looks_for_work && stat[0] != 'Z');
        const std::vector<pid_t> threads =
            first_will_do ? std::vector{process} : threads_of(process);
        // The last thread's view, since the first thread may have ended and shows no memory.
        const std::string status =
            read_small_file(proc(threads.empty() ? process : threads.back(), "status"));
        census.memory += bytes_of(status, "RssAnon") + bytes_of(status, "RssShmem");
        highest_peak = std::max(highest_peak, bytes_of(status, "VmHWM"));
        census.threads += static_cast<std::int64_t>(first_will_do ? fields[16] : threads.size());
        census.working =
            census.working || (first_will_do ? is_working(stat) : any_is_working(process, threads));
    }
    census.memory = std::max(census.memory, highest_peak);
    return census;
}

bool has_processes(pid_t group) {
    return std::ranges::any_of(processes_of(group),
                               [](pid_t process) { return process != warm_runtime.id(); });
}

bool has_one_thread(pid_t thread) {
    return numbers_in<17>(&after_name(read_small_file(proc(thread, "stat")))[1])[16] == 1;
}

bool is_terminal(pid_t thread, long descriptor, dev_t terminal) {
    constexpr dev_t dev_tty = 5U << 8U;
    struct stat file {};
    return ::stat(proc(thread, "fd/" + std::to_string(descriptor)).c_str(), &file) == 0 &&
           S_ISCHR(file.st_mode) && (file.st_rdev == terminal || file.st_rdev == dev_tty);
}

bool blocked_on_terminal(pid_t group, dev_t terminal) {
    return std::ranges::any_of(processes_of(group), [&](pid_t process) {
        return std::ranges::any_of(
            threads_of(process), [&](pid_t thread) { return thread_blocked_on(thread, terminal); });
    });
}

bool peek(pid_t thread, std::uint64_t address, void* into, std::size_t size) {
    const iovec here{into, size};
    const iovec there{reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
    return ::process_vm_readv(thread, &here, 1, &there, 1, 0) == static_cast<ssize_t>(size);
}

}  // namespace grader::sandbox::warden
