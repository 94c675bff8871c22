#include "grader/gradebook/filled_xlsx.hpp"

#include <xlsxwriter/utility.h>

#include <array>

#include "grader/intake/documents/xlsx_parts.hpp"
#include "grader/intake/files/zip.hpp"

namespace grader::gradebook {
namespace {

/// An empty cell is usually absent, and must be put in its order.
xmlNode* xlsx_cell(xmlNode* row, std::size_t line, std::size_t column) {
    const auto cells = intake::cells_of(row);
    const auto next = cells.lower_bound(column);
    if (next != cells.end() && next->first == column) {
        return next->second;
    }
    std::array<char, LXW_MAX_CELL_NAME_LENGTH> name{};
    lxw_rowcol_to_cell(name.data(), static_cast<lxw_row_t>(line - 1),
                       static_cast<lxw_col_t>(column));
    xmlNode* cell = xmlNewDocNode(row->doc, row->ns, BAD_CAST "c", nullptr);
    xmlSetProp(cell, BAD_CAST "r", BAD_CAST name.data());
    xmlUnsetProp(row, BAD_CAST "spans");
    return next != cells.end() ? xmlAddPrevSibling(next->second, cell) : xmlAddChild(row, cell);
}

void set_xlsx_value(xmlNode* cell, const std::string& value) {
    xmlNodeSetContent(cell, nullptr);
    if (parse_number(value)) {
        xmlUnsetProp(cell, BAD_CAST "t");
        xmlNewTextChild(cell, nullptr, BAD_CAST "v", BAD_CAST value.c_str());
    } else {
        xmlSetProp(cell, BAD_CAST "t", BAD_CAST "inlineStr");
        xmlNewTextChild(xmlNewChild(cell, nullptr, BAD_CAST "is", nullptr), nullptr, BAD_CAST "t",
                        BAD_CAST value.c_str());
    }
}

}  // namespace

std::string xlsx_with_cells(std::string_view bytes, const intake::Table& table, std::size_t column,
                            const std::map<std::size_t, std::string>& by_row) {
    intake::XlsxParts parts(bytes);
    const auto rows = parts.rows_of(table.sheet.value_or(0));
    for (const auto& [position, value] : by_row) {
        const intake::Row& row = table.rows.at(position);
        if (!rows.contains(row.line)) {
            throw table.refusal(row, "this row cannot be written back; save the sheet as CSV");
        }
        xmlNode* cell = xlsx_cell(rows.at(row.line), row.line, column);
        if (intake::child_named(cell, "f") != nullptr) {
            throw table.refusal(row,
                                "this cell holds a formula, so its column cannot take the marks",
                                intake::Warning::Kind::no_column);
        }
        set_xlsx_value(cell, value);
    }
    // Totals that depend on the marks are worked out again when it is opened.
    if (xmlNode* calculation = intake::child_named(parts.workbook(), "calcPr")) {
        xmlSetProp(calculation, BAD_CAST "fullCalcOnLoad", BAD_CAST "1");
    }
    return intake::zip_of(parts.changed());
}

}  // namespace grader::gradebook
