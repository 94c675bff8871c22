#include "grader/intake/documents/paragraphs.hpp"

#include <algorithm>

#include "grader/base/encoding.hpp"
#include "grader/base/pattern.hpp"
#include "grader/intake/documents/xlsx.hpp"
#include "grader/intake/files/archive.hpp"
#include "grader/text/word_lists.hpp"

namespace grader::intake {
namespace {

constexpr std::size_t longest_document = 2 * megabyte;
constexpr std::size_t most_document_cells = 200'000;
constexpr const char* readable_documents = "save it as .docx, .xlsx, CSV or text";

Paragraph row_paragraph(Strings cells) {
    for (std::string& cell : cells) {
        cell = trim(replace_all(cell, "\n", " "));
    }
    return {.kind = Paragraph::Kind::row, .text = join(cells, " "), .cells = cells};
}

Paragraphs paragraphs_of_workbook(const File& document) {
    Paragraphs all;
    for (const auto& sheet : read_sheets(document.content, document.path, most_document_cells)) {
        for (const Row& row : sheet) {
            all.push_back(row_paragraph(row.cells));
        }
        all.emplace_back();
    }
    return all;
}

Paragraphs paragraphs_of_package(const File& document) {
    try {
        Allowance left = student_allowance;
        for (const Item& item : unpack_in_memory(document.content, left)) {
            if (item.path == "xl/workbook.xml") {
                return paragraphs_of_workbook(document);
            }
            if (item.kind == Item::Kind::file &&
                (item.path == "word/document.xml" || item.path == "content.xml")) {
                if (item.size > 8 * longest_document) {
                    throw BadArchive("is too long");
                }
                return paragraphs_of_markup(item.read(), false);
            }
        }
        throw BadArchive("is neither a Word document nor a workbook");
    } catch (const BadArchive& error) {
        throw Refusal(document.path,
                      std::string("this file ") + error.what() + "; " + readable_documents);
    }
}

}  // namespace

Paragraphs paragraphs_of_csv(const File& document) {
    const Table table =
        parse_table(document.content, document.path, text::word_list("marks_column"));
    Paragraphs all{row_paragraph(table.header.cells)};
    for (const Row& row : table.rows) {
        all.push_back(row_paragraph(row.cells));
    }
    return all;
}

Paragraphs read_paragraphs(const File& document) {
    static const RE2 web_page(R"((?i)^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|body)\b)");
    const std::string& bytes = document.content;
    if (bytes.starts_with("PK\3\4")) {
        return paragraphs_of_package(document);
    }
    if (bytes.starts_with("%PDF")) {
        throw Refusal(document.path,
                      "a PDF cannot be read; copy its text into a text file, or give the document "
                      "that it was made from");
    }
    if (bytes.starts_with("{\\rtf") || (!bytes.empty() && detect_encoding(bytes).empty())) {
        throw Refusal(document.path,
                      std::string("this kind of file cannot be read; ") + readable_documents);
    }
    if (bytes.size() > longest_document) {
        throw Refusal(document.path, "this text is over the limit of 2 MB; give a part of it");
    }
    const std::string ending = lower(fs::path(document.path).extension().string());
    if (ending == ".csv" || ending == ".tsv") {
        return paragraphs_of_csv(document);
    }
    const std::string text = replace_all(decode_text(bytes), "\u00A0", " ");
    return ending.starts_with(".htm") || partial_match(text, web_page)
               ? paragraphs_of_markup(text, true)
               : paragraphs_of_text(text);
}

}  // namespace grader::intake
