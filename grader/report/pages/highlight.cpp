#include "grader/report/pages/highlight.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <map>

#include "grader/base/disk.hpp"
#include "grader/base/error.hpp"
#include "grader/base/text.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::report {
namespace {

std::string_view language_of(std::string_view path, std::string_view otherwise) {
    static const std::map<std::string, std::string_view> by_extension = {
        {".py", "python"}, {".c", "c"},       {".h", "cpp"},     {".cpp", "cpp"},
        {".cc", "cpp"},    {".hpp", "cpp"},   {".java", "java"}, {".cs", "csharp"},
        {".pl", "prolog"}, {".pro", "prolog"}};
    const auto found = by_extension.find(lower(fs::path(path).extension().string()));
    return found == by_extension.end() ? otherwise : found->second;
}

std::string_view kind_of(const syntax::Node& node, bool leaf) {
    const std::string_view type = node.type();
    if (node.is_comment()) {
        return "comment";
    }
    if (type.ends_with("string_literal") || (type == "string" && !leaf) ||
        node.is({"char_literal", "character_literal", "system_lib_string",
                 "interpolated_string_expression"})) {
        return "string";
    }
    if (node.is({"primitive_type", "predefined_type", "integral_type", "floating_point_type",
                 "boolean_type", "void_type", "true", "false", "none", "null", "null_literal"})) {
        return "keyword";
    }
    if (type.ends_with("integer_literal") || type.ends_with("point_literal") ||
        node.is({"integer", "float", "number_literal", "real_literal"})) {
        return "number";
    }
    // The grammars name a keyword's node after the word itself.
    const bool word = type.size() > 1 && type.back() >= 'a' && type.back() <= 'z';
    return leaf && word && type == node.text() && type != "identifier" ? "keyword" : "";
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

std::vector<Span> prolog_spans(const std::string& text) {
    static const RE2 token(
        R"re((%.*|/\*(?s:.*?)\*/)|(\b\d+(?:\.\d+|'\\?.)?)|('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"))re"
        R"re(|(:-|-->|\\\+|!|\bis\b))re");
    constexpr std::array<std::string_view, 4> kinds{"comment", "number", "string", "keyword"};
    std::vector<Span> spans;
    std::array<re2::StringPiece, kinds.size() + 1> groups;
    while (token.Match(text, spans.empty() ? 0 : spans.back().end, text.size(), RE2::UNANCHORED,
                       groups.data(), groups.size())) {
        const auto group = std::find_if(groups.begin() + 1, groups.end(),
                                        [](re2::StringPiece piece) { return !piece.empty(); });
        const auto begin = static_cast<std::size_t>(group->data() - text.data());
        spans.push_back({begin, begin + group->size(), kinds.at(group - groups.begin() - 1)});
    }
    return spans;
}

}  // namespace

std::vector<Span> highlight(const std::string& text, std::string_view path,
                            std::string_view language) {
    language = language_of(path, language);
    if (language == "prolog") {
        return prolog_spans(text);
    }
    const auto grammar = syntax::grammar_of(language);
    try {
        return grammar ? spans_from_tree(syntax::Tree(*grammar, text)) : std::vector<Span>();
    } catch (const GraderFault&) {
        return {};  // Too tangled to parse, but still worth showing.
    }
}

}  // namespace grader::report
