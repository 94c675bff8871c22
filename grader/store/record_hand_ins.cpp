#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/intake/people.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

/// In the order of `Delivery::Claim`.
constexpr std::array<std::string_view, 3> claim_words{"own", "remembered", "none"};

Strings paths_in(Database& database, std::int64_t hand_in) {
    return database.column("SELECT path FROM hand_in_files WHERE hand_in = ? ORDER BY path",
                           hand_in);
}

/// Who it came from and when, with no result.
Entry sender_of(Database& database, std::int64_t hand_in) {
    Entry entry;
    if (Rows row =
            database.query("SELECT name, person, details FROM hand_ins WHERE id = ?", hand_in);
        row.next()) {
        entry.result.id = row.text(0);
        entry.result.name = row.text(1);
        codec::decode(row.text(2), entry);
    }
    return entry;
}

/// The parts as one hand-in, whose time is that of the latest, if every part has one.
Files join_parts(Database& database, const std::vector<Part>& parts, Entry& entry) {
    std::map<std::string, std::string> by_path;
    entry.intake_notes.clear();
    entry.handed_in.reset();
    entry.said_late = false;
    bool timed = true;
    for (const Part& part : parts) {
        const Entry sender = sender_of(database, part.hand_in);
        append(entry.intake_notes, sender.intake_notes);
        entry.handed_in = std::max(entry.handed_in, sender.handed_in);
        entry.said_late = entry.said_late || sender.said_late;
        timed = timed && sender.handed_in;
        for (const std::string& path : part.paths) {
            if (by_path.contains(path)) {
                entry.intake_notes.push_back(path + " came twice; the later one counts.");
            }
            by_path[path] =
                database
                    .column("SELECT content FROM hand_in_files WHERE hand_in = ? AND path = ?",
                            part.hand_in, path)
                    .at(0);
        }
    }
    entry.time_is_older = !timed && entry.handed_in;
    Files files;
    for (auto& [path, content] : by_path) {
        files.push_back({path, std::move(content)});
    }
    return files;
}

/// Gives each row of `decisions` or `line_comments` to whoever holds its hand-in. Returns the
/// students who gained or lost one.
Strings follow_work(Database& database, const std::string& table, const Holdings& holdings) {
    std::vector<std::pair<std::int64_t, std::string>> moved;
    Strings students;
    for (Rows rows = database.query("SELECT rowid, student, made_for, hand_in, path FROM " + table);
         rows.next();) {
        const std::string holder = rows.integer(3) == 0
                                       ? holdings.successor(rows.text(2))
                                       : holdings.holder(rows.integer(3), rows.text(4));
        if (holder != rows.text(1)) {
            moved.emplace_back(rows.integer(0), holder);
            append(students, {rows.text(1), holder});
        }
    }
    for (const auto& [row, holder] : moved) {
        database.run("UPDATE " + table + " SET student = ? WHERE rowid = ?", holder, row);
    }
    return students;
}

Part part_of(std::int64_t id, const Delivery& delivery) {
    Part whole{id, delivery.person.id};
    for (const File& file : delivery.files) {
        whole.paths.push_back(file.path);
    }
    return whole;
}

}  // namespace

bool Record::Tables::is_corrected(const std::string& id) {
    return query(
               "SELECT 1 FROM hand_ins WHERE name = ?1 AND claim = 'own' UNION ALL "
               "SELECT 1 FROM corrections WHERE ?1 IN (student, target) AND kind != 'rename'",
               id)
        .next();
}

Delivery Record::Tables::own_work(const std::string& id) {
    const Entry student = entry(id, Depth::verdicts).value_or(Entry{});
    intake::Person person{id, student.result.name, student.other_ids};
    if (student.handed_in) {
        person.handed_in = intake::Moment(std::chrono::seconds(*student.handed_in));
    }
    person.late = student.said_late;
    return {std::move(person), Delivery::Claim::own, files_of(id), student.intake_notes};
}

