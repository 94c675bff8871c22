#include "grader/report/pages/highlight.hpp"

#include "grader/base/error.hpp"
#include "grader/base/lists.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/queries.hpp"
#include "grader/languages/registry.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::report {
namespace {

const languages::Language* language_of(std::string_view path, std::string_view otherwise) {
    const std::string extension = languages::extension_of(path);
    for (const languages::Language* language : languages::all_languages()) {
        if (is_among(extension, language->extensions()) ||
            is_among(extension, language->header_extensions())) {
            return language;
        }
    }
    return languages::find_language(otherwise);
}

std::string_view kind_of(const syntax::Node& node, bool leaf) {
    using enum syntax::Role;
    if (node.is(comment)) {
        return "comment";
    }
    if (node.is(quoted) && node.find({comment}).empty()) {
        return "string";
    }
    if (node.is(number)) {
        return "number";
    }
    const std::string_view text = node.text();
    const bool is_word =
        leaf && node.is_token() && text.size() > 1 && text.back() >= 'a' && text.back() <= 'z';
    return is_word || node.is({keyword, boolean, null}) ? "keyword" : "";
}

std::vector<Span> spans_from_tree(const syntax::Tree& tree) {
    std::vector<Span> spans;
    std::vector<syntax::Node> waiting{tree.root()};
    while (!waiting.empty()) {
        const syntax::Node node = waiting.back();
        waiting.pop_back();
        const auto children = node.all_children();
        const std::string_view kind = kind_of(node, children.empty());
        if (kind.empty()) {
            waiting.insert(waiting.end(), children.rbegin(), children.rend());
        } else if (spans.empty() || spans.back().end <= node.begin()) {
            spans.push_back({node.begin(), node.end(), kind});
        }
    }
    return spans;
}

std::string_view kind_of(const syntax::Lexeme& lexeme) {
    using enum syntax::Lexeme::Kind;
    if (lexeme.kind == comment || lexeme.kind == number) {
        return lexeme.kind == comment ? "comment" : "number";
    }
    if (lexeme.kind == text || lexeme.written != lexeme.text) {
        return "string";
    }
    return is_among(lexeme.text, {":-", "-->", "\\+", "!", "is"}) ? "keyword" : "";
}

std::vector<Span> spans_from_lexemes(const syntax::Lexer& lexer, const std::string& text) {
    std::vector<Span> spans;
    for (const syntax::Lexeme& lexeme : lexer.lexemes(text)) {
        if (const std::string_view kind = kind_of(lexeme); !kind.empty()) {
            const auto begin = static_cast<std::size_t>(lexeme.written.data() - text.data());
            spans.push_back({begin, begin + lexeme.written.size(), kind});
        }
    }
    return spans;
}

}  // namespace

std::vector<Span> highlight(const std::string& text, std::string_view path,
                            std::string_view language) {
    const languages::Language* found = language_of(path, language);
    if (found != nullptr && found->queries() != nullptr) {
        return spans_from_lexemes(*found->queries(), text);
    }
    const syntax::Syntax* syntax = found == nullptr ? nullptr : found->syntax();
    try {
        return syntax != nullptr ? spans_from_tree(syntax::Tree(*syntax, text))
                                 : std::vector<Span>();
    } catch (const GraderFault&) {
        return {};  // Too tangled to parse, but still worth showing.
    }
}

}  // namespace grader::report
