#include "grader/gradebook/filled_xlsx.hpp"

#include <libxml/parser.h>
#include <xlsxwriter/utility.h>

#include <algorithm>
#include <array>
#include <memory>

#include "grader/gradebook/zip.hpp"
#include "grader/intake/files/archive.hpp"

// Orcus only reads and libxlsxwriter only makes new files, so the cells are changed in the XML.

namespace grader::gradebook {
namespace {

const xmlChar* xml(const char* text) {
    return reinterpret_cast<const xmlChar*>(text);
}

std::vector<xmlNode*> children_named(xmlNode* parent, const char* name) {
    std::vector<xmlNode*> found;
    for (xmlNode* node = xmlFirstElementChild(parent); node; node = xmlNextElementSibling(node)) {
        if (xmlStrEqual(node->name, xml(name)) != 0) {
            found.push_back(node);
        }
    }
    return found;
}

xmlNode* child_named(xmlNode* parent, const char* name, std::size_t index = 0) {
    const std::vector<xmlNode*> all = children_named(parent, name);
    return index < all.size() ? all[index] : nullptr;
}

std::string attribute_of(const xmlNode* node, const char* name) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> value(xmlGetProp(node, xml(name)), xmlFree);
    return value ? reinterpret_cast<const char*>(value.get()) : "";
}

class XlsxEditor {
public:
    XlsxEditor(std::string_view bytes, const intake::Table& table) : table_(table) {
        intake::Allowance left = intake::student_allowance;
        for (const intake::Item& item : intake::unpack_in_memory(bytes, left)) {
            if (item.kind == intake::Item::Kind::file) {
                parts_.push_back({item.path, item.read()});
            } else if (item.kind != intake::Item::Kind::folder) {
                refuse();
            }
        }
        xmlNode* workbook = open("xl/workbook.xml");
        // Totals that depend on the marks are worked out again when it is opened.
        if (xmlNode* calculation = child_named(workbook, "calcPr")) {
            xmlSetProp(calculation, xml("fullCalcOnLoad"), xml("1"));
        }
        const std::string id = attribute_of(
            child_named(child_named(workbook, "sheets"), "sheet", table.sheet.value_or(0)), "id");
        std::string target;
        for (xmlNode* link : children_named(open("xl/_rels/workbook.xml.rels"), "Relationship")) {
            target = attribute_of(link, "Id") == id ? attribute_of(link, "Target") : target;
        }
        xmlNode* sheet = open(target.starts_with('/') ? target.substr(1) : "xl/" + target);
        std::size_t line = 0;
        for (xmlNode* row : children_named(child_named(sheet, "sheetData"), "row")) {
            const auto number = parse_number(attribute_of(row, "r"));
            line = number > 0.0 && number < 1e7 ? static_cast<std::size_t>(*number) : line + 1;
            rows_[line] = row;
        }
    }

    void set(const intake::Row& row, std::size_t column, const std::string& value) {
        xmlNode* cell = cell_at(row.line, column);
        if (child_named(cell, "f") != nullptr) {
            throw table_.refusal(row, "this cell holds a formula; choose a column without any",
                                 intake::Warning::Kind::no_column);
        }
        xmlNodeSetContent(cell, nullptr);
        const bool number = parse_number(value).has_value();
        xmlSetProp(cell, xml("t"), xml(number ? "n" : "inlineStr"));
        xmlNewTextChild(number ? cell : xmlNewChild(cell, nullptr, xml("is"), nullptr), nullptr,
                        xml(number ? "v" : "t"), xml(value.c_str()));
    }

    std::string finish() {
        for (const auto& [part, document] : opened_) {
            xmlChar* text = nullptr;
            int size = 0;
            xmlDocDumpMemoryEnc(document.get(), &text, &size, "UTF-8");
            const std::unique_ptr<xmlChar, xmlFreeFunc> owner(text, xmlFree);
            part->content.assign(reinterpret_cast<const char*>(text), size);
        }
        return zip_of(parts_);
    }

private:
    using Document = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

    [[noreturn]] void refuse() const {
        throw intake::Refusal(table_.source,
                              "this workbook cannot be written back whole; save the sheet as CSV");
    }

    xmlNode* open(const std::string& path) {
        const auto part = std::ranges::find(parts_, path, &File::path);
        Document document(nullptr, &xmlFreeDoc);
        if (part != parts_.end()) {
            document.reset(
                xmlReadMemory(part->content.data(), static_cast<int>(part->content.size()), nullptr,
                              nullptr, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING));
        }
        if (!document) {
            refuse();
        }
        return xmlDocGetRootElement(opened_.emplace_back(&*part, std::move(document)).second.get());
    }

    /// An empty cell is usually absent, and must be put in its order.
    xmlNode* cell_at(std::size_t line, std::size_t column) {
        if (!rows_.contains(line)) {
            refuse();
        }
        xmlNode* row = rows_.at(line);
        xmlNode* after = nullptr;
        std::size_t next = 0;
        for (xmlNode* cell : children_named(row, "c")) {
            const std::string name = attribute_of(cell, "r");
            const std::size_t own = name.empty() ? next : lxw_name_to_col(name.c_str());
            if (own == column) {
                return cell;
            }
            after = after == nullptr && own > column ? cell : after;
            next = own + 1;
        }
        std::array<char, LXW_MAX_CELL_NAME_LENGTH> name{};
        lxw_rowcol_to_cell(name.data(), static_cast<lxw_row_t>(line - 1),
                           static_cast<lxw_col_t>(column));
        xmlNode* cell = xmlNewDocNode(row->doc, row->ns, xml("c"), nullptr);
        xmlSetProp(cell, xml("r"), xml(name.data()));
        xmlUnsetProp(row, xml("spans"));
        return after != nullptr ? xmlAddPrevSibling(after, cell) : xmlAddChild(row, cell);
    }

    const intake::Table& table_;
    Files parts_;
    std::vector<std::pair<File*, Document>> opened_;
    std::map<std::size_t, xmlNode*> rows_;  ///< By line.
};

}  // namespace

std::string xlsx_with_cells(std::string_view bytes, const intake::Table& table, std::size_t column,
                            const std::map<std::size_t, std::string>& by_row) {
    XlsxEditor editor(bytes, table);
    for (const auto& [position, value] : by_row) {
        editor.set(table.rows.at(position), column, value);
    }
    return editor.finish();
}

}  // namespace grader::gradebook
