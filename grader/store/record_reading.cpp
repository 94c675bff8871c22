#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/lists.hpp"
#include "grader/base/text.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/alias.hpp"
#include "grader/store/codec.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

/// The schema allows no other words.
template <typename Enum>
Enum named(const std::string& word, std::initializer_list<Enum> choices) {
    const auto found =
        std::ranges::find_if(choices, [&](Enum choice) { return name_of(choice) == word; });
    return found == choices.end() ? *choices.begin() : *found;
}

std::vector<CriterionResult> read_verdicts(Database& database, const std::string& id,
                                           bool with_messages) {
    std::vector<CriterionResult> criteria;
    Rows rows = database.query(
        "SELECT criterion, verdict, earned, message, same_fault_as FROM verdicts "
        "WHERE student = ? ORDER BY position",
        id);
    while (rows.next()) {
        CriterionResult& criterion = criteria.emplace_back();
        criterion.id = rows.text(0);
        criterion.verdict = named(
            rows.text(1), {Verdict::review, Verdict::earned, Verdict::lost, Verdict::partial});
        criterion.earned = rows.real(2);
        if (with_messages) {
            criterion.evidence.message = rows.text(3);
            criterion.same_fault_as = rows.text(4);
        }
    }
    return criteria;
}

}  // namespace

std::optional<Entry> Record::Tables::entry(const std::string& id, Depth depth) {
    Rows row = query(
        "SELECT name, status, details, code, rubric_version, own_deadline, time_is_older "
        "FROM students WHERE id = ?",
        id);
    if (!row.next()) {
        return std::nullopt;
    }
    Entry entry;
    entry.own_deadline = row.is_null(5) ? std::nullopt : std::optional(row.integer(5));
    entry.time_is_older = row.integer(6) != 0;
    entry.result.id = id;
    entry.result.name = row.text(0);
    entry.result.status = named(row.text(1), {Status::error, Status::marked, Status::missing});
    entry.result.criteria = read_verdicts(*this, id, depth != Depth::verdicts);
    codec::decode(row.text(2), entry);
    entry.code = row.text(3);
    entry.rubric_version = row.text(4);
    if (depth == Depth::evidence) {
        if (Rows found = query("SELECT criteria FROM evidence WHERE student = ?", id);
            found.next()) {
            codec::decode(found.text(0), entry.result.criteria);
        }
    }
    return entry;
}

Entry Record::Tables::present_entry(const std::string& id) {
    std::optional<Entry> found = entry(id, Depth::verdicts);
    if (!found || query("SELECT 1 FROM students WHERE id = ? AND gone", id).next()) {
        fail_unknown(id);
    }
    return std::move(*found);
}

StudentView Record::Tables::plain_view(const std::string& id, Depth depth, const Terms& terms) {
    std::optional<Entry> found = entry(id, depth);
    Rows row = query(
        "SELECT chosen_main, comment, revision, given_name, former_ids, "
        "id IN (SELECT id FROM awaited WHERE id = ?1 AND needs_download) "
        "FROM students WHERE id = ?1",
        id);
    if (!found || !row.next()) {
        fail_unknown(id);
    }
    StudentResult& result = found->result;
    result.name = row.text(3).empty() ? result.name : row.text(3);
    if (result.status == Status::missing && row.integer(5) != 0) {
        result.status = Status::error;
        result.error = "The marking stopped before it reached this work. Mark the download again.";
    }
    const Strings former_ids = row.list(4);
    StudentView view = view_of(terms.scheme, result,
                               {decisions_on(id, terms), found->code, found->handed_in,
                                found->said_late, found->own_deadline, former_ids},
                               terms.rules);
    view.other_ids = std::move(found->other_ids);
    append(view.other_ids, former_ids);
    view.outdated =
        result.status == Status::marked && found->rubric_version != terms.scheme.version;
    view.time_is_older = found->time_is_older && !terms.rules.times.contains(id);
    view.chosen_main_file = row.text(0);
    view.comment = row.text(1);
    view.revision = row.text(2);
    if (depth == Depth::evidence) {
        view.line_comments = line_comments_on(id);
    }
    return view;
}

StudentView Record::Tables::view(const std::string& id, Depth depth, const Terms& terms) {
    StudentView shown = plain_view(id, depth, terms);
    if (terms.rules.anonymous) {
        Disguise(shown, paths_of(id), names(terms.scheme)).apply(shown);
        shown.revision += names_version_;
    }
    return shown;
}

std::shared_ptr<const Names> Record::Tables::names(const Scheme& scheme) {
    const std::string version = fingerprint(
        scheme.version +
        join(column("SELECT rowid || name FROM names ORDER BY rowid DESC LIMIT 1"), ""));
    if (version != names_version_) {
        names_ = std::make_shared<const Names>(column("SELECT name FROM names"), scheme);
        names_version_ = version;
    }
    return names_;
}

Strings Record::Tables::paths_of(const std::string& id) {
    Strings paths;
    Rows rows = query("SELECT path FROM files WHERE student = ? ORDER BY path", id);
    while (rows.next()) {
        paths.push_back(rows.text(0));
    }
    return paths;
}

Disguise Record::Tables::disguise_of(const std::string& id) {
    const auto held = terms();
    return {plain_view(id, Depth::verdicts, *held), paths_of(id), names(held->scheme)};
}

