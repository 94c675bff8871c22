#include "grader/intake/worksheet.hpp"

#include <algorithm>
#include <set>

#include "grader/base/pattern.hpp"
#include "grader/text/word_lists.hpp"

// Moodle writes these columns, and those in brackets only if the assignment uses them:
//   participant, [name, [email and other fields]], status, [opens, due, [time limit], cut-off],
//   [group], [marker], grade, maximum or scale, [workflow state], grade can be changed,
//   [handed in, [online text]], graded, [feedback]

namespace grader::intake {
namespace {

class WorksheetReader {
public:
    explicit WorksheetReader(const Table& table) : table_(table) {}

    std::optional<Worksheet> read() {
        static const RE2 known("(?i)^(particip|partecip|teilnehmer|deelnemer|deltag|uczestnik)");
        sheet_.participant = table_.column({"identifier"}).value_or(0);
        const auto numbered = [&](const Row& row) {
            return !participant_number(row.cells[sheet_.participant]).empty();
        };
        for (const Row& row : table_.rows) {
            if (numbered(row)) {
                rows_.push_back(&row);
            }
        }
        if (rows_.size() * 2 <= table_.rows.size()) {
            return std::nullopt;
        }
        const bool plainly_moodle =
            partial_match(first(sheet_.participant), known) ||
            (table_.column({"identifier"}) && table_.column({"maximum grade"}));
        if (find_grade() && (plainly_moodle || sheet_.handed_in)) {
            find_status();
            find_dates_and_group();
        } else if (!plainly_moodle) {
            return std::nullopt;
        }
        if (table_.column({"identifier"}) && table_.column({"grade"})) {
            use_english_headings();
        }
        sheet_.group =
            sheet_.group ? sheet_.group : table_.column(text::word_list("group_heading"));
        return sheet_;
    }

private:
    const std::string& first(std::size_t column) const { return rows_.front()->cells[column]; }

    template <typename Test>
    bool all(std::size_t column, Test test) const {
        return std::ranges::all_of(rows_, [&](const Row* row) { return test(row->cells[column]); });
    }

    bool is_blank(std::size_t column) const {
        return all(column, [](const std::string& cell) { return cell.empty(); });
    }

    bool has_only_times(std::size_t column) const {
        return all(column, [](const std::string& cell) {
            return cell.empty() || cell == "-" || holds_a_date(cell);
        });
    }

    bool is_constant(std::size_t column) const {
        return !has_only_times(column) &&
               all(column, [&](const std::string& cell) { return cell == first(column); });
    }

    /// Works back from the first time after "Grade can be changed".
    bool find_grade() {
        static const RE2 yes_or_no(R"(\pL[\pL\pM ]*)");
        static const RE2 list(R"(\n|\s\s)");
        const std::size_t width = table_.header.cells.size();
        for (std::size_t time = width - 1; time >= 5; --time) {
            if (!has_only_times(time) || is_blank(time) ||
                !all(time - 1, [](const auto& cell) { return full_match(cell, yes_or_no); })) {
                continue;
            }
            const std::string& before = first(time - 2);
            const bool workflow = !parse_decimal(before) && !partial_match(before, list) &&
                                  time > 5 && is_constant(time - 3) &&
                                  !contains(before, first(time - 3));
            const std::size_t range = time - (workflow ? 3 : 2);
            const bool number = parse_decimal(first(range)).has_value();
            if (!is_constant(range) ||
                !(number || contains(first(range), " ") || contains(first(range), "\n"))) {
                continue;
            }
            sheet_.grade = range - 1;
            (number ? sheet_.maximum : sheet_.scale) = range;
            sheet_.graded = time;
            for (std::size_t later = time + 1; later < width && !sheet_.handed_in; ++later) {
                if (has_only_times(later) && !is_blank(later)) {
                    sheet_.handed_in = time;
                    sheet_.graded = later;
                }
            }
            grade_ = range - 1;
            return true;
        }
        return false;
    }

    /// How badly a column fits the status: a few phrases, the same for all who handed in, and
    /// another for all who did not.
    std::size_t misfit_as_status(std::size_t column) const {
        std::set<std::string> of_present;
        std::set<std::string> of_absent;
        for (const Row* row : rows_) {
            const std::string& cell = row->cells[column];
            const std::string phrase = cell.substr(0, cell.find(" - "));
            if (phrase.empty() || phrase.find_first_of("@0123456789") != std::string::npos) {
                return SIZE_MAX;
            }
            const bool absent = sheet_.handed_in && !holds_a_date(row->cells[*sheet_.handed_in]);
            (absent ? of_absent : of_present).insert(phrase);
        }
        const auto shared = std::ranges::count_if(
            of_absent, [&](const std::string& phrase) { return of_present.contains(phrase); });
        return of_present.size() + of_absent.size() + 3 * static_cast<std::size_t>(shared);
    }

    void find_status() {
        sheet_.status = table_.column(text::word_list("status_heading"));
        if (!sheet_.status || *sheet_.status >= grade_) {
            // On a tie, the first after the name. Only a blind worksheet has it in the name's
            // place.
            std::size_t best = 1;
            for (std::size_t column = grade_ - 1; column > 1; --column) {
                best = misfit_as_status(column) <= misfit_as_status(best) ? column : best;
            }
            sheet_.status = best;
        }
        if (*sheet_.status > 1) {
            sheet_.name = 1;
        }
    }

    void find_dates_and_group() {
        std::size_t next = sheet_.status.value_or(0) + 1;
        if (next + 3 <= grade_ && has_only_times(next) && has_only_times(next + 1)) {
            sheet_.due = next + 1;
            const bool time_limit = next + 4 <= grade_ && has_only_times(next + 3);
            next += time_limit ? 4 : 3;
        }
        // A lone column here may be the marker's, whose names no download bears.
        if (next < grade_ && !has_only_times(next)) {
            sheet_.group = next;
        }
    }

    void use_english_headings() {
        sheet_ = {.participant = sheet_.participant,
                  .name = table_.column({"full name"}),
                  .status = table_.column({"status"}),
                  .due = table_.column({"due date"}),
                  .grade = table_.column({"grade"}),
                  .maximum = table_.column({"maximum grade"}),
                  .scale = table_.column({"scale"}),
                  .handed_in = table_.column({"last modified (submission)"}),
                  .graded = table_.column({"last modified (grade)"})};
    }

    const Table& table_;
    std::vector<const Row*> rows_;  ///< The participants'.
    Worksheet sheet_;
    std::size_t grade_ = 0;
};

}  // namespace

std::optional<Worksheet> find_worksheet(const Table& table) {
    return WorksheetReader(table).read();
}

std::string participant_number(const std::string& cell) {
    static const RE2 participant(R"((?:\pL\D{3,}?|[^\x00-\x7F]\D*?)(\d+))");
    std::string number;
    full_match(cell, participant, &number);
    return number;
}

bool holds_a_date(const std::string& cell) {
    static const RE2 year_and_more(R"(\p{Nd}{4}\P{Nd}+\p{Nd}\p{Nd}?\P{Nd}+\p{Nd})"
                                   R"(|\p{Nd}\P{Nd}{1,20}\p{Nd}{4}(\P{Nd}|$))");
    return cell.size() < 300 && partial_match(cell, year_and_more);
}

}  // namespace grader::intake
