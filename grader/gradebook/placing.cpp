#include "grader/gradebook/placing.hpp"

#include <set>

namespace grader::gradebook {
namespace {

void find_rows(std::vector<Placing>& placings, const std::vector<intake::Person>& rows) {
    std::vector<intake::Person> people;
    people.reserve(placings.size());
    std::set<std::size_t> absent;
    for (const Placing& placing : placings) {
        if (placing.student->status == Status::missing) {
            absent.insert(people.size());
        }
        people.push_back({placing.student->id, placing.student->name, placing.student->other_ids});
    }
    std::vector<intake::Match> matches = intake::match_people(people, rows, absent);
    for (std::size_t at = 0; at < placings.size(); ++at) {
        placings[at].match = std::move(matches[at]);
    }
}

}  // namespace

std::vector<Placing> place_students(const std::vector<store::StudentSummary>& students,
                                    const std::vector<intake::Person>& rows) {
    std::vector<Placing> placings;
    placings.reserve(students.size());
    for (const store::StudentSummary& student : students) {
        placings.push_back({&student});
    }
    find_rows(placings, rows);
    std::set<std::size_t> members;
    for (const Placing& placing : placings) {
        if (placing.match.group) {
            members.insert(placing.match.rows.begin(), placing.match.rows.end());
        }
    }
    const auto is_covered_by_group = [&](const Placing& placing) {
        const intake::Match& match = placing.match;
        return placing.student->status == Status::missing && !match.group &&
               match.rows.size() == 1 && members.contains(match.rows.front());
    };
    if (std::erase_if(placings, is_covered_by_group) > 0) {
        find_rows(placings, rows);
    }
    return placings;
}

}  // namespace grader::gradebook
