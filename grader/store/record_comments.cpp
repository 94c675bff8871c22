#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grader/base/error.hpp"
#include "grader/base/unicode.hpp"
#include "grader/store/tables.hpp"

namespace grader::store {
namespace {

std::string one_after_another(std::string_view first, std::string_view second) {
    return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : "\n\n", second);
}

/// What to store when `typed` was written over `seen`, and the record now holds `stored`.
std::string both_edits(const std::string& stored, const std::string& typed,
                       const std::optional<std::string>& seen) {
    // A browser sends line ends as CRLF, and may have shown them otherwise.
    const auto plain = [](const std::string& text) {
        return replace_all(std::string(trim(text)), "\r\n", "\n");
    };
    const std::string ours = plain(typed);
    const std::string theirs = plain(stored);
    const std::string base = plain(seen.value_or(stored));
    if (theirs == base || contains(ours, theirs)) {
        return typed;
    }
    if (ours == base || contains(theirs, ours)) {
        return stored;
    }
    const bool both_went_on = ours.starts_with(base) && theirs.starts_with(base);
    return one_after_another(theirs,
                             trim(std::string_view(ours).substr(both_went_on ? base.size() : 0)));
}

/// The line with this code that is nearest to where it was, or 0.
int line_with(const Strings& lines, const std::string& code, int was) {
    int best = 0;
    for (int line = 1; line <= static_cast<int>(lines.size()); ++line) {
        if (trim(lines[static_cast<std::size_t>(line - 1)]) == trim(code) &&
            (best == 0 || std::abs(line - was) < std::abs(best - was))) {
            best = line;
        }
    }
    return best;
}

Strings lines_in(Database& database, const std::string& id, const std::string& path) {
    return lines_of(join(
        database.column("SELECT content FROM files WHERE student = ? AND path = ?", id, path), ""));
}

}  // namespace

std::string Record::set_comment(const std::string& id, const std::string& comment,
                                const std::optional<std::string>& seen) {
    std::string kept;
    tables_->writing([&] {
        tables_->present_entry(id);
        kept = both_edits(tables_->column("SELECT comment FROM students WHERE id = ?", id).at(0),
                          valid_utf8(comment), seen);
        tables_->run("UPDATE students SET comment = ? WHERE id = ?", kept, id);
        tables_->touch(id);
    });
    return kept;
}

void Record::Tables::move_comment(const std::string& comment, const std::string& from,
                                  const std::string& to) {
    if (comment.empty()) {
        return;
    }
    const auto comment_of = [&](const std::string& id) {
        return join(column("SELECT comment FROM students WHERE id = ?", id), "");
    };
    std::string left = comment_of(from);
    if (const std::size_t place = left.rfind(comment); place != std::string::npos) {
        left.erase(place, comment.size());
    }
    run("UPDATE students SET comment = ? WHERE id = ?", trim(left), from);
    run("UPDATE students SET comment = ? WHERE id = ?", one_after_another(comment_of(to), comment),
        to);
}

std::vector<LineComment> Record::Tables::line_comments_on(const std::string& id, Strings* rows) {
    std::multimap<std::pair<std::string, int>, std::pair<std::string, LineComment>> sorted;
    Rows found = query(
        "SELECT path, line, code, comment, id FROM line_comments "
        "WHERE student = ? AND comment != '' ORDER BY id",
        id);
    while (found.next()) {
        const std::string file = found.text(0);
        const std::string code = found.text(2);
        const int line =
            line_with(lines_in(*this, id, file), code, static_cast<int>(found.integer(1)));
        sorted.insert({{file, line}, {found.text(4), {file, line, code, found.text(3)}}});
    }
    std::vector<LineComment> comments;
    for (auto& [place, one] : sorted) {
        comments.push_back(std::move(one.second));
        if (rows != nullptr) {
            rows->push_back(one.first);
        }
    }
    return comments;
}

std::string Record::set_line_comment(const std::string& id, const std::string& path, int line,
                                     const std::string& comment,
                                     const std::optional<std::string>& seen) {
    std::string kept = valid_utf8(comment);
    tables_->writing([&] {
        tables_->present_entry(id);
        tables_->touch(id);
        const Disguise disguise = tables_->disguise_of(id);
        const bool anonymous = rules().anonymous;
        const auto is_meant = [&](const std::string& real) {
            return path == (anonymous ? disguise.path(real) : real);
        };
        Strings rows;
        const std::vector<LineComment> all = tables_->line_comments_on(id, &rows);
        for (std::size_t at = 0; at < all.size(); ++at) {
            if (line == 0 ? all[at].line == 0 && all[at].text == seen
                          : all[at].line == line && is_meant(all[at].file)) {
                kept = both_edits(all[at].text, kept, seen);
                tables_->run("UPDATE line_comments SET comment = ? WHERE id = ?", kept, rows[at]);
                return;
            }
        }
        const Strings paths = tables_->paths_of(id);
        const auto file = std::ranges::find_if(paths, is_meant);
        const Strings lines = file == paths.end() ? Strings{} : lines_in(*tables_, id, *file);
        if (line < 1 || line > static_cast<int>(lines.size())) {
            throw InputError(fmt::format("this student's work has no line {} in `{}`", line, path));
        }
        tables_->run("INSERT INTO line_comments VALUES (?1, ?2, ?2, ?3, ?4, ?5, ?6, ?7)",
                     tables_->next_batch(), id, tables_->holdings().hand_in_with(id, *file), *file,
                     std::int64_t{line}, valid_utf8(lines[static_cast<std::size_t>(line - 1)]),
                     kept);
    });
    return kept;
}

std::vector<BankedComment> Record::comment_bank() const {
    return tables_->reading([&] {
        std::vector<BankedComment> bank;
        Rows rows = tables_->query(
            "SELECT comment, criterion, uses FROM comment_bank ORDER BY uses DESC, rowid");
        while (rows.next()) {
            bank.push_back({rows.text(0), rows.text(1), static_cast<int>(rows.integer(2))});
        }
        return bank;
    });
}

void Record::bank_comment(const std::string& text, const std::string& criterion) {
    if (trim(text).empty()) {
        throw InputError("the comment is empty; type it first");
    }
    tables_->writing([&] {
        tables_->run(
            "INSERT INTO comment_bank VALUES (?1, ?2, 1) ON CONFLICT DO UPDATE SET uses = uses + "
            "1, "
            "criterion = CASE WHEN criterion = ?2 THEN ?2 ELSE '' END",
            valid_utf8(trim(text)), criterion);
    });
}

void Record::unbank_comment(const std::string& text) {
    tables_->writing(
        [&] { tables_->run("DELETE FROM comment_bank WHERE comment = ?", trim(text)); });
}

}  // namespace grader::store
