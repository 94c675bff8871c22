#pragma once

#include "grader/authoring/propose/talk/talk.hpp"

// Checks of conversations, however they were chosen.
namespace grader::authoring::proposing {

/// The scene's `chance` and `given`, and then these keys.
Part conversation(const Talk& talk, const Scene& scene, const Strings& keys);
/// The same with the scene's spare values, for a program that allows more turns than it should.
Part long_conversation(const Talk& talk, Scene scene, const Strings& keys);

/// An idea of these parts, with the inputs that they name.
Idea idea_of(const Talk& talk, std::vector<Part> parts);

/// It shows these numbers before anything is typed.
Part opens_with(const Talk& talk, const Scene& opening, Strings numbers);

/// The scene shows these values: as the model does or, with `any`, right or wrong.
Idea shows_values(const Talk& talk, const Scene& scene, const Strings& values, bool any = false);

/// It says something with this meaning, which the contrast does not.
Part says(const Talk& talk, const Scene& scene, const std::string& meaning, const Scene* contrast);

/// What a line surely means, as `says` names it; otherwise `something`.
std::string meaning_of(const std::string& line);
bool has_meaning(const Scene& scene, const std::string& meaning);

/// What a validation is to try.
struct Tries {
    bool edges = true;
    bool range = true;
    bool text = true;
    bool blank = false;
    bool complaint = false;
    bool low = true;  ///< The lower end of a range of numbers.
    bool high = true;
    bool fraction = false;
};

/// Inputs that share a rule share a part. It has none if the model refuses nothing of the kind.
Idea validation(const Talk& talk, const std::vector<std::size_t>& inputs, Tries tries);

/// The same for one input, with just these values.
Idea validation_of(const Talk& talk, std::size_t input, const Strings& accepts,
                   const Strings& refuses, bool complains);

/// The draws are from the pool whose ends a line names, or else from the first; and only one is
/// made in a game, if it says so.
Idea drawing(const Talk& talk, const Title& title);

}  // namespace grader::authoring::proposing
