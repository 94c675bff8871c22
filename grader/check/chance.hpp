#pragma once

#include "grader/check/check.hpp"
#include "grader/program/chance/steer.hpp"

namespace grader::check {

/// The key `chance:`, which holds a value or a list of them.
chance::Wish read_chance(const yaml::Value& value);

/// The answer with its draws under control. `Answer::run_of` runs that copy for a setup that asks.
const chance::Steered& steered(const Answer& answer, const chance::Wish& wish);

/// Lets a copy use the draws that are found in `twin`, which has the same text and must outlive it.
void steer_like(const Answer& copy, const Answer& twin);

/// What a check finds of a program whose draws the grader could not choose.
Finding unsteered();

/// `check`, which runs the program with these draws, for a program that lets them be chosen.
CheckPointer with_chance(CheckPointer check, const chance::Wish& wish);

/// Of `source_files`.
chance::Outlines outlines_of(const Answer& answer);

}  // namespace grader::check
