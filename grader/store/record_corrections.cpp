#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/enrol.hpp"
#include "grader/intake/people.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

using Kind = Correction::Kind;

struct KindWords {
    std::string_view stored;
    std::string_view why;  ///< For the history.
};

/// In the order of `Correction::Kind`.
constexpr std::array<KindWords, 6> kind_words{{{"rename", "the student was renamed"},
                                               {"remove", "the student was removed"},
                                               {"merge", "two students were merged"},
                                               {"split", "a hand-in was split"},
                                               {"give", "a hand-in was given to its student"},
                                               {"leave out", "a hand-in was left out"}}};

const KindWords& words_for(Kind kind) {
    return kind_words.at(static_cast<std::size_t>(kind));
}

std::string checked_name(const std::string& typed) {
    std::string name(trim(typed));
    if (name.empty() || name.size() > 200 || name != printable(name) ||
        name.find_first_of("\n\t") != std::string::npos) {
        throw InputError("give the student's name as one line of at most 200 letters");
    }
    return name;
}

/// By who sent it, or else by its one file or its folder.
std::string hand_in_words(Database& database, std::int64_t id) {
    Rows row = database.query("SELECT name, person FROM hand_ins WHERE id = ?", id);
    if (!row.next()) {
        return "";
    }
    const std::string name = row.text(0);
    if (const std::string sender = intake::label({name, row.text(1)}); sender != name) {
        return "The hand-in of " + sender;
    }
    const Strings paths = database.column("SELECT path FROM hand_in_files WHERE hand_in = ?", id);
    const bool is_file = paths.size() == 1 && paths.front().starts_with(name + ".");
    return "The hand-in " + (is_file ? paths.front() : name);
}

std::string name_before(Database& database, const CorrectionMade& rename) {
    return database
        .column(
            "SELECT coalesce((SELECT name FROM corrections WHERE kind = 'rename' AND student = ?1 "
            "AND batch < ?2 AND (undone_at IS NULL OR undone_at > ?2 / 1000) ORDER BY batch DESC), "
            "(SELECT nullif(name, '') FROM students WHERE id = ?1), ?1)",
            rename.student, rename.batch)
        .at(0);
}

bool builds_on(const CorrectionMade& later, const CorrectionMade& earlier) {
    if (later.undone || later.batch <= earlier.batch || earlier.kind == Kind::rename ||
        (later.kind == Kind::rename && !earlier.makes_student)) {
        return false;
    }
    const auto shares = [&](const std::string& id) {
        return !id.empty() && (id == earlier.student || id == earlier.to);
    };
    return shares(later.student) || shares(later.to) ||
           (later.hand_in != 0 && later.hand_in == earlier.hand_in);
}

}  // namespace

std::vector<CorrectionMade> Record::Tables::corrections() {
    std::vector<CorrectionMade> all;
    Rows rows = query(
        "SELECT kind, student, target, name, hand_in, paths, adds, batch, undone_at, "
        "makes_student, ends_student, comment FROM corrections ORDER BY batch");
    while (rows.next()) {
        const auto kind = std::ranges::find(kind_words, rows.text(0), &KindWords::stored);
        all.push_back({{static_cast<Kind>(kind - kind_words.begin()), rows.text(1), rows.text(2),
                        rows.text(3), rows.integer(4), rows.list(5), rows.integer(6) != 0},
                       rows.integer(7),
                       on_the_wall(rows.integer(7) / 1000),
                       rows.is_null(8) ? std::nullopt : std::optional(on_the_wall(rows.integer(8))),
                       rows.integer(9) != 0,
                       rows.integer(10) != 0,
                       rows.text(11)});
    }
    return all;
}

