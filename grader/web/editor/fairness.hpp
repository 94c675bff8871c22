#pragma once

#include <functional>
#include <vector>

#include "grader/base/disk.hpp"
#include "grader/base/text.hpp"

namespace grader::web {

/// What `verify`, its variants and its mutants have found so far, in the desk's words.
struct Fairness {
    struct Worry {
        std::string line;       ///< The criterion's id; empty if it is about none.
        bool is_grave = false;  ///< Marks would be wrong. Otherwise the teacher would be asked.
        std::string heading;
        std::string text;
        std::string cure;
        std::string aspect;  ///< What the task may lay down, which would settle it.
    };
    struct Step {
        std::string tone;  ///< A class of the style sheet.
        std::string text;
    };
    /// A mistake in the model answer that costs no mark.
    struct Escape {
        std::string change;
        std::string code;
    };

    std::string stage;  ///< What is being tried; empty at the end.
    std::size_t done = 0;
    std::size_t total = 0;
    std::vector<Step> steps;
    std::vector<Worry> worries;
    std::vector<Escape> escapes;
};

/// Tries `text` as if it were the rubric's `file`, until `publish` returns false. Never throws.
void try_fairness(const fs::path& file, const std::string& text,
                  const std::function<bool(const Fairness&)>& publish);

}  // namespace grader::web
