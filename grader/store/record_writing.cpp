#include <fmt/core.h>

#include "grader/base/assets.hpp"
#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

void write_entry(Database& database, const Entry& entry) {
    const StudentResult& result = entry.result;
    database.run(
        "INSERT INTO students (id, name, status, details, code, rubric_version, marked_at, "
        "own_deadline, time_is_older) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) "
        "ON CONFLICT (id) DO UPDATE SET name = ?2, status = ?3, details = ?4, code = ?5, "
        "rubric_version = ?6, marked_at = ?7, own_deadline = ?8, time_is_older = ?9",
        result.id, result.name, name_of(result.status), codec::encode(entry), entry.code,
        entry.rubric_version, now_in_milliseconds(), entry.own_deadline, entry.time_is_older);
    database.run("DELETE FROM verdicts WHERE student = ?", result.id);
    std::int64_t position = 0;
    for (const CriterionResult& criterion : result.criteria) {
        database.run("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?, ?, ?)", result.id, position++,
                     criterion.id, name_of(criterion.verdict), std::optional(criterion.earned),
                     criterion.evidence.message, criterion.same_fault_as);
    }
    database.run("INSERT OR REPLACE INTO evidence VALUES (?, ?)", result.id,
                 codec::encode(result.criteria));
}

void write_files(Database& database, const std::string& id, const Files& files) {
    database.run("DELETE FROM files WHERE student = ?", id);
    for (const File& file : files) {
        database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", id, file.path,
                     Blob{file.content});
    }
}

/// Another record's tables, as `other`, for as long as this lives.
class Attachment {
public:
    Attachment(Database& database, const fs::path& path) : database_(database) {
        database_.run("ATTACH ? AS other", fs::absolute(path).string());
    }
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment() {
        try {
            database_.run("DETACH other");
        } catch (const InputError&) {
            // The next ATTACH reports it.
        }
    }

private:
    Database& database_;
};

}  // namespace

void Record::Tables::touch(const std::string& id) {
    Rows changed =
        query("UPDATE students SET revision = hex(randomblob(8)) WHERE id = ? RETURNING id", id);
    if (!changed.next()) {
        fail_unknown(id);
    }
}

void Record::Tables::add_names(const Strings& names) {
    for (const std::string& name : names) {
        run("INSERT OR IGNORE INTO names VALUES (?)", name);
    }
}

void Record::Tables::save(const MarkedWork& work) {
    const StudentResult& result = work.entry.result;
    write_entry(*this, work.entry);
    if (work.files) {
        write_files(*this, result.id, *work.files);
    }
    add_names({result.id, result.name});
    add_names(work.entry.other_ids);
    touch(result.id);
}

void Record::save(const std::vector<MarkedWork>& works) {
    tables_->writing([&] {
        for (const MarkedWork& work : works) {
            tables_->save(work);
        }
    });
}

void Record::hide_names(const Strings& names) {
    tables_->writing([&] { tables_->add_names(names); });
}

void Record::forget_missing(const std::string& id) {
    tables_->writing(
        [&] { tables_->run("DELETE FROM students WHERE id = ? AND status = 'missing'", id); });
}

void Record::choose_main_file(const std::string& id, const std::string& path) {
    tables_->writing([&] {
        tables_->touch(id);
        const Disguise disguise = tables_->disguise_of(id);
        const bool anonymous = rules().anonymous;
        std::string chosen;
        Strings shown;
        for (const std::string& real : tables_->paths_of(id)) {
            shown.push_back(anonymous ? disguise.path(real) : real);
            chosen = path == real || path == shown.back() ? real : chosen;
        }
        if (!path.empty() && chosen.empty()) {
            throw InputError(fmt::format("this student handed in no `{}`, but {}", path,
                                         shown.empty() ? "nothing" : in_words(shown)));
        }
        tables_->run("UPDATE students SET chosen_main = ? WHERE id = ?", chosen, id);
    });
}

void Record::absorb(const Record& other) {
    const auto held = tables_->hold();
    const Attachment attachment(*tables_, other.tables_->path());
    // Of a student whom only one record has corrected, the other's work is one more hand-in.
    std::vector<Delivery> newer;
    for (const Enrolment& student : other.enrolments()) {
        const std::string& id = student.person.id;
        const Record& corrected = student.corrected ? other : *this;
        Tables& plain = student.corrected ? *tables_ : *other.tables_;
        if (student.corrected != tables_->is_corrected(id)) {
            Delivery work = plain.reading([&] { return plain.own_work(id); });
            if (!work.files.empty() && !corrected.find_hand_in(id, fingerprint(work.files))) {
                newer.push_back(std::move(work));
            }
        }
    }
    tables_->writing([&] {
        for (const Delivery& work : newer) {
            tables_->keep(work);
        }
        tables_->run_script(std::string(asset("store/assets/absorb.sql")));
        tables_->follow_holdings("the hand-in changed");
        tables_->note_changes(tables_->column("SELECT id FROM other.students"),
                              "results folders were merged");
    });
}

}  // namespace grader::store
