#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>

#include "grader/base/pattern.hpp"
#include "grader/intake/documents/paragraphs.hpp"
#include "grader/intake/documents/xlsx_parts.hpp"

// Word, OpenDocument and HTML differ mostly in what they call things, so one walk reads them all.
// libxml2 stops at 256 levels, which bounds the recursion.

namespace grader::intake {
namespace {

std::string tag_of(const xmlNode* node) {
    return node->type == XML_ELEMENT_NODE ? reinterpret_cast<const char*>(node->name) : "";
}

bool has_tag(const xmlNode* node, std::string_view tags) {
    return node->type == XML_ELEMENT_NODE && contains(tags, " " + tag_of(node) + " ");
}

/// Styles, comments, tracked deletions, and the second copy of a text box.
bool is_unseen(const xmlNode* node) {
    return has_tag(node,
                   " head script style pPr instrText del moveFrom Fallback annotation "
                   "tracked-changes ");
}

/// Word's setting for a paragraph, a run or a cell, such as `pPr` and then `pStyle`.
xmlNode* setting_of(xmlNode* node, const char* group, const char* name) {
    xmlNode* settings = child_named(node, group);
    return settings == nullptr ? nullptr : child_named(settings, name);
}

std::string value_of(const xmlNode* node, const char* attribute) {
    return node == nullptr ? "" : attribute_of(node, attribute);
}

std::size_t count_in(const std::string& text, double most) {
    return static_cast<std::size_t>(std::clamp(parse_number(text).value_or(1), 1.0, most));
}

/// Whether each of a Word paragraph's runs of text passes a test.
template <typename Test>
bool every_run(xmlNode* paragraph, Test test) {
    bool any = false;
    for (xmlNode* run = paragraph->children; run != nullptr; run = run->next) {
        if (has_tag(run, " r ") && !trim(content_of(run)).empty()) {
            any = true;
            if (!test(run)) {
                return false;
            }
        }
    }
    return any;
}

class MarkupReader {
public:
    explicit MarkupReader(bool is_html) : is_html_(is_html) {}

    Paragraphs all;

    void read_blocks(xmlNode* parent, int list_depth) {
        std::string loose;  // Text that stands in no paragraph of its own.
        for (xmlNode* node = parent->children; node != nullptr; node = node->next) {
            if (node->type == XML_TEXT_NODE ||
                has_tag(node, " a b i u em strong code tt span font br sup sub ")) {
                loose += text_in(node, false);
                continue;
            }
            add_lines(std::exchange(loose, ""), list_depth);
            if (!is_unseen(node) && node->type == XML_ELEMENT_NODE) {
                read_block(node, list_depth);
            }
        }
        add_lines(loose, list_depth);
    }

private:
    using Kind = Paragraph::Kind;

    std::string text_in(const xmlNode* node, bool verbatim) const {
        static const RE2 spaces(R"(\s+)");
        if (node->type == XML_TEXT_NODE) {
            std::string text = content_of(node);
            if (is_html_ && !verbatim) {
                RE2::GlobalReplace(&text, spaces, " ");
            }
            return replace_all(text, "\u00A0", " ");
        }
        if (has_tag(node, " br cr line-break ")) {
            return "\n";
        }
        if (!is_html_ && has_tag(node, " tab s ")) {
            return has_tag(node, " tab ") ? "\t"
                                          : std::string(count_in(value_of(node, "c"), 80), ' ');
        }
        std::string text;
        if (node->type == XML_ELEMENT_NODE && !is_unseen(node)) {
            for (const xmlNode* child = node->children; child != nullptr; child = child->next) {
                text += text_in(child, verbatim);
            }
        }
        return has_tag(node, " p li ") ? text + "\n" : text;
    }

    static std::string on_one_line(std::string text) {
        static const RE2 spaces(R"(\s+)");
        RE2::GlobalReplace(&text, spaces, " ");
        return std::string(trim(text));
    }

    void add(Kind kind, const std::string& text, int depth) {
        all.push_back({.kind = kind, .text = on_one_line(text), .depth = depth, .as_typed = text});
    }

    void add_lines(const std::string& text, int list_depth) {
        if (trim(text).empty()) {
            return;
        }
        if (list_depth > 0) {
            add(Kind::item, text, list_depth);
            return;
        }
        for (const std::string& line : lines_of(text)) {
            all.push_back(paragraph_of_line(line));
        }
    }

    void add_code(const std::string& text) {
        for (const std::string& line : lines_of(text)) {
            all.push_back({.kind = Kind::code, .as_typed = line});
        }
    }

