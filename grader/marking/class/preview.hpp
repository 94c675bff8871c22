#pragma once

#include <string>
#include <vector>

#include "grader/marking/class/class_run.hpp"

namespace grader::marking {

/// Someone to whom a hand-in may be given.
struct Candidate {
    std::string id;
    std::string shown_name;
};

/// Where a run would put one hand-in.
struct Destination {
    enum class State {
        unmatched,  ///< It will wait for an owner, unless `ClassJob::owners` names one.
        new_student,
        first_work,  ///< Of a student who was missing.
        changed,     ///< It replaces the student's work.
        added,       ///< It joins the student's work.
        same,
        replaced,  ///< It came before, and other work has replaced it since. That stays.
        left_out   ///< It was left out, or its student was removed.
    };

    std::string key;    ///< For `ClassJob::owners`. It may be a real name.
    std::string label;  ///< For show: "main.py".
    Strings files;      ///< For show; only if it is unmatched.
    State state = State::unmatched;
    Candidate student;  ///< Empty if it is unmatched or left out.
    std::vector<Candidate> could_be;
};

struct Preview {
    std::string layout;
    std::vector<Destination> hand_ins;  ///< In the order of `State`.
    std::vector<Candidate> students;    ///< The class after the run, by name.
    std::vector<intake::Warning> warnings;
    std::string class_list;  ///< The name of a class list that the run would newly take.
};

/// What `mark_class` would do with the job's paths. It writes nothing. Throws InputError.
Preview preview_class(const ClassJob& job, const Scheme& scheme);

}  // namespace grader::marking
