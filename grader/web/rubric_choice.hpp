#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/result/scheme.hpp"
#include "grader/web/classes.hpp"

namespace grader::web {

struct OfferedRubric {
    std::string path;
    std::string id;
    std::string title;
    double total = 0;  ///< 0 if it cannot be read.
    bool own = false;
};

/// The bundled rubrics, then the newest of each in the library, then others that mark a class.
std::vector<OfferedRubric> offered_rubrics(Classes& classes);

struct ChosenRubric {
    std::string path;
    Scheme scheme;
    Strings faults;            ///< What `grader verify` finds.
    bool is_imported = false;  ///< It was made just now, from a mark scheme.
    Strings notes;             ///< On how that was read.
};

/// The rubric that a form names or brings, or else the class's own. Throws InputError.
std::optional<ChosenRubric> chosen_rubric(const Request& request, Classes& classes,
                                          const store::Record* record = nullptr);

/// What `grader verify` finds. Each version is tried only once.
Strings faults_of(const Classes& classes, const marking::Marker& marker);

/// The `faults` that were found when this version was chosen, if it ever was.
Strings known_faults(const Classes& classes, const Scheme& scheme);

/// The folder of the desk's own copies.
fs::path copies_in(const Classes& classes);

/// Whether the file is one of the desk's own copies, which the teacher cannot edit.
bool is_copy(const Classes& classes, const fs::path& rubric);

}  // namespace grader::web