void Record::Tables::keep_own_work(const std::string& id) {
    if (is_corrected(id)) {
        return;
    }
    if (const Delivery work = own_work(id); !work.files.empty()) {
        const std::int64_t hand_in = keep(work);
        // A decision on earlier work is not about this hand-in, and stays with the student.
        run("UPDATE decisions SET hand_in = ? WHERE student = ? AND code = ?", hand_in, id,
            fingerprint(work.files));
        run("UPDATE line_comments SET hand_in = ? WHERE student = ?", hand_in, id);
    }
}

std::int64_t Record::Tables::keep(const Delivery& delivery) {
    const intake::Person& person = delivery.person;
    Entry details{
        .intake_notes = delivery.notes, .other_ids = person.other_ids, .said_late = person.late};
    if (person.handed_in) {
        details.handed_in = person.handed_in->time_since_epoch().count();
    }
    const std::int64_t id = next_batch();
    run("INSERT INTO hand_ins VALUES (?, ?, ?, ?, ?, ?, ?)", id, person.id,
        fingerprint(delivery.files), claim_words.at(static_cast<std::size_t>(delivery.claim)),
        person.name, codec::encode(details), delivery.could_be);
    for (const File& file : delivery.files) {
        run("INSERT OR REPLACE INTO hand_in_files VALUES (?, ?, ?)", id, file.path,
            Blob{file.content});
    }
    return id;
}

Holdings Record::Tables::holdings() {
    Holdings held;
    const std::vector<CorrectionMade> all = corrections();
    auto next = all.begin();
    const auto apply_until = [&](std::int64_t moment) {
        for (; next != all.end() && next->batch < moment; ++next) {
            if (!next->undone) {
                held.apply(*next);
            }
        }
    };
    for (Rows rows = query("SELECT id, name, claim FROM hand_ins ORDER BY id"); rows.next();) {
        const std::int64_t id = rows.integer(0);
        apply_until(id);
        held.arrive({id, rows.text(1), paths_in(*this, id)},
                    static_cast<Delivery::Claim>(std::ranges::find(claim_words, rows.text(2)) -
                                                 claim_words.begin()));
    }
    apply_until(INT64_MAX);
    return held;
}

void Record::Tables::give_files(const std::string& id, const std::vector<Part>& parts,
                                const std::string& why) {
    const std::optional<Entry> before = entry(id, Depth::verdicts);
    if (parts.empty() && (!before || before->result.status == Status::missing)) {
        return;
    }
    Entry now = before ? *before : sender_of(*this, parts.front().hand_in);
    Files files = join_parts(*this, parts, now);
    now.code = fingerprint(files);
    if (before && before->code == now.code) {
        return;
    }
    now.result = {.id = id, .name = now.result.name, .status = Status::missing};
    if (!files.empty()) {
        now.result.status = Status::error;
        now.result.error = "This work has not been marked yet. Mark the class again.";
        run("INSERT INTO awaited VALUES (?1, ?2, ?3, false, ?4) ON CONFLICT DO UPDATE SET why = ?4",
            id, now.result.name, now.other_ids, why);
    } else {
        run("DELETE FROM awaited WHERE id = ? AND NOT needs_download", id);
    }
    save({std::move(now), std::move(files)});
}

void Record::Tables::follow_holdings(const std::string& why) {
    const Holdings held = holdings();
    const std::string version = terms()->scheme.version;
    Strings touched = held.students();
    append(touched, column("SELECT student FROM corrections UNION SELECT target FROM corrections"));
    append(touched, follow_work(*this, "decisions", held));
    append(touched, follow_work(*this, "line_comments", held));
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    std::erase(touched, "");
    for (const std::string& id : touched) {
        // One who has gone keeps their result, so that an undo need not mark them again.
        if (!held.is_gone(id) && is_corrected(id)) {
            give_files(id, held.work_of(id), why);
            // The rubric may have changed while they were away.
            run("INSERT OR IGNORE INTO awaited SELECT id, name, '[]', false, ? FROM students "
                "WHERE id = ? AND gone AND status = 'marked' AND rubric_version != ?",
                why, id, version);
        }
        run("UPDATE students SET gone = ?, given_name = ?, former_ids = ?, "
            "revision = hex(randomblob(8)) WHERE id = ?",
            held.is_gone(id), held.given_name(id), held.former_ids(id), id);
    }
    note_changes(touched, why);
}

