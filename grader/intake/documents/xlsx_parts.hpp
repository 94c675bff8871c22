#pragma once

#include <libxml/tree.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "grader/base/file.hpp"

namespace grader::intake {

struct NumberFormat {
    std::string id;
    std::string pattern;  ///< Empty for a built-in one.
};

/// The XML inside an .xlsx file, for what Orcus cannot do: follow an absolute link, read a text
/// that is kept in its own cell, and change a cell. Throws BadArchive for a part that is absent or
/// damaged.
class XlsxParts {
public:
    explicit XlsxParts(std::string_view bytes);

    xmlNode* workbook() { return open("xl/workbook.xml"); }
    /// The `row` elements of a sheet, by their lines from 1.
    std::map<std::size_t, xmlNode*> rows_of(std::size_t sheet);
    /// The format of each cell style, in the order by which cells name them.
    std::vector<NumberFormat> number_formats();
    /// Returns whether any link to the workbook or from it had to be changed.
    bool make_links_relative();
    /// Every part, with the changes that were made to its elements.
    Files changed() const;

private:
    xmlNode* open(const std::string& path);

    Files parts_;
    std::map<std::string, std::shared_ptr<xmlDoc>> opened_;
};

/// The `c` elements of a row, by their columns from 0.
std::map<std::size_t, xmlNode*> cells_of(xmlNode* row);

/// Null if there is none, or no parent.
xmlNode* child_named(xmlNode* parent, const char* name);
std::string attribute_of(const xmlNode* node, const char* name);
std::string content_of(const xmlNode* node);

}  // namespace grader::intake
