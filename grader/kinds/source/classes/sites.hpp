#pragma once

#include "grader/kinds/source/classes/model.hpp"

// Where the main program uses its objects.
namespace grader::check {

/// A call that the main program makes, outside the methods of the answer's objects.
struct Site {
    const SourceFile* file = nullptr;
    const syntax::Call* call = nullptr;
    /// It has no brackets: `box.size`, `box.size = 4` for `set_size`, `Box::size` or `Box box(4)`.
    bool is_implied = false;
};

const std::vector<Site>& demonstration_sites(Answer& answer);

/// Whether this is a method of one of the rubric's classes, and so no part of the main program.
bool is_an_objects_method(Answer& answer, const syntax::Subprogram* code);

/// Whether code belongs to the main program, and can run.
bool is_in_demonstration(Answer& answer, const SourceFile& file, const syntax::Node& node);

/// Whether a method changes its object, by itself or through others.
bool is_changer(Answer& answer, const Method& method);
bool names_a_changer(Answer& answer, const std::string& name);

}  // namespace grader::check
