#pragma once

#include "grader/web/editor/draft.hpp"
#include "grader/web/http/message.hpp"

namespace grader::web {

/// A model answer and data files that a form brought, as they are to lie beside a rubric.
struct Brought {
    Files files;
    std::string reference;  ///< Empty if no model answer came.
    Strings data;

    /// Names them in the rubric.
    void enter(authoring::EditedYaml& rubric) const;
};

/// From the fields `model` and `data`. Throws InputError if the model answer is no program.
Brought brought_by(const Uploads& uploads);

struct FirstDraft {
    Files files;
    AboutDraft about;
};

/// A rubric whose lines are all by hand, from the fields `sheet`, `scheme_file` or `scheme_text`,
/// and those above. If no marks can be read it has no lines, and a note says why.
FirstDraft first_draft(const Request& request);

}  // namespace grader::web
