#include "grader/marking/class/rule_changes.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/directory.hpp"
#include "grader/intake/people.hpp"
#include "grader/marking/class/student_times.hpp"

namespace grader::marking {
namespace {

template <typename Rule>
void change_rule(Rule& rule, const std::string& text, const auto& read) {
    if (text == "none") {
        rule = {};
    } else if (!text.empty()) {
        rule = read(text);
    }
}

/// A list replaces the list before it, but not what was typed for one student. Returns the students
/// for whom the list says something else.
template <typename Value>
Strings change_list(std::map<std::string, Value>& values, std::set<std::string>& typed,
                    const std::string& text, const auto& read) {
    const std::map<std::string, Value> before = values;
    change_rule(values, text, read);
    if (text == "none") {
        typed.clear();
    }
    Strings overruled;
    for (const auto& [id, value] : before) {
        if (typed.contains(id)) {
            if (values.contains(id) && values.at(id) != value) {
                overruled.push_back(id);
            }
            values[id] = value;
        }
    }
    return overruled;
}

void note_overruled(const Strings& ids, std::string_view flag,
                    const std::vector<intake::Person>& people, Strings& notes) {
    Strings names;
    for (const intake::Person& person : people) {
        if (is_among(person.id, ids)) {
            names.push_back(intake::label(person));
        }
    }
    if (!names.empty()) {
        notes.push_back(fmt::format(
            "{}: the list differs from what you typed for {}, which stays; change it at the desk, "
            "under “Correct this student”",
            flag, in_words(names)));
    }
}

store::Time read_deadline(const std::string& text) {
    const auto time = parse_time(text);
    if (!time) {
        throw InputError(
            fmt::format("--deadline: cannot read `{}`; write it like \"2030-03-01 16:00\"", text));
    }
    return *time;
}

/// Moves each value from the teacher's word for a student to the student's id.
template <typename Value>
void key_by_id(std::map<std::string, Value>& values, std::string_view flag,
               const std::vector<intake::Person>& people, Strings& notes) {
    if (values.empty()) {
        return;
    }
    const intake::Directory directory(people);
    std::map<std::string, Value> by_id;
    Strings unmatched;
    for (const auto& [word, value] : values) {
        const auto found = directory.by_id_or_name(word);
        by_id.emplace(found.size() == 1 ? people[found.front()].id : word, value);
        if (found.size() != 1) {
            unmatched.push_back(fmt::format("`{}`", word));
        }
    }
    values = std::move(by_id);
    if (!unmatched.empty()) {
        notes.push_back(fmt::format("{}: no one student is called {} yet; check the spelling", flag,
                                    in_words(unmatched, "or")));
    }
}

}  // namespace

std::optional<File> changed_roster(const RuleChanges& changes, std::optional<File> remembered) {
    change_rule(remembered, changes.roster, [](const std::string& path) {
        return File{path, read_file(path, std::size_t{32} << 20U)};
    });
    return remembered;
}

store::ClassRules changed_rules(const RuleChanges& changes, store::ClassRules remembered,
                                double total, const std::vector<intake::Person>& people,
                                Strings& notes) {
    store::ClassRules rules = std::move(remembered);
    change_rule(rules.deadline, changes.deadline, read_deadline);
    change_rule(rules.late_penalty, changes.late_penalty, store::parse_late_penalty);
    change_rule(rules.bands, changes.bands,
                [&](const std::string& text) { return store::parse_bands(text, total); });
    const Strings other_extensions =
        change_list(rules.extensions, rules.typed_extensions, changes.extensions,
                    [&](const std::string& path) { return read_extensions(path, people); });
    note_overruled(other_extensions, "--extensions", people, notes);
    const Strings other_times =
        change_list(rules.times, rules.typed_times, changes.times,
                    [&](const std::string& path) { return read_times(path, people); });
    note_overruled(other_times, "--times", people, notes);
    rules.anonymous = changes.anonymous.value_or(rules.anonymous);
    if (rules.late_penalty && rules.late_penalty->period > 0 && !rules.deadline) {
        throw InputError(
            "--late-penalty: a penalty that grows with time needs a deadline; add --deadline "
            "\"2030-03-01 16:00\", or --late-penalty none");
    }
    key_by_id(rules.extensions, "--extensions", people, notes);
    key_by_id(rules.times, "--times", people, notes);
    return rules;
}

}  // namespace grader::marking
