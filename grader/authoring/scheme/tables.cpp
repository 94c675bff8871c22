
#include <algorithm>
#include <set>

#include "grader/authoring/scheme/entries.hpp"
#include "grader/base/pattern.hpp"
#include "grader/syntax/names.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::authoring::scheme {
namespace {

using Column = std::optional<std::size_t>;

std::string cell_at(const Strings& cells, Column column) {
    return column && *column < cells.size() ? cells[*column] : "";
}

std::ptrdiff_t filled_in(const Strings& cells) {
    return std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
}

bool is_header(const Strings& cells) {
    constexpr std::size_t longest_heading = 40;
    const auto is_heading = [](const std::string& cell) {
        return cell.size() <= longest_heading && !entry_of(cell, false).marks &&
               (mentions(cell, "marks_column") || mentions(cell, "line_column") ||
                mentions(cell, "scheme_levels"));
    };
    const auto numbers = std::ranges::count_if(
        cells, [](const std::string& cell) { return marks_in_cell(cell).has_value(); });
    // One number is a row's own marks, and several are those of levels.
    return filled_in(cells) > 1 && numbers != 1 && std::ranges::any_of(cells, is_heading);
}

class MarksTable {
public:
    explicit MarksTable(std::span<const intake::Paragraph> rows) {
        constexpr std::size_t rows_above_header = 10;
        const auto top = rows.first(std::min(rows.size(), rows_above_header));
        auto header = std::ranges::find_if(top, is_header, &intake::Paragraph::cells);
        if (header != top.end() && std::any_of(top.begin(), header, [](const auto& row) {
                return filled_in(row.cells) > 1 && marks_in_cell(row.cells.back());
            })) {
            header = top.end();
        }
        const auto figures = [](const intake::Paragraph& row) {
            return std::ranges::count_if(
                row.cells, [](auto& cell) { return marks_in_cell(cell).has_value(); });
        };
        if (header == top.end() && top.size() > 1 && figures(top[0]) > 1 && figures(top[1]) == 0) {
            header = top.begin();
        }
        if (header != top.end()) {
            header_ = header->cells;
            rows = rows.subspan(static_cast<std::size_t>(header - top.begin()) + 1);
        }
        for (const intake::Paragraph& row : rows) {
            if (filled_in(row.cells) > 0 && row.cells != header_) {
                rows_.push_back(row.cells);
                width_ = std::max(width_, row.cells.size());
            }
        }
        find_columns();
        // One line in ten that starts "5%" speaks of the task, and not of its marks.
        const auto marked = std::ranges::count_if(rows_, [&](auto& row) {
            return entry_of(cell_at(row, title_), true).marks.has_value();
        });
        titles_hold_marks_ = !marks_ && 3 * marked >= std::ssize(rows_);
    }

    bool holds_marks(bool is_expected) const {
        const bool names_lines = mentions(cell_at(header_, title_), "line_column");
        if (!title_) {
            return false;
        }
        if (marks_) {
            return is_expected || mentions(cell_at(header_, marks_), "marks_column");
        }
        return states_marks() ? is_expected || names_lines : is_expected && names_lines;
    }

    bool states_marks() const {
        return marks_ ||
               std::ranges::any_of(rows_, [&](auto& row) { return marks_of(row).has_value(); });
    }

    void add_to(Entry& parent, Contents& contents) const {
        const bool has_marks = states_marks();
        Entry* section = nullptr;
        const auto open = [&](const std::string& name, std::optional<double> marks) {
            section = &parent.children.emplace_back(entry_of(name, false));
            section->kind = Entry::Kind::heading;
            section->marks = marks ? marks : section->marks;
        };
        std::string section_name;
        for (const Strings& row : rows_) {
            Entry line = line_of(row);
            const std::string name = cell_at(row, section_);
            const std::string first = *std::ranges::find_if_not(row, &std::string::empty);
            if (names_a_total(line.title.empty() ? first : line.title)) {
                if (line.marks) {
                    contents.totals.push_back(*line.marks);
                }
                continue;
            }
            if (const auto words =
                    std::ranges::find_if(row, [](auto& cell) { return contains(cell, " "); });
                line.title.empty() && line.marks && words != row.end() &&
                words - row.begin() > static_cast<std::ptrdiff_t>(title_.value_or(0))) {
                line.title = *words;
            }
            if (line.title.empty() || (has_marks && !line.marks)) {
                if (!marks_in_cell(first) && (filled_in(row) == 1 || line.title.empty())) {
                    open(first, line.marks);
                    section_name = first;
                } else if (section != nullptr && !section->children.empty()) {
                    section->children.back().details.push_back(line.title);
                }
                continue;
            }
            if (!name.empty() && name != section_name) {
                open(name, std::nullopt);
                section_name = name;
            }
            line.marks = line.marks.value_or(1);
            (section != nullptr ? *section : parent).children.push_back(std::move(line));
        }
    }

private:
    Strings filled_cells(std::size_t column) const {
        Strings cells;
        for (const Strings& row : rows_) {
            if (const std::string cell = cell_at(row, column); !cell.empty()) {
                cells.push_back(cell);
            }
        }
        return cells;
    }

