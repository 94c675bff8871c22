#pragma once

#include <string>
#include <vector>

#include "grader/base/text.hpp"
#include "grader/languages/language.hpp"
#include "grader/program/mend/slip.hpp"
#include "grader/syntax/outline.hpp"

// Slips that compile, but plainly miss their meaning.
namespace grader::mend {

/// One such slip, and the edits that put it right.
struct Repair {
    Slip slip;
    syntax::Node place;
    std::vector<syntax::Edit> edits;  ///< They add and remove no line ends.
    bool shown = true;                ///< The mended line is one that the student could write.
};

// The name is about to pass to a language's part.
#define Repairs RepairList
using Repairs = std::vector<Repair>;

/// The file that is searched.
struct Subject {
    const syntax::Outline& outline;
    const Strings& watched_names;

    syntax::Node root() const { return outline.tree().root(); }
    bool is(syntax::Grammar grammar) const { return outline.tree().grammar() == grammar; }
};

Repairs idle_comparisons(const Subject& subject);
Repairs bare_alternatives(const Subject& subject);
Repairs assignments_in_conditions(const Subject& subject);
Repairs stray_semicolons(const Subject& subject);
Repairs strings_compared_by_address(const Subject& subject);
Repairs methods_never_called(const Subject& subject);
Repairs names_in_wrong_case(const Subject& subject);
Repairs calls_above_definitions(const Subject& subject);
Repairs missing_imports(const Subject& subject);
Repairs local_copies(const Subject& subject);

inline syntax::Edit replacing(const syntax::Node& node, std::string text) {
    return {node.begin(), node.end(), std::move(text)};
}

inline syntax::Edit inserting(std::size_t at, std::string text) {
    return {at, at, std::move(text)};
}

/// The sign or word between the two sides of an expression.
inline syntax::Node operator_of(const syntax::Node& expression) {
    const std::vector<syntax::Node> parts = expression.all_children();
    return parts.size() == 3 ? parts[1] : syntax::Node();
}

/// Whether a Python statement can share its line with others.
inline bool is_simple_statement(const syntax::Node& statement) {
    return statement && !statement.type().ends_with("definition") &&
           statement.find({"block"}).empty();
}

}  // namespace grader::mend