std::string Record::Tables::summary_of(const CorrectionMade& correction, const Terms& terms) {
    const std::string student = shown_name(correction.student, terms);
    const std::string to = shown_name(correction.to, terms);
    const std::string work =
        terms.rules.anonymous ? "A hand-in" : hand_in_words(*this, correction.hand_in);
    switch (correction.kind) {
    case Kind::rename:
        return terms.rules.anonymous ? student + " was renamed"
                                     : fmt::format("{} was renamed {}",
                                                   name_before(*this, correction), correction.name);
    case Kind::remove:
        return student + " was removed";
    case Kind::merge:
        return fmt::format("{} was merged into {}", student, to);
    case Kind::split:
        return fmt::format("{} went from {} to {}",
                           terms.rules.anonymous ? "Some files" : in_words(correction.paths),
                           student, to);
    case Kind::give:
        return fmt::format("{} was {} to {}", work, correction.adds ? "added" : "given", to);
    case Kind::leave_out:
        break;
    }
    return work + " was left out";
}

void Record::Tables::settle_receiver(CorrectionMade& correction) {
    if (!correction.to.empty()) {
        present_entry(correction.to);
        keep_own_work(correction.to);
        return;
    }
    Entry student{.result = {.name = checked_name(correction.name), .status = Status::missing},
                  .code = fingerprint(Files{})};
    // A platform's id for them is what their gradebook will know.
    std::string wanted = student.result.name;
    if (Rows sender = query(
            "SELECT name, details FROM hand_ins WHERE id = ? AND name != person AND claim != 'own'",
            correction.hand_in);
        sender.next()) {
        Entry details;
        codec::decode(sender.text(1), details);
        wanted = sender.text(0);
        student.other_ids = details.other_ids;
    }
    correction.to = wanted;
    for (int copy = 2; entry(correction.to, Depth::verdicts); ++copy) {
        correction.to = fmt::format("{} ({})", wanted, copy);
    }
    student.result.id = correction.to;
    correction.makes_student = true;
    save({std::move(student), Files{}});
}

void Record::Tables::settle_gift(CorrectionMade& gift) {
    if (gift.hand_in == 0) {
        present_entry(gift.student);
        keep_own_work(gift.student);
        Rows last = query("SELECT max(id) FROM hand_ins WHERE name = ?", gift.student);
        gift.hand_in = last.next() && !last.is_null(0) ? last.integer(0)
                                                       : holdings().hand_in_with(gift.student, "");
        if (gift.hand_in == 0) {
            throw InputError(shown_name(gift.student, *terms()) + " handed in nothing to give");
        }
    }
    Holdings held = holdings();
    const KeptHandIn kept = hand_in(gift.hand_in, held);
    gift.student = kept.student;
    settle_receiver(gift);
    if (gift.student == gift.to && kept.state == KeptHandIn::State::marked &&
        (gift.adds || held.work_of(gift.to).size() == 1)) {
        throw InputError(
            fmt::format("that is the work of {} already", shown_name(gift.to, *terms())));
    }
    held.apply(gift);
    if (!gift.student.empty() && held.work_of(gift.student).empty()) {
        gift.ends_student = intake::names_nobody(gift.student);
        gift.comment = join(column("SELECT comment FROM students WHERE id = ?", gift.student), "");
    }
}

void Record::Tables::settle_split(CorrectionMade& split) {
    const Disguise disguise = disguise_of(split.student);
    const Strings held = paths_of(split.student);
    Strings shown;
    for (const std::string& file : held) {
        shown.push_back(terms()->rules.anonymous ? disguise.path(file) : file);
    }
    std::set<std::size_t> taken;
    for (std::string& wanted : split.paths) {
        wanted.erase(wanted.find_last_not_of('/') + 1);
        const std::string typed = wanted;
        bool found = false;
        for (std::size_t at = 0; at < held.size(); ++at) {
            if ((held[at] + "/").starts_with(typed + "/") ||
                (shown[at] + "/").starts_with(typed + "/")) {
                Strings parts = grader::split(held[at], '/');
                parts.resize(grader::split(typed, '/').size());
                wanted = join(parts, "/");
                taken.insert(at);
                found = true;
            }
        }
        if (!found) {
            throw InputError(fmt::format("this student handed in no `{}`, but {}", typed,
                                         shown.empty() ? "nothing" : in_words(shown)));
        }
    }
    if (taken.empty() || taken.size() == held.size()) {
        throw InputError("choose some of the student's files; to move them all, give the hand-in");
    }
    settle_receiver(split);
}

