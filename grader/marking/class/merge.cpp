#include "grader/marking/class/merge.hpp"

#include <fmt/core.h>

#include <set>

#include "grader/base/error.hpp"
#include "grader/marking/class/shard.hpp"
#include "grader/store/folder_lock.hpp"
#include "grader/store/record.hpp"

namespace grader::marking {
namespace {

void check_alike(const store::Record& first, const store::Record& other) {
    const auto fail = [&](const std::string& difference) {
        throw InputError(fmt::format("{}: this folder and {} {}", other.folder().string(),
                                     first.folder().string(), difference));
    };
    const Scheme ours = first.scheme();
    const Scheme theirs = other.scheme();
    if (ours.id != theirs.id) {
        fail(fmt::format("hold different assignments, `{}` and `{}`; merge one at a time",
                         theirs.id, ours.id));
    }
    if (ours.version != theirs.version) {
        fail("were marked by different versions of the rubric; mark the older one again");
    }
    if (first.rules() != other.rules()) {
        fail("have different class rules; mark both with the same flags");
    }
}

/// The shares that `held` lacks, such as "3/8".
Strings absent_shares(const std::set<std::string>& held) {
    std::map<int, Strings> by_count;
    for (const std::string& share : held) {
        by_count[Shard::parse(share).count];
    }
    Strings fewest;
    for (auto& [count, absent] : by_count) {
        for (int index = 1; index <= count; ++index) {
            if (const std::string share = Shard{index, count}.text(); !held.contains(share)) {
                absent.push_back(share);
            }
        }
        if (count == by_count.begin()->first || absent.size() < fewest.size()) {
            fewest = absent;
        }
    }
    return fewest;
}

/// Rules that the teacher set on the joined folder outlast a second merge. If the shares have
/// others, nobody but the teacher can say which are meant.
void adopt_settings(store::Record& whole, const store::Record& share) {
    const store::ClassRules none;
    if (whole.rules() == none) {
        whole.set_rules(share.rules());
    } else if (share.rules() != none && share.rules() != whole.rules()) {
        throw InputError(fmt::format(
            "{}: this folder and {} have different class rules; mark both with the same flags",
            whole.folder().string(), share.folder().string()));
    }
    whole.set_scheme(share.scheme(), share.rubric_path());
    if (!whole.roster()) {
        whole.set_roster(share.roster());
    }
}

}  // namespace

Strings merge_results(const std::vector<fs::path>& folders, const fs::path& output) {
    const store::Record first(folders.at(0));
    Strings gaps;
    std::set<std::string> shares;
    for (const fs::path& folder : folders) {
        const store::Record share(folder);
        check_alike(first, share);
        const store::Coverage coverage = share.coverage();
        shares.insert(coverage.shares.begin(), coverage.shares.end());
        if (coverage.unfinished) {
            gaps.push_back(fmt::format("{}: its marking has not finished", folder.string()));
        }
    }
    const auto lock = store::FolderLock::for_marking(output);
    const bool existed = store::Record::exists(output);
    store::Record whole(output, first.scheme());
    const store::Coverage before = whole.coverage();
    const bool was_whole = existed && before.shares.empty() && !before.unfinished;
    shares.insert(before.shares.begin(), before.shares.end());
    whole.together([&] {
        whole.set_coverage({before.shares, !was_whole});
        adopt_settings(whole, first);
    });
    for (const fs::path& folder : folders) {
        if (!fs::equivalent(folder, output)) {
            whole.absorb(store::Record(folder));
        }
    }
    const Strings absent = was_whole ? Strings{} : absent_shares(shares);
    whole.set_coverage(
        {absent.empty() ? Strings{} : Strings(shares.begin(), shares.end()), !gaps.empty()});
    if (gaps.empty() && whole.coverage().unfinished) {
        gaps.push_back(fmt::format("{}: its marking has not finished", output.string()));
    }
    if (!absent.empty()) {
        gaps.push_back(fmt::format("{}: it still lacks {} {}", output.string(),
                                   absent.size() == 1 ? "share" : "shares", in_words(absent)));
    }
    return gaps;
}

}  // namespace grader::marking