std::vector<std::string> Record::Tables::ids(const Terms& terms) {
    std::multimap<std::string, std::string> by_shown_id;
    for (Rows rows = query("SELECT id FROM students WHERE NOT gone"); rows.next();) {
        const std::string id = rows.text(0);
        by_shown_id.emplace(terms.rules.anonymous ? alias_of(terms.scheme.id, id) : id, id);
    }
    Strings sorted;
    for (auto& [shown, id] : by_shown_id) {
        sorted.push_back(std::move(id));
    }
    return sorted;
}

std::string Record::Tables::shown_name(const std::string& id, const Terms& terms) {
    if (terms.rules.anonymous) {
        return alias_of(terms.scheme.id, id);
    }
    Rows row = query(
        "SELECT coalesce(nullif(given_name, ''), nullif(name, ''), id) FROM students WHERE id = ?",
        id);
    return row.next() ? row.text(0) : id;
}

void Record::Tables::fail_unknown(const std::string& id) {
    throw InputError(fmt::format("{}: there is no student `{}`; marks.csv lists the ids",
                                 path().parent_path().string(), id));
}

std::vector<StudentSummary> Record::summaries() const {
    return tables_->reading([&] {
        const auto terms = tables_->terms();
        std::vector<StudentSummary> all;
        for (const std::string& id : tables_->ids(*terms)) {
            all.push_back(tables_->view(id, Tables::Depth::verdicts, *terms));
        }
        return all;
    });
}

void Record::each_student(const std::function<void(const StudentView&)>& visit) const {
    tables_->reading([&] {
        const auto terms = tables_->terms();
        for (const std::string& id : tables_->ids(*terms)) {
            visit(tables_->view(id, Tables::Depth::messages, *terms));
        }
    });
}

StudentView Record::student(const std::string& id) const {
    return tables_->reading(
        [&] { return tables_->view(id, Tables::Depth::evidence, *tables_->terms()); });
}

std::optional<Entry> Record::entry(const std::string& id) const {
    return tables_->reading([&] { return tables_->entry(id, Tables::Depth::evidence); });
}

Files Record::Tables::files_of(const std::string& id) {
    Files files;
    Rows rows = query("SELECT path, content FROM files WHERE student = ? ORDER BY path", id);
    while (rows.next()) {
        files.push_back({rows.text(0), rows.text(1)});
    }
    return files;
}

Files Record::files(const std::string& id) const {
    return tables_->reading([&] { return tables_->files_of(id); });
}

Files Record::shown_files(const std::string& id) const {
    return tables_->reading([&] {
        Files shown = files(id);
        if (tables_->terms()->rules.anonymous) {
            const Disguise disguise = tables_->disguise_of(id);
            for (File& file : shown) {
                file.path = disguise.path(file.path);
                if (is_utf8(file.content)) {
                    file.content = disguise.text(std::move(file.content));
                }
            }
        }
        return shown;
    });
}

std::string Record::shown_text(const std::string& id, const std::string& text) const {
    return tables_->reading([&] {
        return tables_->terms()->rules.anonymous ? tables_->disguise_of(id).text(text) : text;
    });
}

std::string Record::shown_text(const std::string& text) const {
    return tables_->reading([&] {
        const auto terms = tables_->terms();
        return terms->rules.anonymous ? tables_->names(terms->scheme)->hidden(text) : text;
    });
}

Strings Record::known_names() const {
    return tables_->reading([&] { return tables_->column("SELECT name FROM names"); });
}

std::string Record::chosen_main_file(const std::string& id) const {
    return tables_->reading([&] {
        Rows row = tables_->query("SELECT chosen_main FROM students WHERE id = ?", id);
        return row.next() ? row.text(0) : "";
    });
}

std::string Record::find_student(const std::string& text) const {
    return tables_->reading([&] {
        if (tables_->query("SELECT 1 FROM students WHERE id = ? AND NOT gone", text).next()) {
            return text;
        }
        const std::string rubric_id = scheme().id;
        const bool anonymous = rules().anonymous;
        const std::string wanted = fold_case(text);
        Strings matches;
        Strings shown_matches;
        Strings shown_ids;
        for (Rows rows = tables_->query(
                 "SELECT id, coalesce(nullif(given_name, ''), name) FROM students WHERE NOT gone "
                 "UNION SELECT id, name FROM awaited WHERE id NOT IN (SELECT id FROM students) "
                 "ORDER BY id");
             rows.next();) {
            const std::string id = rows.text(0);
            const std::string alias = alias_of(rubric_id, id);
            if (wanted == alias) {
                return rows.text(0);
            }
            shown_ids.push_back(anonymous ? alias : id);
            if (wanted == fold_case(id) || wanted == fold_case(rows.text(1))) {
                matches.push_back(id);
                shown_matches.push_back(shown_ids.back());
            }
        }
        if (matches.size() == 1) {
            return matches.front();
        }
        if (!matches.empty()) {
            throw InputError(fmt::format("{}: `{}` could be {}; give the id", folder_.string(),
                                         text, in_words(shown_matches, "or")));
        }
        if (const auto meant = nearest(text, shown_ids)) {
            throw InputError(fmt::format("{}: there is no student `{}`; did you mean `{}`?",
                                         folder_.string(), text, *meant));
        }
        tables_->fail_unknown(text);
    });
}

}  // namespace grader::store