KeptHandIn Record::Tables::hand_in(std::int64_t id, const Holdings& holdings) {
    Rows row = query("SELECT name, person, could_be FROM hand_ins WHERE id = ?", id);
    if (!row.next()) {
        throw InputError(
            fmt::format("{}: there is no hand-in {}", path().parent_path().string(), id));
    }
    KeptHandIn kept{
        id,         row.text(0), holdings.state_of(id), holdings.holder(id), paths_in(*this, id),
        row.list(2)};
    if (kept.state == KeptHandIn::State::left_out) {
        kept.student.clear();
    }
    const auto held = terms();
    if (held->rules.anonymous && !kept.student.empty()) {
        const Disguise disguise({.id = kept.name, .name = row.text(1)}, kept.paths,
                                names(held->scheme));
        for (std::string& file : kept.paths) {
            file = disguise.path(file);
        }
        kept.name = shown_name(kept.name, *held);
    }
    kept.label = held->rules.anonymous ? kept.name : intake::label({kept.name, row.text(1)});
    return kept;
}

std::vector<KeptHandIn> Record::hand_ins(const std::string& id) const {
    return tables_->reading([&] {
        std::vector<KeptHandIn> found;
        if (!id.empty() && !tables_->is_corrected(id)) {
            KeptHandIn own{.name = student(id).shown_id, .student = id};
            own.label = own.name;
            for (const File& file : shown_files(id)) {
                own.paths.push_back(file.path);
            }
            return own.paths.empty() ? found : std::vector{own};
        }
        const Holdings holdings = tables_->holdings();
        for (Rows rows = tables_->query("SELECT id FROM hand_ins ORDER BY id"); rows.next();) {
            const std::int64_t one = rows.integer(0);
            if (id.empty() ? holdings.state_of(one) == KeptHandIn::State::waiting
                           : holdings.holder(one) == id) {
                found.push_back(tables_->hand_in(one, holdings));
            }
        }
        return found;
    });
}

std::optional<KeptHandIn> Record::find_hand_in(const std::string& name,
                                               const std::string& code) const {
    return tables_->reading([&]() -> std::optional<KeptHandIn> {
        Rows row = tables_->query(
            "SELECT id FROM hand_ins WHERE name = ?1 AND ?2 IN (code, '') ORDER BY id DESC", name,
            code);
        if (!row.next()) {
            return std::nullopt;
        }
        return tables_->hand_in(row.integer(0), tables_->holdings());
    });
}

std::int64_t Record::receive(const Delivery& delivery) {
    std::int64_t id = 0;
    tables_->writing([&] {
        if (delivery.claim == Delivery::Claim::own) {
            tables_->keep_own_work(delivery.person.id);
        }
        const auto before = tables_->entry(delivery.person.id, Tables::Depth::verdicts);
        id = tables_->keep(delivery);
        tables_->follow_holdings("the hand-in changed");
        if (before && before->result.status == Status::marked) {
            tables_->run(
                "UPDATE students SET time_is_older = true WHERE id = ? AND code != ? AND "
                "json_extract(details, '$.handed_in') = ?",
                delivery.person.id, before->code, before->handed_in);
        }
    });
    return id;
}

KeptHandIn Record::destination(const Delivery& delivery) const {
    return tables_->reading([&] {
        Holdings holdings = tables_->holdings();
        const Part whole = part_of(tables_->next_batch(), delivery);
        holdings.arrive(whole, delivery.claim);
        return KeptHandIn{.state = holdings.state_of(whole.hand_in),
                          .student = holdings.holder(whole.hand_in)};
    });
}

}  // namespace grader::store
