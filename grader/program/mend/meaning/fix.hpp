#pragma once

#include <string>
#include <vector>

#include "grader/languages/common/rewrite.hpp"
#include "grader/program/mend/slip.hpp"
#include "grader/syntax/nodes.hpp"
#include "grader/syntax/outline.hpp"

// Slips that compile, but plainly miss their meaning.
namespace grader::mend {

using languages::inserting;
using languages::replacing;

/// One such slip, and the edits that put it right.
struct Fix {
    Slip slip;
    syntax::Node place;
    std::vector<syntax::Edit> edits;  ///< They add and remove no line ends.
    bool shown = true;                ///< The mended line is one that the student could write.
};

using Fixes = std::vector<Fix>;

/// The file that is searched.
struct Subject {
    const Repairs& repairs;
    const syntax::Outline& outline;
    const Strings& watched_names;

    syntax::Node root() const { return outline.tree().root(); }
};

using Finder = Fixes (*)(const Subject&);

Fixes idle_comparisons(const Subject& subject);
Fixes bare_alternatives(const Subject& subject);
Fixes assignments_in_conditions(const Subject& subject);
Fixes stray_semicolons(const Subject& subject);
Fixes local_copies(const Subject& subject);

/// `name == "text"` or `"text" != name`, on one line.
struct TextComparison {
    syntax::Node whole;
    syntax::Node text;
    syntax::Node other;
};

std::vector<TextComparison> text_comparisons(const Subject& subject);

/// How one subprogram (or the top level) uses one plain name.
struct Usage {
    std::vector<syntax::Node> writes;  ///< Declarations with a value too.
    std::vector<syntax::Node> reads;
    const syntax::Parameter* parameter = nullptr;
    const syntax::Variable* local = nullptr;
    bool declared_outer = false;  ///< A statement says that it belongs to an outer scope.
    bool handed_back = false;     ///< Returned, or copied into a field.
};

Usage usage_of(const Subject& subject, const syntax::Subprogram* user, const std::string& name);

/// The `b` of `a.b` or of `f(b=1)`, which is not the variable of that name.
bool is_member_or_label(const syntax::Node& name);

/// Whether a name is a parameter, passed by value, of the subprogram that it stands in.
bool is_parameter(const Subject& subject, const syntax::Node& name);

bool is_comparison(const syntax::Node& node);

}  // namespace grader::mend
