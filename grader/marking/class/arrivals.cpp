#include "grader/marking/class/arrivals.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/class_list.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/people.hpp"
#include "grader/marking/class/student_times.hpp"

namespace grader::marking {
namespace {

using Claim = store::Delivery::Claim;

/// Another student's file may have the same name as one that came alone, or as `main.py`.
Claim claim_of_stranger(const intake::Person& person, bool alone) {
    const bool by_platform = person.id != person.name;
    return by_platform || (!alone && !intake::names_nobody(person.id)) ? Claim::remembered
                                                                       : Claim::none;
}

std::optional<Owner> owner_of(const std::string& key, const ClassJob& job) {
    const auto found = job.owners.find(key);
    return found == job.owners.end() ? std::nullopt : std::optional(found->second);
}

void read_arrival(Arrival& arrival, const Submission& work, const store::Record* record) {
    store::Delivery& delivery = arrival.delivery;
    delivery.files = work.files;
    delivery.notes = work.notes;
    if (record == nullptr) {
        return;
    }
    arrival.seen = record->find_hand_in(delivery.person.id, fingerprint(work.files));
    const bool waits = arrival.seen && arrival.seen->state == store::KeptHandIn::State::waiting;
    // What waited has found its student; and an answer never takes work away from another.
    if (waits ? delivery.claim == Claim::own
              : arrival.seen && arrival.owner &&
                    (arrival.owner->student != arrival.seen->student ||
                     !arrival.owner->new_name.empty())) {
        arrival.seen.reset();
    }
    const auto last = record->find_hand_in(delivery.person.id);
    if (last && !last->student.empty() && !is_among(last->student, delivery.could_be)) {
        delivery.could_be.push_back(last->student);
    }
}

/// Nothing for an entry that simply replaces its student's files.
std::optional<Claim> claim_of(const intake::Entry& entry, const store::Enrolment* student,
                              bool came_before, bool alone,
                              const std::optional<intake::Roster>& roster) {
    const intake::Person& person = entry.person;
    if (student != nullptr && student->gone && intake::names_nobody(person.id)) {
        return Claim::none;
    }
    if (student == nullptr && came_before &&
        (!roster || intake::match_people({person}, roster->people).front().rows.empty())) {
        return claim_of_stranger(person, alone);
    }
    // A file that was sent by hand must outlast the platform's download of the work before it.
    const bool by_hand =
        alone && entry.sources.size() == 1 && !contains(entry.sources.front(), person.id);
    const bool kept =
        student != nullptr && (student->corrected || (by_hand && !student->only_listed));
    return came_before || kept ? std::optional(Claim::own) : std::nullopt;
}

/// Work that was replaced is newer again only if the platform says that it was handed in afresh, or
/// if it was put back in the very place that the present work came from.
bool is_older_work(const intake::Entry& entry, const store::Enrolment* student,
                   const std::string& origin) {
    if (student == nullptr || student->gone || student->succession.replaced.empty() ||
        student->succession.origin == origin ||
        (student->handed_in && time_of(entry.person.handed_in) > student->handed_in)) {
        return false;
    }
    try {
        const std::string code = fingerprint(entry.load().files);
        return code != student->code && is_among(code, student->succession.replaced);
    } catch (const std::runtime_error&) {
        return false;  // Marking reports it, for this student alone.
    }
}

}  // namespace

std::string origin_of(const ClassJob& job) {
    Strings paths;
    for (const fs::path& path : job.paths) {
        if (!intake::is_table_name(path.string())) {
            paths.push_back((fs::absolute(path) / "").lexically_normal().string());
        }
    }
    std::ranges::sort(paths);
    return fingerprint(join(paths, "\n"));
}

std::vector<intake::Person> known_students(const std::vector<store::Enrolment>& enrolled,
                                           const std::vector<store::Awaited>& awaited,
                                           bool has_roster) {
    std::map<std::string, intake::Person> by_id;
    for (const store::Awaited& student : awaited) {
        if (student.needs_download) {
            by_id[student.person.id] = student.person;
        }
    }
    for (const store::Enrolment& student : enrolled) {
        if (student.gone ? !intake::names_nobody(student.person.id)
                         : !student.only_listed || !has_roster) {
            by_id[student.person.id] = student.person;
        }
    }
    std::vector<intake::Person> known;
    known.reserve(by_id.size());
    for (auto& [id, person] : by_id) {
        known.push_back(std::move(person));
    }
    return known;
}

std::vector<Arrival> take_arrivals(intake::Class& found, const ClassJob& job,
                                   const std::vector<store::Enrolment>& enrolled,
                                   const std::optional<intake::Roster>& roster,
                                   const store::Record* record) {
    std::map<std::string, const store::Enrolment*> students;
    for (const store::Enrolment& student : enrolled) {
        students[student.person.id] = &student;
    }
    std::set<std::string> receivers;
    for (const auto& [key, owner] : job.owners) {
        receivers.insert(owner.student);
    }
    const bool alone = found.entries.size() + found.strays.size() == 1;
    const std::string origin = origin_of(job);
    std::vector<Arrival> arrivals;
    for (intake::Entry& entry : found.entries) {
        const std::string& id = entry.person.id;
        std::optional<Owner> owner = owner_of(id, job);
        if (owner && owner->student == id && !owner->adds) {
            owner.reset();
        }
        const bool came_before = record != nullptr && record->find_hand_in(id);
        std::optional<Claim> claim =
            owner ? Claim::none : claim_of(entry, students[id], came_before, alone, roster);
        const bool older = !owner && is_older_work(entry, students[id], origin);
        if (!claim && (older || receivers.contains(id))) {
            claim = Claim::own;
        }
        if (claim && job.shard.holds(id)) {
            arrivals.push_back({id, in_words(entry.sources), {entry.person, *claim}, owner});
            read_arrival(arrivals.back(), std::exchange(entry.load, nullptr)(), record);
            if (older && !arrivals.back().seen) {
                arrivals.back().seen =
                    store::KeptHandIn{.state = store::KeptHandIn::State::replaced, .student = id};
            }
            entry.missing =
                *claim != Claim::own || (arrivals.back().seen && students[id] == nullptr);
        }
    }
    std::erase_if(found.entries, [](const intake::Entry& entry) { return entry.missing; });
    for (const intake::Stray& stray : found.strays) {
        if (job.shard.holds(stray.person.id)) {
            Arrival& arrival = arrivals.emplace_back(
                Arrival{stray.name,
                        stray.name,
                        {stray.person, claim_of_stranger(stray.person, alone)},
                        owner_of(stray.name, job)});
            for (const intake::Person& person : stray.could_be) {
                arrival.delivery.could_be.push_back(person.id);
            }
            read_arrival(arrival, stray.load(), record);
        }
    }
    std::stable_partition(arrivals.begin(), arrivals.end(), [](const Arrival& arrival) {
        return arrival.delivery.claim == Claim::own;
    });
    return arrivals;
}

void record_arrival(const Arrival& arrival, store::Record& record) {
    if (!arrival.owner) {
        if (!arrival.seen) {
            record.receive(arrival.delivery);
        }
        return;
    }
    if (arrival.seen && arrival.seen->state != store::KeptHandIn::State::waiting) {
        return;
    }
    store::Delivery waiting = arrival.delivery;
    waiting.claim = Claim::none;
    const Owner& owner = *arrival.owner;
    using Kind = store::Correction::Kind;
    record.correct(
        {.kind = owner.student.empty() && owner.new_name.empty() ? Kind::leave_out : Kind::give,
         .to = owner.student,
         .name = owner.new_name,
         .hand_in = arrival.seen ? arrival.seen->id : record.receive(waiting),
         .adds = owner.adds});
}

}  // namespace grader::marking