CorrectionMade Record::Tables::settle(const Correction& asked) {
    CorrectionMade made{asked};
    if (asked.kind == Kind::give) {
        settle_gift(made);
        return made;
    }
    if (asked.kind == Kind::leave_out) {
        if (hand_in(asked.hand_in, holdings()).state != KeptHandIn::State::waiting) {
            throw InputError("that hand-in does not wait for an owner");
        }
        return {{.kind = asked.kind, .hand_in = asked.hand_in}};
    }
    made.hand_in = 0;
    // One whom a stopped run never reached has no row yet.
    if (Rows row = query("SELECT name FROM awaited WHERE id = ?", asked.student);
        row.next() && !entry(asked.student, Depth::verdicts)) {
        save({{.result = {asked.student, row.text(0), Status::missing}}});
    }
    present_entry(asked.student);
    if (asked.kind == Kind::rename) {
        add_names({checked_name(asked.name)});
        return {{.kind = asked.kind, .student = asked.student, .name = checked_name(asked.name)}};
    }
    keep_own_work(asked.student);
    if (asked.kind == Kind::remove) {
        return {{.kind = asked.kind, .student = asked.student}};
    }
    if (asked.student == asked.to) {
        throw InputError("choose two different students");
    }
    if (asked.kind == Kind::split) {
        settle_split(made);
        return made;
    }
    present_entry(asked.to);
    keep_own_work(asked.to);
    made.comment = join(column("SELECT comment FROM students WHERE id = ?", asked.student), "");
    return made;
}

std::int64_t Record::correct(const Correction& correction) {
    std::int64_t batch = 0;
    tables_->writing([&] {
        const CorrectionMade made = tables_->settle(correction);
        batch = tables_->next_batch();
        tables_->run("INSERT INTO corrections VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                     batch, words_for(made.kind).stored, made.student, made.to, made.name,
                     made.hand_in, made.paths, made.adds, made.makes_student, made.ends_student,
                     made.comment);
        tables_->move_comment(made.comment, made.student, made.to);
        tables_->run(
            "UPDATE students SET chosen_main = coalesce((SELECT chosen_main FROM students "
            "WHERE id = ?), '') WHERE id = ? AND status = 'missing'",
            made.kind == Kind::split ? "" : made.student, made.to);
        tables_->follow_holdings(std::string(words_for(made.kind).why));
    });
    return batch;
}

std::vector<CorrectionMade> Record::corrections() const {
    return tables_->reading([&] {
        const auto terms = tables_->terms();
        std::vector<CorrectionMade> all = tables_->corrections();
        for (CorrectionMade& correction : all) {
            correction.summary = tables_->summary_of(correction, *terms);
        }
        return all;
    });
}

Undone Record::take_back(std::optional<std::int64_t> batch) {
    Undone undone;
    tables_->writing([&] {
        const std::int64_t meant = batch.value_or(std::max(
            tables_->last_decision(),
            tables_->number("SELECT max(batch) FROM corrections WHERE undone_at IS NULL")));
        const std::vector<CorrectionMade> all = corrections();
        const auto found = std::ranges::find(all, meant, &CorrectionMade::batch);
        if (found == all.end() || found->undone) {
            undone.decisions = undo(meant);
            return;
        }
        const auto later = std::find_if(all.rbegin(), all.rend(), [&](const CorrectionMade& one) {
            return builds_on(one, *found);
        });
        if (later != all.rend()) {
            throw InputError("a later correction builds on that one, so undo it first: " +
                             later->summary);
        }
        const std::int64_t now = now_in_milliseconds() / 1000;
        tables_->run("UPDATE corrections SET undone_at = ? WHERE batch = ?", now, meant);
        tables_->move_comment(found->comment, found->to, found->student);
        tables_->follow_holdings("a correction was undone");
        if (found->makes_student) {
            tables_->run(
                "DELETE FROM students WHERE id = ?1 AND status = 'missing' AND comment = '' AND "
                "NOT EXISTS (SELECT 1 FROM decisions WHERE ?1 IN (student, made_for) AND "
                "hand_in = 0)",
                found->to);
        }
        undone.correction.emplace(*found).undone = on_the_wall(now);
    });
    return undone;
}

}  // namespace grader::store
