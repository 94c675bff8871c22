#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

Time on_the_wall(std::time_t utc) {
    std::tm local{};
    return localtime_r(&utc, &local) == nullptr ? utc : utc + local.tm_gmtoff;
}

template <typename... Values>
std::vector<Decision> select_decisions(Database& database, const std::string& condition,
                                       const Values&... values) {
    Rows rows = database.query(
        "SELECT student, criterion, marks, note, batch, made_at, code, undone_at FROM decisions "
        "WHERE " +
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

std::vector<Decision> Record::Tables::decisions_on(const std::string& id) {
    return select_decisions(*this, "student = ?", id);
}

std::int64_t Record::decide(const std::vector<Ruling>& rulings) {
    std::int64_t batch = 0;
    tables_->writing([&] {
        const Scheme held = scheme();
        const std::int64_t now = now_in_milliseconds();
        if (Rows last = tables_->query("SELECT max(batch) FROM decisions"); last.next()) {
            batch = std::max(now, last.integer(0) + 1);
        }
        for (const Ruling& ruling : rulings) {
            const auto student = tables_->entry(ruling.student, Tables::Depth::verdicts);
            if (!student) {
                tables_->fail_unknown(ruling.student);
            }
            check_against_scheme(ruling, held);
            tables_->run("INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, NULL)",
                         ruling.student, batch, ruling.criterion, ruling.marks,
                         valid_utf8(ruling.note), now / 1000, student->code);
            tables_->touch(ruling.student);
        }
    });
    return batch;
}

std::vector<Decision> Record::undo(std::optional<std::int64_t> batch) {
    std::vector<Decision> undone;
    tables_->writing([&] {
        undone = batch ? select_decisions(*tables_, "undone_at IS NULL AND batch = ?", *batch)
                       : select_decisions(*tables_,
                                          "undone_at IS NULL AND batch = (SELECT max(batch) FROM "
                                          "decisions WHERE undone_at IS NULL)");
        const std::int64_t now = now_in_milliseconds() / 1000;
        for (Decision& decision : undone) {
            decision.undone = on_the_wall(now);
            tables_->run(
                "UPDATE decisions SET undone_at = ? WHERE student = ? AND batch = ? AND "
                "criterion = ?",
                now, decision.student, decision.batch, decision.criterion);
            tables_->touch(decision.student);
        }
    });
    return undone;
}

std::vector<Decision> Record::history(const std::string& id) const {
    return tables_->reading([&] {
        return id.empty() ? select_decisions(*tables_, "true") : tables_->decisions_on(id);
    });
}

}  // namespace grader::store