    template <typename Test>
    bool mostly(std::size_t column, Test test) const {
        const Strings cells = filled_cells(column);
        return 2 * static_cast<std::size_t>(std::ranges::count_if(cells, test)) > cells.size();
    }

    bool is_free(std::size_t column) const {
        return column != marks_ && column != id_ && column != section_ && column != title_;
    }

    /// The first free column that passes the test, under the surest heading of a list.
    template <typename Test>
    Column headed(const char* list, Test test) const {
        for (const std::string& words : text::word_list(list)) {
            for (std::size_t column = 0; column < width_; ++column) {
                const std::string heading =
                    join(syntax::words_of_name(cell_at(header_, column)), " ");
                if (is_free(column) && contains(" " + heading + " ", " " + words + " ") &&
                    test(column)) {
                    return column;
                }
            }
        }
        return std::nullopt;
    }

    template <typename Test>
    Column first_free(Test test) const {
        for (std::size_t column = 0; column < width_; ++column) {
            if (is_free(column) && test(column)) {
                return column;
            }
        }
        return std::nullopt;
    }

    void find_columns() {
        static const RE2 code(R"(`?[A-Za-z]{0,3}[-.]?\d+[\w.()]*`?)");
        static const RE2 word(R"(\pL\pL)");
        const auto has_figures = [&](std::size_t column) {
            return mostly(column, [](auto& cell) { return marks_in_cell(cell).has_value(); });
        };
        const auto has_words = [&](std::size_t column) {
            return !has_figures(column) &&
                   mostly(column, [](auto& cell) { return partial_match(cell, word); });
        };
        const auto is_unique = [&](std::size_t column) {
            const Strings cells = filled_cells(column);
            return std::set(cells.begin(), cells.end()).size() == cells.size();
        };
        marks_ = headed("marks_column", has_figures);
        id_ = headed("id_column", [&](std::size_t column) {
            return mostly(column, [](auto& cell) { return !contains(cell, " "); });
        });
        for (std::size_t column = width_; !marks_ && column-- > 0;) {
            if (is_free(column) && has_figures(column) &&
                3 * filled_cells(column).size() > rows_.size() && (column > 0 || width_ == 2) &&
                (cell_at(header_, column).empty() || cell_at(header_, column) == "%")) {
                marks_ = column;
            }
        }
        id_ = id_ ? id_ : first_free([&](std::size_t column) {
            return column < 2 && is_unique(column) &&
                   mostly(column, [](auto& cell) { return full_match(cell, code); });
        });
        // A column of words is the sections' if it has gaps or repeats, and another follows it.
        const auto groups = [&](std::size_t column) {
            return first_free([&](std::size_t other) {
                return other > column && has_words(other) &&
                       filled_cells(other).size() >= filled_cells(column).size() &&
                       (filled_cells(other).size() > filled_cells(column).size() ||
                        !is_unique(column) || lower(cell_at(header_, column)) == "section");
            });
        };
        section_ = headed("section_column", groups);
        if (const Column first = first_free(has_words); !section_ && first && groups(*first)) {
            section_ = first;
        }
        title_ = first_free(has_words);
    }

    /// With no column for them, the marks are those of the best level.
    std::optional<double> marks_of(const Strings& row) const {
        static const RE2 level(R"(^\D*?(?:\d+\s*[-–]\s*)?(\d{1,3}(?:\.\d+)?)\D*$)");
        if (marks_) {
            return marks_in_cell(cell_at(row, marks_));
        }
        std::optional<double> best = entry_of(cell_at(row, title_), titles_hold_marks_).marks;
        const bool is_stated = best.has_value();
        for (std::size_t column = 0; column < row.size() && !is_stated; ++column) {
            std::string figure;
            if (is_free(column) && !row[column].empty()) {
                partial_match(cell_at(header_, column), level, &figure);
                best = std::max({best, entry_of(row[column], false).marks, parse_number(figure),
                                 mentions(cell_at(header_, column), "scheme_levels")
                                     ? marks_in_cell(row[column])
                                     : std::nullopt});
            }
        }
        return best;
    }

    Entry line_of(const Strings& row) const {
        Entry line = entry_of(cell_at(row, title_), titles_hold_marks_);
        line.kind = Entry::Kind::row;
        line.marks = marks_of(row);
        line.is_level = false;
        line.is_each = false;
        line.id = replace_all(cell_at(row, id_), "`", "");
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (const std::string heading = cell_at(header_, column);
                is_free(column) && !row[column].empty()) {
                line.details.push_back((heading.empty() ? "" : heading + ": ") + row[column]);
            }
        }
        return line;
    }

    Strings header_;
    std::vector<Strings> rows_;
    std::size_t width_ = 0;
    Column marks_;
    Column id_;
    Column section_;
    Column title_;
    bool titles_hold_marks_ = false;
};

}  // namespace

bool add_table(std::span<const intake::Paragraph> rows, bool is_expected, Entry& parent,
               Contents& contents) {
    const MarksTable table(rows);
    if (!table.holds_marks(is_expected)) {
        return false;
    }
    if (!table.states_marks()) {
        contents.notes.emplace_back(
            "A table has no column of marks, so each of its lines has one.");
    }
    table.add_to(parent, contents);
    return true;
}

}  // namespace grader::authoring::scheme