    void read_block(xmlNode* node, int list_depth) {
        if (has_tag(node, " tr table-row ")) {
            read_row(node);
        } else if (has_tag(node, " h h1 h2 h3 h4 h5 h6 ")) {
            const std::string level = tag_of(node).substr(1) + value_of(node, "outline-level");
            add(Kind::heading, text_in(node, false), static_cast<int>(count_in(level, 6)));
        } else if (has_tag(node, " pre ")) {
            add_code(text_in(node, true));
            all.emplace_back();
        } else if (has_tag(node, " p ")) {
            read_paragraph(node, list_depth);
        } else {
            read_blocks(node, list_depth + (has_tag(node, " li list-item ") ? 1 : 0));
            if (has_tag(node, " tbl table ")) {
                all.emplace_back();
            }
        }
    }

    void read_paragraph(xmlNode* node, int list_depth) {
        static const RE2 heading(R"((?i)heading\D*(\d))");
        static const RE2 listed(R"((?i)list ?(?:bullet|number)\D*(\d?))");
        static const RE2 typewriter("(?i)courier|consolas|mono|menlo|console|code|preformat");
        constexpr int bold_depth = 7;
        constexpr std::size_t longest_bold_heading = 80;
        const std::string text = text_in(node, false);
        const std::string style =
            value_of(setting_of(node, "pPr", "pStyle"), "val") + value_of(node, "style-name");
        const auto is_bold = [](xmlNode* run) {
            const xmlNode* bold = setting_of(run, "rPr", "b");
            return bold != nullptr && value_of(bold, "val") != "0" &&
                   value_of(bold, "val") != "false";
        };
        const auto is_code = [](xmlNode* run) {
            return partial_match(value_of(setting_of(run, "rPr", "rFonts"), "ascii") +
                                     value_of(setting_of(run, "rPr", "rStyle"), "val"),
                                 typewriter);
        };
        std::string level;
        xmlNode* numbering = setting_of(node, "pPr", "numPr");
        if (trim(text).empty()) {
            all.emplace_back();
        } else if (style == "Title" || full_match(style, heading, &level)) {
            add(Kind::heading, text, level.empty() ? 0 : std::stoi(level));
        } else if (numbering != nullptr || full_match(style, listed, &level)) {
            const double inward =
                numbering == nullptr
                    ? parse_number(level).value_or(1) - 1
                    : parse_number(value_of(child_named(numbering, "ilvl"), "val")).value_or(0);
            add(Kind::item, text, static_cast<int>(std::clamp(inward, 0.0, 9.0)));
        } else if (partial_match(style, typewriter) || every_run(node, is_code)) {
            add_code(text);
        } else if (text.size() <= longest_bold_heading && every_run(node, is_bold)) {
            add(Kind::heading, text, bold_depth);
        } else {
            add_lines(text, list_depth);
        }
    }

    void read_row(xmlNode* row) {
        constexpr double widest = 50;
        Strings cells;
        for (xmlNode* cell = row->children; cell != nullptr; cell = cell->next) {
            if (!has_tag(cell, " tc td th table-cell covered-table-cell ")) {
                continue;
            }
            // HTML leaves out the cells that one from above reaches into.
            while (cells.size() < spans_.size() && spans_[cells.size()] > 0) {
                --spans_[cells.size()];
                cells.emplace_back();
            }
            spans_.resize(std::max(spans_.size(), cells.size() + 1));
            spans_[cells.size()] = count_in(value_of(cell, "rowspan"), 1000) - 1;
            cells.insert(cells.end(), count_in(value_of(cell, "number-columns-repeated"), widest),
                         on_one_line(text_in(cell, false)));
            const std::string span =
                value_of(cell, "colspan") + value_of(setting_of(cell, "tcPr", "gridSpan"), "val");
            cells.resize(cells.size() + count_in(span, widest) - 1);
        }
        all.push_back({.kind = Kind::row, .text = on_one_line(join(cells, " ")), .cells = cells});
    }

    bool is_html_;
    std::vector<std::size_t> spans_;  ///< By column: the rows that a cell above still covers.
};

}  // namespace

Paragraphs paragraphs_of_markup(const std::string& markup, bool is_html) {
    static std::once_flag ready;
    std::call_once(ready, xmlInitParser);
    const int size = static_cast<int>(markup.size());
    constexpr int quietly = XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
        is_html ? htmlReadMemory(markup.data(), size, nullptr, "UTF-8",
                                 quietly | HTML_PARSE_RECOVER | HTML_PARSE_IGNORE_ENC)
                : xmlReadMemory(markup.data(), size, nullptr, nullptr, quietly),
        &xmlFreeDoc);
    xmlNode* root = document ? xmlDocGetRootElement(document.get()) : nullptr;
    // No word processor writes entities, which could swell without bound.
    if (root == nullptr || (!is_html && document->intSubset != nullptr)) {
        return {};
    }
    MarkupReader reader(is_html);
    reader.read_blocks(root, 0);
    return std::move(reader.all);
}

}  // namespace grader::intake
