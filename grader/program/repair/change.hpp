#pragma once

#include <optional>

#include "grader/languages/language.hpp"
#include "grader/program/repair/flaw.hpp"
#include "grader/syntax/outline.hpp"

namespace grader::repair {

using Edits = std::vector<syntax::Edit>;

/// One small change that might put a program right.
struct Change {
    std::string file;
    int line = 0;  ///< The one to point at.
    Edits edits;
    Flaw flaw;
    double rarity = 0;  ///< The least is tried first.
    /// The bytes of the statement that it puts code beside, or else of one of its edits.
    std::pair<std::size_t, std::size_t> reach;
    bool is_borrowed = false;  ///< It holds code of the reference's, or text of the rubric's.
    bool is_evident = false;   ///< What it changes is wrong, whatever else is.
    bool is_blamed = false;    ///< A crash names it, so no other change can be enough.
    bool alters_flow = false;  ///< It could leave code unreachable, or a variable unset.
    bool is_in_stub = false;
};

using Changes = std::vector<Change>;

/// What is known of the fault, and of right answers.
struct Clues {
    std::vector<const syntax::Outline*> models;      ///< In the same language.
    std::vector<const syntax::Outline*> any_models;  ///< In any, for their numbers and words.
    Strings functions;  ///< The fault lies in these or in what they use; empty for anywhere.
    int crash_line = 0;
    std::string crash;     ///< The runtime's report of it.
    std::string expected;  ///< Output that differs, or the result of the smallest failing call.
    std::string seen;
    std::string told;        ///< What the feedback says of the failure, which may name subprograms.
    bool runs_main = false;  ///< The failure is the whole program's.
};

/// All that are worth trying in one file, likeliest first. The language must have `idioms()`.
Changes changes_in(const languages::Language& language, const std::string& path,
                   const syntax::Outline& outline, const Clues& clues);

/// For any language: where a file is nearly a right answer's, each place in which it differs.
Changes differences_from(const File& file, const std::string& model);

Edits edits_to(const std::string& path, const Changes& changes);

/// Whether it adds a step of a reference's that the student left out.
bool lends_a_line(const Change& change);

/// Whether a change to this text writes what the student never did, and so shows no mark to be
/// earned: it fills a stub, adds a guard or a line of a reference's, or brings more than a few
/// words.
bool is_new_work(const Change& change, const std::string& text);

/// The whole lines that some edits touch, before and after.
std::pair<std::string, std::string> lines_changed(const std::string& text, Edits edits);

/// A change to the text that `earlier` edits make, as a change to the text before them. Nothing if
/// it touches what they wrote.
std::optional<Change> before_edits(Change change, const std::string& text, Edits earlier);

}  // namespace grader::repair
