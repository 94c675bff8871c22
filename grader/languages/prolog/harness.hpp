#pragma once

#include "grader/languages/common/tools.hpp"

namespace grader::languages {

const Tool& swipl();

/// Text as a Prolog atom.
std::string prolog_atom(std::string_view text);
/// A Prolog list of atoms.
std::string prolog_atoms(const Strings& texts);

/// The answer's files of Prolog, whatever their names; the main file first.
Strings prolog_files(const Sources& sources);

/// A program that loads `sources.main_file` and then runs `goal`, such as
/// "grader_ask:ask". `job` holds Prolog terms, without their full stops, for the harness to read.
Program prolog_harness(sandbox::Sandbox& sandbox, const Sources& sources, const std::string& goal,
                       Strings job);

/// The lines that the harness wrote on the channel. Each is a kind, and then its fields.
std::vector<Strings> prolog_records(std::string_view channel);

/// What one of Prolog's errors means to a beginner; empty if there is nothing to add.
std::string prolog_advice(std::string_view error);

}  // namespace grader::languages
