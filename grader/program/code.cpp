#include "grader/program/code.hpp"

#include <algorithm>
#include <set>

#include "grader/base/lists.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/queries.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::program {

std::string without_comments(const languages::Language& language, const std::string& text) {
    if (language.syntax() == nullptr) {
        return text;
    }
    const syntax::Tree tree(*language.syntax(), text);
    std::vector<syntax::Edit> edits;
    for (const syntax::Node& node : tree.root().descendants()) {
        if (node.is_comment() || syntax::is_docstring(node)) {
            edits.push_back(
                {node.begin(), node.end(),
                 std::string(static_cast<std::size_t>(node.last_line() - node.line()), '\n')});
        }
    }
    return syntax::apply_edits(text, std::move(edits));
}

long lines_of_code(const languages::Language& language, const languages::Sources& sources) {
    static const RE2 word(R"(\w)");
    long lines = 0;
    for (const File& file : sources.files) {
        if (!is_among(languages::extension_of(file.path), language.extensions())) {
            continue;
        }
        if (const syntax::Lexer* lexer = language.queries()) {
            std::set<int> numbers;
            for (const syntax::Lexeme& lexeme : lexer->without_comments(file.content)) {
                numbers.insert(lexeme.line);
            }
            lines += std::ssize(numbers);
        } else {
            lines += std::ranges::count_if(
                lines_of(without_comments(language, file.content)),
                [](const std::string& line) { return partial_match(line, word); });
        }
    }
    return lines;
}

}  // namespace grader::program
