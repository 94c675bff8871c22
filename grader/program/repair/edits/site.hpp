#pragma once

#include "grader/program/repair/change.hpp"
#include "grader/program/repair/edits/scopes.hpp"
#include "grader/program/repair/idioms.hpp"

namespace grader::repair {

std::size_t line_start(std::string_view text, std::size_t at);
/// The space that starts the line on which this byte lies.
std::string indent_at(std::string_view text, std::size_t at);
/// Whether nothing but space and a comment shares its first and last lines.
bool has_own_lines(const syntax::Node& node, std::string_view text);
/// A block, a file, or a case of a `switch`.
bool holds_statements(const syntax::Node& node);
/// The statements that a loop or a branch runs, with or without braces.
std::vector<syntax::Node> statements_of(const syntax::Node& body);
/// These subprograms and all that they use, or the whole file if there are none.
std::vector<syntax::Node> code_of(const syntax::Outline& outline, const Strings& functions);

/// The part of a file that is searched, and the changes that are proposed for it.
class Site {
public:
    Site(const languages::Language& its_language, std::string path,
         const syntax::Outline& its_outline, const Clues& its_clues);

    const languages::Language& language;
    const Idioms& idioms;
    const syntax::Outline& outline;
    const std::string& text;
    const Clues& clues;
    const Scopes scopes;
    const std::vector<syntax::Node> parts;  ///< Subprograms, or the file.

    /// Those with any of these roles, in the order of the text.
    std::vector<syntax::Node> nodes(syntax::Roles roles) const;
    /// Those that do work, and that another can be put beside.
    const std::vector<syntax::Node>& statements() const { return statements_; }

    /// `rarer` is added to the flaw's own rarity. The reference lasts until the next is added.
    Change& add(const syntax::Node& place, Edits edits, const Flaw& flaw, double rarer = 0);
    Change& replace(const syntax::Node& node, std::string code, const Flaw& flaw, double rarer = 0);
    Changes take() { return std::move(changes_); }

    /// Edits that add a statement, which is written as if it had no indent.
    Edits before(const syntax::Node& statement, const std::string& code) const;
    Edits after(const syntax::Node& statement, const std::string& code) const;
    /// The edit that leaves a statement out.
    syntax::Edit without(const syntax::Node& statement) const;

private:
    Edits beside(const syntax::Node& statement, const std::string& code, bool is_after) const;

    std::string path_;
    std::vector<syntax::Node> nodes_;
    std::vector<syntax::Node> statements_;
    Changes changes_;
};

Edits swapping(const syntax::Node& left, const syntax::Node& right);
Edits replacing_each(const std::vector<syntax::Node>& nodes, std::string_view code);

/// A statement's text as if it had no indent.
std::string unindented(std::string_view text, std::size_t begin, std::size_t end);

// Each proposes one family of changes.
void change_slips(Site& site);      ///< Those that mending knows, and the language's confusions.
void change_signs(Site& site);      ///< Operators and conditions.
void change_values(Site& site);     ///< Those that are out by one, or were never set.
void change_constants(Site& site);  ///< Numbers, words and lists of them.
void change_names(Site& site);      ///< Variables, and the order of arguments.
void change_parts(Site& site);      ///< Subscripts.
void change_places(Site& site);     ///< Statements that are moved or left out.
void change_endings(Site& site);    ///< Returns, guards, and results that are thrown away.
void add_calls(Site& site);         ///< Of subprograms that nothing calls.
void change_texts(Site& site);      ///< The wording of the output.
void borrow_code(Site& site);       ///< A condition, a value or a line of a right answer.

}  // namespace grader::repair
