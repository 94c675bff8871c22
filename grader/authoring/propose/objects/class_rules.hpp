#pragma once

#include "grader/authoring/propose/objects/demonstrations.hpp"

namespace grader::authoring::proposing {

/// Reads a scheme as lines about a model answer's classes and functions.
class ClassRules {
public:
    /// All three must outlive it.
    ClassRules(const Code& code, const std::vector<Trial>& trials, const std::vector<Title>& lines);

    /// Checks that may prove a line, the likeliest first.
    Ideas ideas_for(std::size_t line) const;
    /// Checks of one routine, and of one class.
    Ideas ideas_of(const Routine& routine, std::size_t line) const;
    Ideas ideas_of(const Type& type, std::size_t line) const;
    /// A check of the method that a teacher's own calls end with; the others only set the scene.
    /// With no calls, it is of the new object. `looks` is "changes", "gives" or "both".
    Idea check_of_calls(std::vector<Trial> calls, const std::string& looks, std::size_t line) const;

    bool is_of_main_program(std::size_t line) const { return subjects_[line].is_main; }
    Demonstration demonstration(std::size_t line) const;
    /// The plainest call that the line seems to be about; null if there is none.
    const Trial* likeliest_call(std::size_t line) const;

private:
    /// What a line is about.
    struct Subject {
        bool is_main = false;
        std::vector<const Conduct*> ranked;  ///< The likeliest first.
        std::vector<const Conduct*> chosen;
        bool is_sure = false;
    };

    double fit_of(const Type& type, const Title& title) const;
    double fit_of(const Conduct& conduct, std::size_t line) const;
    Subject subject_of(std::size_t line) const;
    Idea behaviour_of(const Conduct& conduct, std::size_t line) const;
    Idea making(const Conduct& maker, const Title& title, bool is_shared) const;
    Idea structure_of(const Type& type, const Routine* method, const Title& title) const;

    const Code& code_;
    const std::vector<Trial>& trials_;
    const std::vector<Title>& lines_;
    Title scheme_;  ///< The words of them all.
    std::vector<Conduct> conducts_;
    std::vector<Subject> subjects_;
};

/// The words of a class's name that its parents' do not have.
std::string own_name_of(const Type& type);
/// Those of a routine's name that say what it does: "add" of `add_book`.
Strings own_words_of(const Code& code, const std::string& name);

/// `source: {KEYS}`
Part source_part(const Strings& keys);

}  // namespace grader::authoring::proposing
