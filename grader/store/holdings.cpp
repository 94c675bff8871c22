#include "grader/store/holdings.hpp"

#include <algorithm>
#include <utility>

#include "grader/base/lists.hpp"

namespace grader::store {
namespace {

/// Takes these files and folders out of the part, as a part of their own.
Part take_paths(Part& part, const Strings& wanted) {
    Part taken = part;
    const auto is_wanted = [&](const std::string& path) {
        return std::ranges::any_of(wanted, [&](const std::string& one) {
            return path == one || path.starts_with(one + "/");
        });
    };
    std::erase_if(taken.paths, [&](const std::string& path) { return !is_wanted(path); });
    std::erase_if(part.paths, is_wanted);
    return taken;
}

}  // namespace

void Holdings::arrive(Part whole, Delivery::Claim claim) {
    const std::int64_t id = whole.hand_in;
    const std::string name = whole.name;
    arrived_[id] = whole;
    if (claim != Delivery::Claim::none) {
        std::erase_if(waiting_, [&](std::int64_t other) { return arrived_[other].name == name; });
    }
    Route route{name};
    if (claim == Delivery::Claim::own) {
        route = merged_.contains(name) ? merged_[name] : route;
    } else {
        strangers_.insert(id);
        if (claim == Delivery::Claim::none || !answers_.contains(name)) {
            waiting_.insert(id);
            return;
        }
        route = answers_[name];
    }
    if (route.student.empty()) {
        return;
    }
    keepers_[id] = route.student;
    for (auto [one, end] = splits_.equal_range(name); one != end; ++one) {
        // Files that are all that a student sent are their own, whatever they are called.
        Part rest = whole;
        Part taken = take_paths(rest, one->second.paths);
        if (!taken.paths.empty() && !rest.paths.empty()) {
            replace_namesake(one->second.route, std::move(taken));
            whole = std::move(rest);
        }
    }
    replace_namesake(route, std::move(whole));
}

void Holdings::replace_namesake(const Route& route, Part part) {
    const std::string student = successor(route.student);
    std::vector<Part>& parts = parts_[student];
    std::erase_if(parts, [&](const Part& old) {
        return old.name == part.name && old.hand_in != part.hand_in;
    });
    const bool joins =
        student != route.student && merged_.at(route.student).role == Part::Role::added;
    const bool rejoins = std::ranges::count(parts, part.hand_in, &Part::hand_in) > 0;
    part.role = joins || rejoins ? Part::Role::added : route.role;
    parts.push_back(std::move(part));
}

void Holdings::apply(const CorrectionMade& correction) {
    switch (correction.kind) {
    case Correction::Kind::rename:
        names_[correction.student] = correction.name;
        break;
    case Correction::Kind::remove:
        parts_.try_emplace(correction.student);
        gone_.insert(correction.student);
        break;
    case Correction::Kind::merge:
        merge(correction);
        break;
    case Correction::Kind::split:
        split(correction);
        break;
    case Correction::Kind::give:
        give(correction);
        break;
    case Correction::Kind::leave_out:
        waiting_.erase(correction.hand_in);
        answers_[arrived_[correction.hand_in].name] = {};
        break;
    }
}

void Holdings::merge(const CorrectionMade& correction) {
    // Two records that were joined may each have merged the pair, the other way round.
    const std::string to = successor(correction.to);
    if (to == correction.student) {
        return;
    }
    const bool joins = !work_of(to).empty();
    std::vector<Part>& parts = parts_[to];
    for (Part& part : work_of(correction.student)) {
        part.role = joins ? Part::Role::added : part.role;
        parts.push_back(std::move(part));
    }
    parts_[correction.student].clear();
    gone_.insert(correction.student);
    merged_[correction.student] = {to, joins ? Part::Role::added : Part::Role::own};
}

void Holdings::split(const CorrectionMade& correction) {
    const std::vector<Part> marked = work_of(correction.student);
    for (Part& part : parts_[correction.student]) {
        if (std::ranges::count(marked, part.hand_in, &Part::hand_in) == 0) {
            continue;
        }
        Part taken = take_paths(part, correction.paths);
        if (taken.paths.empty()) {
            continue;
        }
        const Route route{correction.to,
                          work_of(correction.to).empty() ? Part::Role::own : Part::Role::added};
        if (!part.paths.empty()) {
            splits_.emplace(part.name, Split{correction.paths, route});
        } else {
            keepers_[part.hand_in] = correction.to;
            if (strangers_.contains(part.hand_in)) {
                answers_[part.name] = route;
            } else if (merged_.contains(part.name)) {
                merged_[part.name] = route;
            }
        }
        taken.role = route.role;
        parts_[correction.to].push_back(std::move(taken));
    }
    std::erase_if(parts_[correction.student], [](const Part& part) { return part.paths.empty(); });
}

void Holdings::give(const CorrectionMade& correction) {
    const std::int64_t id = correction.hand_in;
    Part given = arrived_[id];
    if (const std::string from = holder(id); !from.empty()) {
        std::vector<Part>& parts = parts_[from];
        if (const auto held = std::ranges::find(parts, id, &Part::hand_in); held != parts.end()) {
            given = *held;
            parts.erase(held);
        }
    }
    given.role = correction.adds ? Part::Role::added : Part::Role::replacing;
    if (strangers_.contains(id)) {
        answers_[given.name] = {correction.to, given.role};
    }
    waiting_.erase(id);
    keepers_[id] = correction.to;
    parts_[correction.to].push_back(std::move(given));
    if (correction.ends_student) {
        gone_.insert(correction.student);
    }
}

Strings Holdings::students() const {
    Strings ids;
    for (const auto& [id, parts] : parts_) {
        ids.push_back(id);
    }
    return ids;
}

std::vector<Part> Holdings::work_of(const std::string& student) const {
    std::vector<Part> work;
    const auto held = parts_.find(student);
    if (held == parts_.end()) {
        return work;
    }
    for (const Part& part : held->second) {
        std::erase_if(work, [&](const Part& old) {
            return part.role == Part::Role::replacing ||
                   (part.role == Part::Role::own && old.role != Part::Role::added);
        });
        work.push_back(part);
    }
    return work;
}

bool Holdings::is_gone(const std::string& student) const {
    return gone_.contains(student);
}

std::string Holdings::given_name(const std::string& student) const {
    const auto found = names_.find(student);
    return found == names_.end() ? "" : found->second;
}

Strings Holdings::former_ids(const std::string& student) const {
    Strings ids;
    for (const auto& [id, route] : merged_) {
        if (successor(id) == student) {
            ids.push_back(id);
        }
    }
    return ids;
}

std::string Holdings::successor(std::string student) const {
    while (merged_.contains(student)) {
        student = merged_.at(student).student;
    }
    return student;
}

std::string Holdings::holder(std::int64_t hand_in, const std::string& path) const {
    if (!path.empty()) {
        for (const auto& [student, parts] : parts_) {
            for (const Part& part : parts) {
                if (part.hand_in == hand_in && is_among(path, part.paths)) {
                    return student;
                }
            }
        }
        // Its part has been replaced since; the file went the way that later ones of its name go.
        Part whole = arrived_.contains(hand_in) ? arrived_.at(hand_in) : Part{};
        for (auto [one, end] = splits_.equal_range(whole.name); one != end; ++one) {
            if (is_among(path, take_paths(whole, one->second.paths).paths) &&
                !whole.paths.empty()) {
                return successor(one->second.route.student);
            }
        }
    }
    const auto keeper = keepers_.find(hand_in);
    return keeper == keepers_.end() ? "" : successor(keeper->second);
}

KeptHandIn::State Holdings::state_of(std::int64_t hand_in) const {
    const std::string student = holder(hand_in);
    if (student.empty() || is_gone(student)) {
        return waiting_.contains(hand_in) ? KeptHandIn::State::waiting
                                          : KeptHandIn::State::left_out;
    }
    const std::vector<Part> work = work_of(student);
    return std::ranges::count(work, hand_in, &Part::hand_in) > 0 ? KeptHandIn::State::marked
                                                                 : KeptHandIn::State::replaced;
}

std::int64_t Holdings::hand_in_with(const std::string& student, const std::string& path) const {
    const std::vector<Part> work = work_of(student);
    std::int64_t found = work.empty() ? 0 : work.back().hand_in;
    for (const Part& part : work) {
        found = is_among(path, part.paths) ? part.hand_in : found;
    }
    return found;
}

}  // namespace grader::store
