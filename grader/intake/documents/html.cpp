#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "grader/base/text.hpp"
#include "grader/intake/documents/documents.hpp"

namespace grader::intake {
namespace {

std::string_view as_text(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

bool is_element(const xmlNode* node, std::string_view names) {
    return node != nullptr && node->type == XML_ELEMENT_NODE &&
           contains(names, " " + std::string(as_text(node->name)) + " ");
}

class HtmlText {
public:
    /// libxml2 stops at 256 levels, which bounds the recursion.
    void add_children(const xmlNode* first, bool verbatim) {
        for (const xmlNode* node = first; node != nullptr; node = node->next) {
            if (node->type == XML_TEXT_NODE) {
                add_text(*node, verbatim);
            } else if (node->type == XML_ELEMENT_NODE) {
                add_element(*node, verbatim);
            }
        }
    }

    std::string finish() {
        end_line();
        return replace_all(text_, "\u00A0", " ");
    }

private:
    bool at_line_start() const { return text_.empty() || text_.ends_with('\n'); }

    void end_line() {
        if (!at_line_start()) {
            text_ += '\n';
        }
    }

    void add_text(const xmlNode& node, bool verbatim) {
        std::string_view text = as_text(node.content);
        if (!verbatim && at_line_start() && contains(text, "\n")) {  // The HTML's own layout.
            const bool indents = is_element(node.next, " span code b i em strong font a ");
            if (trim(text).empty() && !indents) {
                return;
            }
            text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
        }
        text_ += text;
    }

    void add_element(const xmlNode& node, bool verbatim) {
        if (is_element(&node, " br ")) {
            text_ += '\n';
        } else if (is_element(&node, " p div pre li tr blockquote h1 h2 h3 h4 h5 h6 ")) {
            end_line();
            add_children(node.children, verbatim || is_element(&node, " pre "));
            end_line();
        } else if (!is_element(&node, " head script style ")) {
            add_children(node.children, verbatim);
        }
    }

    std::string text_;
};

}  // namespace

std::string text_of_html(const std::string& html) {
    static std::once_flag ready;
    std::call_once(ready, xmlInitParser);
    const std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)> document(
        htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC),
        &xmlFreeDoc);
    HtmlText text;
    if (document) {
        text.add_children(document->children, false);
    }
    return text.finish();
}

}  // namespace grader::intake
