#pragma once

#include <string>
#include <vector>

#include "grader/program/mend/slip.hpp"
#include "grader/program/mend/syntax/mask.hpp"

// Guesses at what a faulty line should have been. Every list has the likeliest first.
namespace grader::mend {

/// One line's code, and the slips that were put right to reach it.
struct Draft {
    std::string code;
    std::vector<Slip> slips;

    Draft then(std::string mended, const Slip& slip) const {
        Draft next{std::move(mended), slips};
        next.slips.push_back(slip);
        return next;
    }
};

using Drafts = std::vector<Draft>;

Drafts with_quotes_closed(const Draft& given, Grammar grammar);
/// Words and signs that are never right in this language, such as `elseif`.
Draft with_words_mended(Draft draft, const Listing& listing);
Drafts with_brackets_paired(const Draft& draft, Grammar grammar);
Draft with_comparisons_mended(const Draft& draft, Grammar grammar);
/// Colons and semicolons.
Drafts with_ending(const Draft& draft, const Listing& listing, int index);
/// Commas, and quotes around bare words.
Drafts with_separator(const Draft& draft, Grammar grammar);

struct Candidate {
    int index = 0;     ///< Of the line, from 0.
    std::string line;  ///< All of it.
    std::vector<Slip> slips;
};

using Candidates = std::vector<Candidate>;

/// Each takes the index of the line at which the compiler stopped.
Candidates line_candidates(const Listing& listing, int faulty);
Candidates indent_candidates(const Listing& listing, int faulty);
Candidates brace_candidates(const Listing& listing, int faulty);
/// A missing import, prototype or `static`, or a `break` with nothing to leave.
Candidates declaration_candidates(const Listing& listing, int faulty);

}  // namespace grader::mend
