#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "grader/base/text.hpp"
#include "grader/store/class_rules.hpp"

namespace grader::store {

/// A teacher's word on who is in the class, or on whose some work is. Students are real ids.
struct Correction {
    enum class Kind {
        rename,    ///< `student` is called `name`.
        remove,    ///< `student` leaves the class, and later downloads do not bring them back.
        merge,     ///< `student` is `to`: their files join, now and in later downloads.
        split,     ///< The `paths` of `student` are the work of `to`.
        give,      ///< `hand_in`, or if that is 0 the one that came as `student`'s, is `to`'s.
        leave_out  ///< The waiting `hand_in` is nobody's.
    };

    Kind kind = Kind::rename;
    std::string student;
    std::string to;  ///< With `split` and `give`, empty for a new student called `name`.
    std::string name;
    std::int64_t hand_in = 0;
    Strings paths;      ///< Files or folders, real or as shown.
    bool adds = false;  ///< A given hand-in joins the student's files, and does not replace them.
};

/// A correction as the record keeps it, for ever.
struct CorrectionMade : Correction {
    std::int64_t batch = 0;
    Time time = 0;
    std::optional<Time> undone;
    bool makes_student = false;  ///< `to` was new.
    bool ends_student = false;   ///< `student`, such as "main", was nobody but their hand-in.
    std::string comment;         ///< The teacher's, which went from `student` to `to`.
    std::string summary;         ///< "Ann Lee was removed", with names as they are shown.
};

/// Files that came together under one name.
struct KeptHandIn {
    enum class State { marked, replaced, waiting, left_out };

    std::int64_t id = 0;  ///< 0 for the work of a student whom no correction has touched.
    std::string name;     ///< As it is shown.
    State state = State::marked;
    std::string student;  ///< Whose it is; empty if it waits or is left out.
    Strings paths;        ///< As they are shown.
    Strings could_be;     ///< For one that waits: the ids of likely students.
    std::string label;    ///< `name`, with its sender's where that may be shown: "Xan Oak (71)".
};

}  // namespace grader::store
