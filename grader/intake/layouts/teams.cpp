
#include <algorithm>
#include <map>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/intake/layouts/layout.hpp"

namespace grader::intake {
namespace {

const RE2& teams_scheme() {
    static const RE2 scheme(R"((?s)([^/]+)/Version (\d{1,9})/(.+))");
    return scheme;
}

bool has_versions(const TopEntry& student) {
    return std::ranges::any_of(
        student.items, [](const Item& item) { return full_match(item.path, teams_scheme()); });
}

/// Keeps the highest version of each assignment, and whatever is in no version.
HandIn teams_hand_in(const TopEntry& student, std::set<std::string>& assignments) {
    HandIn hand_in{.person = {student.name, student.name}, .sources = {student.name}};
    std::map<std::string, std::set<int>> versions;
    std::string assignment;
    int version = 0;
    for (const Item& item : student.items) {
        if (full_match(item.path, teams_scheme(), &assignment, &version)) {
            versions[assignment].insert(version);
            assignments.insert(assignment);
        }
    }
    for (Item item : student.items) {
        std::string file;
        if (full_match(item.path, teams_scheme(), &assignment, &version, &file)) {
            if (version != *versions[assignment].rbegin()) {
                continue;
            }
            item.path = versions.size() > 1 ? assignment + "/" + file : file;
        }
        hand_in.items.push_back(std::move(item));
    }
    for (const auto& [title, numbers] : versions) {
        if (numbers.size() > 1) {
            hand_in.notes.push_back("Only the latest attempt at " + title + " counts: version " +
                                    std::to_string(*numbers.rbegin()) + ".");
        }
    }
    return hand_in;
}

}  // namespace

std::optional<Sorting> sort_teams(const TopEntries& entries) {
    Sorting sorting{.layout = "Teams"};
    const auto submitted = std::ranges::find_if(entries, [](const TopEntry& entry) {
        return entry.folder && lower(entry.name) == "submitted files";
    });
    const bool wrapped = submitted != entries.end();
    const TopEntries inner = wrapped ? top_entries(submitted->items) : TopEntries{};
    const TopEntries& students = wrapped ? inner : entries;
    const auto versioned = static_cast<std::size_t>(std::ranges::count_if(students, has_versions));
    if (!wrapped && versioned * 2 <= students.size()) {
        return std::nullopt;
    }
    std::set<std::string> assignments;
    for (const TopEntry& student : students) {
        if (student.folder) {
            sorting.hand_ins.push_back(teams_hand_in(student, assignments));
        } else if (student.items.front().kind != Item::Kind::clutter) {
            sorting.add_plain(student);
        }
    }
    for (const TopEntry& entry : entries) {
        if (wrapped && &entry != &*submitted) {
            sorting.warnings.push_back(
                {Warning::Kind::left_out, "Left out, as it is not submitted work", {entry.name}});
        }
    }
    if (assignments.size() > 1) {
        sorting.warnings.push_back({Warning::Kind::several_assignments,
                                    "Check which file was marked, or remove the other folders. "
                                    "This download holds several assignments",
                                    {assignments.begin(), assignments.end()}});
    }
    return sorting;
}

}  // namespace grader::intake
