#include "grader/program/mend/repairs.hpp"

#include <algorithm>

#include "grader/base/lists.hpp"
#include "grader/languages/javascript/javascript.hpp"

namespace grader::languages {
namespace {

using mend::Subject;
using syntax::Node;

/// These are well formed, so they show only when their line runs.
mend::Fixes capitalised_words(const Subject& subject) {
    mend::Fixes found;
    const syntax::Outline& outline = subject.outline;
    for (const Node& name : subject.root().find({"identifier"})) {
        const std::string word(name.text());
        if (is_among(word, {"True", "False", "Console", "Prompt", "Alert"}) &&
            std::ranges::count(outline.variables(), word, &syntax::Variable::name) == 0 &&
            std::ranges::count(outline.subprograms(), word, &syntax::Subprogram::name) == 0 &&
            !name.parent().is({"import_specifier", "class_declaration", "new_expression"})) {
            found.push_back(
                {{"wrong_capitals", "In JavaScript, `" + lower(word) + "` has no capital letter."},
                 name,
                 {mend::replacing(name, lower(word))}});
        }
    }
    return found;
}

/// A `const` that is given another value, where nothing else has its name.
mend::Fixes changed_constants(const Subject& subject) {
    mend::Fixes found;
    Strings changed;
    for (const Node& change :
         subject.root().find({syntax::Role::assignment, syntax::Role::unary})) {
        if (change.child(0).is("identifier") && !change.is("unary_expression")) {
            changed.emplace_back(change.child(0).text());
        }
    }
    const auto is_named_once = [&](std::string_view name) {
        return std::ranges::count_if(subject.root().find({"identifier"}), [&](const Node& one) {
                   const Node above = one.parent();
                   return one.text() == name &&
                          (above.field("name") == one || above.field("parameter") == one ||
                           above.is({"formal_parameters", "assignment_pattern", "array_pattern",
                                     "for_in_statement"}));
               }) == 1;
    };
    for (const Node& declaration : subject.root().find({"lexical_declaration"})) {
        const auto is_changed = [&](const Node& declarator) {
            const std::string_view name = declarator.field("name").text();
            return is_among(name, changed) && is_named_once(name);
        };
        const Node kind = declaration.field("kind");
        if (kind.text() == "const" && std::ranges::any_of(declaration.children(), is_changed)) {
            found.push_back({{"changed_constant",
                              "A `const` cannot be changed. Declare the variable with `let`."},
                             declaration,
                             {mend::replacing(kind, "let")}});
        }
    }
    return found;
}

class JavaScriptRepairs : public mend::Repairs {
public:
    JavaScriptRepairs()
        : Repairs(javascript_syntax(),
                  {.multiline_quote = '`',
                   .single_quotes_hold_text = true,
                   .has_strict_equality = true,
                   .has_fat_arrow = true,
                   .known_words = "let const var function async await require console log prompt "
                                  "alert question toLowerCase",
                   .declaring_words = "let|const|var|function",
                   .text_calls = "log|prompt|alert|question",
                   .separator = {"log", " + "},
                   .rewrites = mend::words_for_signs(),
                   .exit_statement = "process.exit(0);",
                   .no_value = "undefined"}) {}

    /// A line needs no semicolon, but a `case` needs its colon.
    mend::Drafts with_ending(const mend::Draft& draft, const std::string& mask,
                             const std::string& next) const override {
        const bool is_label = mask.starts_with("case ") || mask.starts_with("default");
        return is_label ? Repairs::with_ending(draft, mask, next) : mend::Drafts();
    }

    std::vector<mend::Finder> finders() const override {
        std::vector<mend::Finder> all = Repairs::finders();
        all.insert(all.end(), {capitalised_words, changed_constants});
        return all;
    }
};

}  // namespace

const mend::Repairs& javascript_repairs() {
    static const JavaScriptRepairs repairs;
    return repairs;
}

}  // namespace grader::languages
