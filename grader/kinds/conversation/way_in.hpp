#pragma once

#include <functional>
#include <optional>

#include "grader/check/answer.hpp"
#include "grader/kinds/conversation/plan.hpp"
#include "grader/kinds/conversation/played.hpp"

// Where an input is to match a drawn number, what a program does shows which question is for that
// input, whatever its words: there it answers that number in one way, and its neighbour in another.
namespace grader::check::conversation {

/// The rubric's one needed input, if the program tests what is typed against the plan's one number.
const Input* input_to_match(const Answer& answer, const Plan& plan, const Inputs& inputs);

struct WayIn {
    bool is_found = true;
    std::optional<Strings> opening;  ///< For `Plan::opening`, so that all runs start alike.
};

using Drive = std::function<Played(const Plan&)>;

/// Tries the questions as they read, and then other replies to them, once for an answer.
const WayIn& find_way_in(const Answer& answer, const Setup& setup, const Input& input,
                         const Drive& drive);

}  // namespace grader::check::conversation
