#include "grader/intake/documents/xlsx_parts.hpp"

#include <libxml/parser.h>
#include <xlsxwriter/utility.h>

#include <algorithm>

#include "grader/intake/files/archive.hpp"

namespace grader::intake {
namespace {

std::vector<xmlNode*> children_named(xmlNode* parent, const char* name) {
    std::vector<xmlNode*> found;
    for (xmlNode* node = xmlFirstElementChild(parent); node; node = xmlNextElementSibling(node)) {
        if (xmlStrEqual(node->name, BAD_CAST name) != 0) {
            found.push_back(node);
        }
    }
    return found;
}

std::string taken_text(xmlChar* text) {
    const std::unique_ptr<xmlChar, xmlFreeFunc> owner(text, xmlFree);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

}  // namespace

XlsxParts::XlsxParts(std::string_view bytes) {
    Allowance left = student_allowance;
    for (const Item& item : unpack_in_memory(bytes, left)) {
        if (item.kind == Item::Kind::file) {
            parts_.push_back({item.path, item.read()});
        } else if (item.kind == Item::Kind::refused) {
            throw BadArchive("has a part that " + item.refusal);
        }
    }
}

xmlNode* XlsxParts::open(const std::string& path) {
    std::shared_ptr<xmlDoc>& document = opened_[path];
    if (const auto part = std::ranges::find(parts_, path, &File::path);
        !document && part != parts_.end()) {
        document.reset(
            xmlReadMemory(part->content.data(), static_cast<int>(part->content.size()), nullptr,
                          nullptr, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING),
            &xmlFreeDoc);
    }
    // No spreadsheet writes entities, which could swell without bound.
    if (!document || document->intSubset != nullptr) {
        throw BadArchive("is not a workbook, or is damaged");
    }
    return xmlDocGetRootElement(document.get());
}

std::map<std::size_t, xmlNode*> XlsxParts::rows_of(std::size_t sheet) {
    const auto sheets = children_named(child_named(workbook(), "sheets"), "sheet");
    const std::string id = sheet < sheets.size() ? attribute_of(sheets[sheet], "id") : "";
    std::string target;
    for (xmlNode* link : children_named(open("xl/_rels/workbook.xml.rels"), "Relationship")) {
        target = attribute_of(link, "Id") == id ? attribute_of(link, "Target") : target;
    }
    xmlNode* root = open(target.starts_with('/') ? target.substr(1) : "xl/" + target);
    std::map<std::size_t, xmlNode*> rows;
    std::size_t line = 0;
    for (xmlNode* row : children_named(child_named(root, "sheetData"), "row")) {
        const double number = parse_number(attribute_of(row, "r")).value_or(0);
        line = number >= 1 && number < 1e7 ? static_cast<std::size_t>(number) : line + 1;
        rows[line] = row;
    }
    return rows;
}

std::vector<NumberFormat> XlsxParts::number_formats() {
    const std::string path = "xl/styles.xml";
    xmlNode* styles = std::ranges::count(parts_, path, &File::path) > 0 ? open(path) : nullptr;
    std::map<std::string, std::string> patterns;
    for (const xmlNode* format : children_named(child_named(styles, "numFmts"), "numFmt")) {
        patterns[attribute_of(format, "numFmtId")] = attribute_of(format, "formatCode");
    }
    std::vector<NumberFormat> formats;
    for (const xmlNode* style : children_named(child_named(styles, "cellXfs"), "xf")) {
        const std::string id = attribute_of(style, "numFmtId");
        formats.push_back({id, patterns[id]});
    }
    return formats;
}

bool XlsxParts::make_links_relative() {
    bool changed = false;
    for (const std::string folder : {"", "xl/"}) {
        xmlNode* links = open(folder.empty() ? "_rels/.rels" : "xl/_rels/workbook.xml.rels");
        for (xmlNode* link : children_named(links, "Relationship")) {
            if (const std::string target = attribute_of(link, "Target");
                target.starts_with("/" + folder)) {
                xmlSetProp(link, BAD_CAST "Target",
                           BAD_CAST target.substr(folder.size() + 1).c_str());
                changed = true;
            }
        }
    }
    return changed;
}

Files XlsxParts::changed() const {
    Files parts = parts_;
    for (File& part : parts) {
        if (const auto document = opened_.find(part.path); document != opened_.end()) {
            xmlChar* text = nullptr;
            int size = 0;
            xmlDocDumpMemoryEnc(document->second.get(), &text, &size, "UTF-8");
            part.content = taken_text(text);
        }
    }
    return parts;
}

std::map<std::size_t, xmlNode*> cells_of(xmlNode* row) {
    std::map<std::size_t, xmlNode*> cells;
    std::size_t next = 0;
    for (xmlNode* cell : children_named(row, "c")) {
        const std::string name = attribute_of(cell, "r");
        next = name.empty() ? next : lxw_name_to_col(name.c_str());
        cells[next++] = cell;
    }
    return cells;
}

xmlNode* child_named(xmlNode* parent, const char* name) {
    const std::vector<xmlNode*> all = children_named(parent, name);
    return all.empty() ? nullptr : all.front();
}

std::string attribute_of(const xmlNode* node, const char* name) {
    return taken_text(xmlGetProp(node, BAD_CAST name));
}

std::string content_of(const xmlNode* node) {
    return taken_text(xmlNodeGetContent(node));
}

}  // namespace grader::intake
