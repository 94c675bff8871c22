#include <fmt/core.h>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

template <typename... Values>
std::vector<Decision> select_decisions(Database& database, const Lineage& lineage,
                                       const std::string& condition, const Values&... values) {
    Rows rows = database.query(
        "SELECT student, criterion, marks, note, batch, made_at, code, undone_at, path, "
        "rubric_version FROM decisions WHERE student != '' AND " +
            condition + " ORDER BY batch, student, criterion",
        values...);
    std::vector<Decision> decisions;
    while (rows.next()) {
        Decision& decision = decisions.emplace_back();
        decision.student = rows.text(0);
        decision.criterion = rows.text(1);
        decision.marks = rows.is_null(2) ? std::nullopt : std::optional(rows.real(2));
        decision.note = rows.text(3);
        decision.batch = rows.integer(4);
        decision.time = on_the_wall(rows.integer(5));
        decision.code = rows.text(6);
        if (!rows.is_null(7)) {
            decision.undone = on_the_wall(rows.integer(7));
        }
        if (!rows.is_null(8)) {
            decision.main_file = rows.text(8);
        }
        decision.descent = lineage.descent_of(rows.text(9), decision.criterion);
    }
    return decisions;
}

void check_against_scheme(const Ruling& ruling, const Scheme& scheme) {
    Strings ids;
    for (const Scheme::Section& section : scheme.sections) {
        for (const Scheme::Criterion& criterion : section.criteria) {
            if (criterion.id != ruling.criterion) {
                ids.push_back(criterion.id);
                continue;
            }
            const double marks = ruling.marks.value_or(0);
            if (marks >= 0 && marks <= criterion.marks) {
                return;
            }
            throw InputError(fmt::format("`{}` is worth {}; give a number from 0 to {}",
                                         criterion.id, counted(criterion.marks, "mark"),
                                         format_number(criterion.marks)));
        }
    }
    const auto meant = nearest(ruling.criterion, ids);
    throw InputError(fmt::format(
        "the rubric `{}` has no criterion `{}`; {}", scheme.id, ruling.criterion,
        meant ? fmt::format("did you mean `{}`?", *meant) : "choose from " + in_words(ids, "or")));
}

}  // namespace

std::vector<Decision> Record::Tables::decisions_on(const std::string& id, const Terms& terms) {
    return select_decisions(*this, terms.lineage, "student = ?", id);
}

std::int64_t Record::Tables::last_decision() {
    return number("SELECT max(batch) FROM decisions WHERE undone_at IS NULL AND student != ''");
}

std::int64_t Record::decide(const std::vector<Ruling>& rulings) {
    std::int64_t batch = 0;
    tables_->writing([&] {
        const Scheme held = scheme();
        const Holdings holdings = tables_->holdings();
        batch = tables_->next_batch();
        Strings ids;
        for (const Ruling& ruling : rulings) {
            const Entry student = tables_->present_entry(ruling.student);
            const std::string& main_file = student.result.main_file;
            check_against_scheme(ruling, held);
            tables_->run(
                "INSERT OR REPLACE INTO decisions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, NULL, ?1, "
                "?8, CASE WHEN ?9 THEN ?10 END, ?11)",
                ruling.student, batch, ruling.criterion, ruling.marks, valid_utf8(ruling.note),
                now_in_milliseconds() / 1000, student.code,
                holdings.hand_in_with(ruling.student, main_file),
                student.result.status != Status::error, main_file, held.version);
            tables_->touch(ruling.student);
            ids.push_back(ruling.student);
        }
        tables_->note_changes(ids, "a teacher decided it");
    });
    return batch;
}

std::vector<Decision> Record::undo(std::optional<std::int64_t> batch) {
    std::vector<Decision> undone;
    tables_->writing([&] {
        const std::int64_t meant = batch.value_or(tables_->last_decision());
        undone = select_decisions(*tables_, tables_->terms()->lineage,
                                  "undone_at IS NULL AND batch = ?", meant);
        const std::int64_t now = now_in_milliseconds() / 1000;
        tables_->run(
            "UPDATE decisions SET undone_at = ? WHERE undone_at IS NULL AND batch = ? AND "
            "student != ''",
            now, meant);
        Strings ids;
        for (Decision& decision : undone) {
            decision.undone = on_the_wall(now);
            tables_->touch(decision.student);
            ids.push_back(decision.student);
        }
        tables_->note_changes(ids, "a decision was undone");
    });
    return undone;
}

std::vector<Decision> Record::history(const std::string& id) const {
    return tables_->reading([&] {
        const auto terms = tables_->terms();
        return id.empty() ? select_decisions(*tables_, terms->lineage, "true")
                          : tables_->decisions_on(id, *terms);
    });
}

}  // namespace grader::store
