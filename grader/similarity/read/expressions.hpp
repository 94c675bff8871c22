#pragma once

#include <set>
#include <string_view>

#include "grader/similarity/normal_form.hpp"
#include "grader/syntax/nodes.hpp"

namespace grader::similarity {

/// Syntax nested deeper than this is left out, which bounds the stack.
constexpr int deepest_syntax = 250;

/// Whether the node only groups statements, like a block or a file.
bool is_grouping(const syntax::Node& node);

/// What an answer itself defines. Anything else that it calls is a library's, and keeps its name.
struct OwnNames {
    std::set<std::string_view> subprograms;
    std::set<std::string_view> variables;  ///< A script's, which may hold functions.
};

/// Reads the tokens of one statement in a standard form, which is much the same in every language:
/// operators come first, operands that may be swapped are sorted, and brackets are gone.
class ExpressionReader {
public:
    ExpressionReader(const OwnNames& defined, Hash scope, int depth)
        : defined_(defined), scope_(scope), depth_(depth) {}

    Tokens read(const syntax::Node& node);
    /// For a node that is itself a statement.
    Tokens read_parts(const syntax::Node& node);
    Tokens assignment(const syntax::Node& target, const syntax::Node& value);

    /// The statements and blocks that were met, and not read.
    const std::vector<syntax::Node>& nested() const { return nested_; }

private:
    Tokens read_by_kind(const syntax::Node& node);
    Tokens leaf(const syntax::Node& node) const;
    Tokens text(const syntax::Node& node);
    Tokens call(const syntax::Node& node);
    Tokens update(const syntax::Node& target, std::string_view sign, Tokens amount);
    Tokens operation(const syntax::Node& node);
    Tokens stream_output(const std::vector<syntax::Node>& operands);

    const OwnNames& defined_;
    Hash scope_;
    int depth_;
    std::vector<syntax::Node> nested_;
};

}  // namespace grader::similarity
