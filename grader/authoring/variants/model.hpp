#pragma once

#include <map>
#include <optional>
#include <set>

#include "grader/languages/language.hpp"
#include "grader/syntax/outline.hpp"

// Each rewrite gives another right answer, or nothing where it cannot be sure of that.
namespace grader::authoring::variants {

using Names = std::set<std::string, std::less<>>;

/// A reference's main file, and what is needed to rewrite it.
class Model {
public:
    /// The language must have a syntax. `rubric_text` is all that the rubric says.
    Model(const languages::Language& language, const languages::Sources& sources,
          std::string rubric_text);

    const syntax::Outline& outline() const { return outline_; }
    const std::string& text() const { return outline_.tree().text(); }
    syntax::Node root() const { return outline_.tree().root(); }
    const syntax::SyntaxTable& table() const { return outline_.tree().table(); }
    const std::string& rubric_text() const { return rubric_text_; }
    /// The text of the reference's other files.
    const std::string& other_files() const { return other_files_; }

    /// A part of the language's `assets/samples/phrasebook`; nothing if it has none of that name.
    std::optional<std::string> phrase(const std::string& name) const;
    /// Whether a text holds one of the phrasebook's patterns.
    bool holds(std::string_view code, const std::string& pattern_name) const;

    /// The statements that run the program: those of its entry point, or those after a script's
    /// last definition.
    const std::vector<syntax::Node>& main_part() const { return main_part_; }
    /// Null for a script.
    const syntax::Subprogram* entry() const { return entry_; }

    /// The start of a statement's line, or of the comments straight above it.
    std::size_t start_of(const syntax::Node& statement) const;
    /// Past the end of its last line.
    std::size_t end_of(const syntax::Node& statement) const;
    /// Whether it shares no line with another statement.
    bool has_own_lines(const syntax::Node& statement) const;
    /// Lines of code, as far in as this statement is.
    std::string beside(const syntax::Node& statement, const std::string& code) const;
    /// A phrase with these statements in place of its line `$BODY`.
    std::optional<std::string> around(const std::string& phrase_name,
                                      const std::vector<syntax::Node>& statements) const;

    /// Whether a string is only ever shown to the user, and so is neither data nor a command.
    bool is_shown(const syntax::Node& value, int depth = 0) const;

private:
    void find_main_part();
    bool passes_to_screen(const syntax::Call& call, const syntax::Node& argument, int depth) const;

    syntax::Outline outline_;
    std::string rubric_text_;
    std::string other_files_;
    std::map<std::string, std::string> phrases_;
    std::vector<syntax::Node> main_part_;
    const syntax::Subprogram* entry_ = nullptr;
};

/// By the custom of writing those in capitals.
bool is_constant_name(std::string_view name);
bool holds_word(std::string_view text, std::string_view word);
Names names_in(const syntax::Node& node);

struct Rewrite {
    std::vector<syntax::Edit> edits;  ///< Of the main file; none if the rewrite does not apply.
    Strings changes;                  ///< In a few words each.
    Files added;
};

/// `way` is 0 or 1: there are two of each of these.
Rewrite reworded(const Model& model, int way);
Rewrite laid_out(const Model& model, int way);
Rewrite reordered(const Model& model, int way);
Rewrite renamed(const Model& model, int way);

Rewrite with_name_prompt(const Model& model);
Rewrite with_menu(const Model& model);
Rewrite with_again(const Model& model);
Rewrite in_a_subprogram(const Model& model);
Rewrite in_two_files(const Model& model);

}  // namespace grader::authoring::variants
