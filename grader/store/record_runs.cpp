#include <algorithm>
#include <array>

#include "grader/base/lists.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

constexpr const char* still_awaited =
    " FROM awaited WHERE NOT EXISTS (SELECT 1 FROM students WHERE id = awaited.id AND gone)";

/// How the kinds of warning are stored, in the order of `intake::Warning::Kind`.
constexpr auto warning_words = std::to_array<std::string_view>(
    {"left out", "several assignments", "unread times", "not listed", "namesakes", "other class",
     "no owner", "class list found", "anonymous ids", "by group", "unreadable"});
static_assert(warning_words.size() ==
              static_cast<std::size_t>(intake::Warning::Kind::unreadable) + 1);

std::optional<Time> seconds_of(std::optional<intake::Moment> moment) {
    return moment ? std::optional(moment->time_since_epoch().count()) : std::nullopt;
}

}  // namespace

std::vector<Enrolment> Record::enrolments() const {
    return tables_->reading([&] {
        std::vector<Enrolment> all;
        Rows rows = tables_->query(
            "SELECT id, coalesce(nullif(given_name, ''), name), details, code, gone, former_ids, "
            "status = 'missing' AND comment = '' AND given_name = '' AND NOT EXISTS "
            "(SELECT 1 FROM decisions WHERE student = students.id AND undone_at IS NULL) "
            "FROM students ORDER BY id");
        while (rows.next()) {
            Entry details;
            codec::decode(rows.text(2), details);
            append(details.other_ids, rows.list(5));
            const bool corrected = tables_->is_corrected(rows.text(0));
            all.push_back({{rows.text(0), rows.text(1), details.other_ids},
                           rows.text(3),
                           rows.integer(6) != 0 && !corrected,
                           rows.integer(4) != 0,
                           corrected,
                           details.handed_in,
                           details.succession});
        }
        return all;
    });
}

bool Record::Tables::is_anyone_awaited() {
    return query(std::string("SELECT 1") + still_awaited).next();
}

std::vector<Awaited> Record::awaited() const {
    return tables_->reading([&] {
        std::vector<Awaited> all;
        Rows rows = tables_->query(std::string("SELECT id, name, other_ids, needs_download") +
                                   still_awaited + " ORDER BY id");
        while (rows.next()) {
            all.push_back({{rows.text(0), rows.text(1), rows.list(2)}, rows.integer(3) != 0});
        }
        return all;
    });
}

void Record::await(const Awaited& student, bool delivered) {
    tables_->writing([&] {
        tables_->run(
            "INSERT INTO awaited VALUES (?1, ?2, ?3, ?4, '') "
            "ON CONFLICT DO UPDATE SET needs_download = ?4 WHERE ?5",
            student.person.id, student.person.name, student.person.other_ids,
            student.needs_download, delivered);
    });
}

void Record::reach(const std::vector<Reached>& students) {
    tables_->writing([&] {
        const auto terms = tables_->terms();
        for (const Reached& student : students) {
            const std::string corrected = join(
                tables_->column(
                    "DELETE FROM awaited WHERE id = ? AND (? OR NOT needs_download) RETURNING why",
                    student.id, student.delivered),
                "");
            tables_->note_change(student.id, corrected.empty() ? student.why : corrected, *terms);
        }
    });
}

void Record::take_details(const std::string& id, const intake::Person& listed, bool with_times) {
    tables_->writing([&] {
        const std::optional<Entry> before = tables_->entry(id, Tables::Depth::evidence);
        if (!before) {
            return;
        }
        Entry now = *before;
        if (listed.name != listed.id && now.result.name == id) {
            now.result.name = listed.name;
        }
        Strings ids = listed.other_ids;
        ids.insert(ids.begin(), listed.id == listed.name ? id : listed.id);
        for (const std::string& other : ids) {
            if (other != id && !is_among(other, now.other_ids)) {
                now.other_ids.push_back(other);
            }
        }
        // A list with no times, such as one of names, leaves the old ones.
        if (with_times ? listed.handed_in || listed.deadline : !now.own_deadline) {
            now.own_deadline = seconds_of(listed.deadline);
        }
        if (with_times && listed.handed_in) {
            now.handed_in = seconds_of(listed.handed_in);
            now.said_late = listed.late;
            now.time_is_older = false;
            tables_->run(
                "UPDATE hand_ins SET details = json_set(details, '$.handed_in', ?, '$.said_late', "
                "json(iif(?, 'true', 'false'))) "
                "WHERE id = (SELECT max(id) FROM hand_ins WHERE name = ?)",
                now.handed_in, now.said_late, id);
        }
        now.said_late = now.said_late || (with_times && listed.late);
        if (now != *before) {
            tables_->save({std::move(now)});
        }
    });
}

Record::Dates Record::dates() const {
    return tables_->reading([&] {
        const std::int64_t first = tables_->number("SELECT min(first_used) FROM rubrics");
        const std::int64_t last = tables_->number(
            "SELECT max(time) / 1000 FROM (SELECT max(marked_at) AS time FROM students UNION "
            "SELECT max(batch) FROM decisions UNION SELECT max(batch) FROM corrections)");
        return Dates{on_the_wall(first), on_the_wall(std::max(first, last))};
    });
}

std::vector<intake::Warning> Record::warnings() const {
    return tables_->reading([&] {
        const bool anonymous = tables_->terms()->rules.anonymous;
        std::vector<intake::Warning> all;
        for (Rows rows = tables_->query("SELECT * FROM warnings ORDER BY rowid"); rows.next();) {
            const auto kind =
                std::find(warning_words.begin(), warning_words.end() - 1, rows.text(0));
            all.push_back({static_cast<intake::Warning::Kind>(kind - warning_words.begin()),
                           rows.text(1), anonymous ? Strings{} : rows.list(2)});
        }
        return all;
    });
}

void Record::set_warnings(const std::vector<intake::Warning>& warnings) {
    tables_->writing([&] {
        tables_->run("DELETE FROM warnings");
        for (const intake::Warning& warning : warnings) {
            // The later kinds are a gradebook's, which no run gives.
            const auto kind = std::min(warning.kind, intake::Warning::Kind::unreadable);
            tables_->run("INSERT INTO warnings VALUES (?, ?, ?)",
                         warning_words.at(static_cast<std::size_t>(kind)), warning.text,
                         warning.about);
        }
    });
}

}  // namespace grader::store
