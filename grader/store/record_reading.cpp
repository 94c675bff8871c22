#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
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
    Rows row =
        query("SELECT name, status, details, code, rubric_version FROM students WHERE id = ?", id);
    if (!row.next()) {
        return std::nullopt;
    }
    Entry entry;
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

StudentView Record::Tables::view(const std::string& id, Depth depth, const Terms& terms) {
    const auto& [scheme, rules] = terms;
    std::optional<Entry> found = entry(id, depth);
    Rows row = query("SELECT chosen_main, comment, revision FROM students WHERE id = ?", id);
    if (!found || !row.next()) {
        fail_unknown(id);
    }
    StudentView view =
        view_of(scheme, found->result,
                {decisions_on(id), found->code, found->handed_in, found->said_late}, rules);
    view.other_ids = std::move(found->other_ids);
    view.outdated =
        found->result.status == Status::marked && found->rubric_version != scheme.version;
    view.chosen_main_file = row.text(0);
    view.comment = row.text(1);
    view.revision = row.text(2);
    if (rules.anonymous) {
        Disguise(view, paths_of(id), scheme).apply(view);
    }
    return view;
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
    return {view(id, Depth::verdicts, {}), paths_of(id), terms()->scheme};
}

std::vector<std::string> Record::Tables::ids(const Terms& terms) {
    std::multimap<std::string, std::string> by_shown_id;
    for (Rows rows = query("SELECT id FROM students"); rows.next();) {
        const std::string id = rows.text(0);
        by_shown_id.emplace(terms.rules.anonymous ? alias_of(terms.scheme.id, id) : id, id);
    }
    Strings sorted;
    for (auto& [shown, id] : by_shown_id) {
        sorted.push_back(std::move(id));
    }
    return sorted;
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

Files Record::files(const std::string& id) const {
    return tables_->reading([&] {
        Files files;
        Rows rows =
            tables_->query("SELECT path, content FROM files WHERE student = ? ORDER BY path", id);
        while (rows.next()) {
            files.push_back({rows.text(0), rows.text(1)});
        }
        return files;
    });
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

std::string Record::chosen_main_file(const std::string& id) const {
    return tables_->reading([&] {
        Rows row = tables_->query("SELECT chosen_main FROM students WHERE id = ?", id);
        return row.next() ? row.text(0) : "";
    });
}

std::string Record::find_student(const std::string& text) const {
    return tables_->reading([&] {
        if (tables_->query("SELECT 1 FROM students WHERE id = ?", text).next()) {
            return text;
        }
        const std::string rubric_id = scheme().id;
        const bool anonymous = rules().anonymous;
        const std::string wanted = fold_case(text);
        Strings matches;
        Strings shown_matches;
        Strings shown_ids;
        for (Rows rows = tables_->query("SELECT id, name FROM students ORDER BY id");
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
