#include "grader/store/lineage.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/text.hpp"

namespace grader::store {
namespace {

struct Placed {
    const Scheme::Criterion* criterion;
    std::string section;
    std::string title;  ///< In lower case.
};

using Criteria = std::vector<Placed>;
using Descents = std::map<std::string, Descent>;

Criteria criteria_in(const Scheme& scheme) {
    Criteria all;
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            all.push_back({&criterion, section.id, lower(trim(criterion.title))});
        }
    }
    return all;
}

/// Takes out of both lists the pairs that are `alike` each other and nothing else.
void pair_off(Criteria& old, Criteria& fresh, Descents& found, const auto& alike) {
    for (auto one = old.begin(); one != old.end();) {
        const auto like_it = [&](const Placed& other) { return alike(*one, other); };
        if (std::ranges::count_if(fresh, like_it) != 1 ||
            std::ranges::count_if(old, like_it) != 1) {
            ++one;
            continue;
        }
        const auto heir = std::ranges::find_if(fresh, like_it);
        found[one->criterion->id].heirs = {heir->criterion->id};
        found[one->criterion->id].plain = true;
        fresh.erase(heir);
        one = old.erase(one);
    }
}

/// The ids of those in the section; where that has gone, of those in sections that `other` lacks.
Strings ids_beside(const Criteria& criteria, const std::string& section, bool section_stays,
                   const Scheme& other) {
    Strings ids;
    for (const Placed& one : criteria) {
        if (section_stays
                ? one.section == section
                : std::ranges::count(other.sections, one.section, &Scheme::Section::id) == 0) {
            ids.push_back(one.criterion->id);
        }
    }
    return ids;
}

}  // namespace

Descents descents(const Scheme& from, const Scheme& to) {
    Criteria old = criteria_in(from);
    Criteria fresh = criteria_in(to);
    Descents found;
    for (const Placed& one : old) {
        found[one.criterion->id] = {one.criterion->title, one.criterion->marks};
    }
    const auto same_id = [](const Placed& a, const Placed& b) {
        return a.criterion->id == b.criterion->id;
    };
    const auto same_title = [](const Placed& a, const Placed& b) { return a.title == b.title; };
    pair_off(old, fresh, found,
             [&](auto& a, auto& b) { return same_id(a, b) && same_title(a, b); });
    pair_off(old, fresh, found, same_title);
    pair_off(old, fresh, found,
             [&](auto& a, auto& b) { return a.section == b.section && same_title(a, b); });
    if (from.id == to.id) {
        pair_off(old, fresh, found, same_id);
    }
    for (const Placed& one : old) {
        const bool stays = std::ranges::count(to.sections, one.section, &Scheme::Section::id) > 0;
        const Strings lost = ids_beside(old, one.section, stays, to);
        Strings heirs = ids_beside(fresh, one.section, stays, from);
        if (lost.size() == heirs.size()) {
            heirs = {
                *(heirs.begin() + (std::ranges::find(lost, one.criterion->id) - lost.begin()))};
        }
        found[one.criterion->id].heirs = std::move(heirs);
    }
    return found;
}

Lineage::Lineage(Scheme today, std::function<std::vector<Scheme>()> versions)
    : today_(std::move(today)), versions_(std::move(versions)) {}

Descent Lineage::descent_of(const std::string& version, const std::string& criterion) const {
    if (!by_version_.contains(version)) {
        by_version_[version] = trace(version);
    }
    return by_version_[version][criterion];
}

Descents Lineage::trace(const std::string& version) const {
    std::vector<Scheme> line = version == today_.version ? std::vector<Scheme>{} : versions_();
    line.erase(line.begin(), std::ranges::find(line, version, &Scheme::version));
    line.push_back(today_);
    Descents found = descents(line.front(), today_);
    // An id that changed in one edit, and a title in the next, is plain only step by step.
    std::map<std::string, std::string> called;
    for (const auto& [id, descent] : found) {
        if (!descent.plain) {
            called[id] = id;
        }
    }
    for (std::size_t step = 1; step < line.size() && !called.empty(); ++step) {
        Descents next = descents(line[step - 1], line[step]);
        std::erase_if(called, [&](const auto& one) { return !next[one.second].plain; });
        for (auto& [id, now] : called) {
            now = next[now].heirs.front();
        }
    }
    for (const auto& traced : called) {
        const bool taken = std::ranges::any_of(found, [&](const auto& other) {
            return other.second.plain && other.second.heirs.front() == traced.second;
        });
        if (!taken) {
            found[traced.first].heirs = {traced.second};
            found[traced.first].plain = true;
        }
    }
    return found;
}

}  // namespace grader::store
