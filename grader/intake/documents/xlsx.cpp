#include "grader/intake/documents/xlsx.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <ixion/address.hpp>
#include <ixion/cell_access.hpp>
#include <ixion/model_context.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/document.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/sheet.hpp>
#include <set>
#include <utility>

#include "grader/base/lists.hpp"
#include "grader/base/unicode.hpp"
#include "grader/intake/documents/xlsx_parts.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/intake/files/zip.hpp"
#include "grader/intake/moment.hpp"

namespace grader::intake {
namespace {

namespace sheets = orcus::spreadsheet;

bool is_date(const NumberFormat& format) {
    static const RE2 literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    if (format.pattern.empty()) {
        return is_among(format.id, {"14", "15", "16", "17", "22"});  // The standard's own.
    }
    std::string pattern = lower(format.pattern);
    RE2::GlobalReplace(&pattern, literal, "");
    return pattern.find_first_of("dy") != std::string::npos;
}

class XlsxReader {
public:
    explicit XlsxReader(std::string_view bytes) {
        XlsxParts parts(bytes);  // Unpacking it first bounds its size.
        const std::string from_1904 =
            attribute_of(child_named(parts.workbook(), "workbookPr"), "date1904");
        days_to_1970_ = from_1904 == "1" || from_1904 == "true" ? 24'107 : 25'569;
        sheets::import_factory factory(document_);
        factory.set_formula_error_policy(sheets::formula_error_policy_t::skip);
        orcus::orcus_xlsx(&factory).read_stream(
            parts.make_links_relative() ? zip_of(parts.changed()) : std::string(bytes));
        if (document_.get_sheet_count() == 0) {
            throw BadArchive("holds no sheet");
        }
        std::ranges::transform(parts.number_formats(), std::back_inserter(date_styles_), is_date);
        for (sheets::sheet_t sheet = 0; std::cmp_less(sheet, document_.get_sheet_count());
             ++sheet) {
            go_over_cells(parts, sheet);
        }
    }

    std::vector<std::vector<Row>> read(std::size_t most_cells) const {
        std::vector<std::vector<Row>> all(document_.get_sheet_count());
        std::size_t cells = 0;
        for (sheets::sheet_t sheet = 0; std::cmp_less(sheet, all.size()); ++sheet) {
            const ixion::abs_range_t range = document_.get_sheet(sheet)->get_data_range();
            for (int line = 0; range.valid() && line <= range.last.row; ++line) {
                if ((cells += range.last.column + 1) > most_cells) {
                    throw BadArchive(fmt::format("is over the limit of {} cells", most_cells));
                }
                Row row{.line = static_cast<std::size_t>(line) + 1};
                for (int column = 0; column <= range.last.column; ++column) {
                    row.cells.push_back(text_at({sheet, line, column}));
                }
                if (!std::ranges::all_of(row.cells, &std::string::empty)) {
                    all[sheet].push_back(std::move(row));
                }
            }
        }
        return all;
    }

private:
    /// Orcus says nothing of what it passes over, so each cell with a value is looked for. Its
    /// versions also number the formats differently, so dates are noted here.
    void go_over_cells(XlsxParts& parts, sheets::sheet_t sheet) {
        ixion::model_context& model = document_.get_model_context();
        for (const auto& [line, row] : parts.rows_of(sheet)) {
            for (const auto& [column, cell] : cells_of(row)) {
                const ixion::abs_address_t place(sheet, static_cast<int>(line - 1),
                                                 static_cast<int>(column));
                const double style = parse_number(attribute_of(cell, "s")).value_or(0);
                if (style >= 0 && style < static_cast<double>(date_styles_.size()) &&
                    date_styles_[static_cast<std::size_t>(style)]) {
                    dates_.insert(place);
                }
                const std::string type = attribute_of(cell, "t");
                const std::string value =
                    content_of(child_named(cell, type == "inlineStr" ? "is" : "v"));
                if (value.empty() || child_named(cell, "f") != nullptr) {
                    continue;
                }
                if (is_among(type, {"inlineStr", "str", "d", "e"})) {
                    model.set_string_cell(place, value);
                } else if (model.is_empty(place)) {
                    throw BadArchive("has cells that cannot be read");
                }
            }
        }
    }

    std::string text_at(const ixion::abs_address_t& place) const {
        const ixion::cell_access cell = document_.get_model_context().get_cell_access(place);
        if (cell.get_value_type() == ixion::cell_value_t::string) {
            return valid_utf8(cell.get_string_value());
        }
        if (cell.get_value_type() == ixion::cell_value_t::boolean) {
            return cell.get_boolean_value() ? "TRUE" : "FALSE";
        }
        if (cell.get_value_type() != ixion::cell_value_t::numeric) {
            return "";
        }
        const double value = cell.get_numeric_value();
        if (!(value >= 1 && value < 1e6) || !dates_.contains(place)) {
            return format_number(value);
        }
        const std::chrono::seconds since_1970(std::llround((value - days_to_1970_) * 86'400));
        // A whole day is written without a time, so that it means its last second.
        return format_moment(Moment(since_1970)).substr(0, value == std::floor(value) ? 10 : 19);
    }

    sheets::document document_{sheets::range_size_t{1'048'576, 16'384}};
    double days_to_1970_ = 0;
    std::vector<bool> date_styles_;
    std::set<ixion::abs_address_t> dates_;
};

}  // namespace

std::vector<std::vector<Row>> read_sheets(std::string_view bytes, const std::string& source,
                                          std::size_t most_cells) {
    std::string cause;
    try {
        return XlsxReader(bytes).read(most_cells);
    } catch (const BadArchive& failure) {
        cause = failure.what();
    } catch (const std::exception& failure) {
        cause = fmt::format("is damaged ({})", shorten(failure.what(), 200));
    }
    throw Refusal(source, fmt::format("this file {}; save the sheet as CSV", cause));
}

}  // namespace grader::intake
