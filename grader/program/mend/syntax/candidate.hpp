#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/program/mend/slip.hpp"
#include "grader/program/mend/syntax/mask.hpp"
#include "grader/syntax/outline.hpp"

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

Drafts with_quotes_closed(const Draft& given, const CodeLines& listing);
/// `kinds` is 3 if braces pair within a statement as brackets do, and else 2.
Drafts with_brackets_paired(const Draft& draft, const Traits& traits, std::size_t kinds);
/// Commas, and quotes around bare words.
Drafts with_separator(const Draft& draft, const Traits& traits);
/// Makes each `=` of a test `==`, up to `end` outside all brackets. `may_assign` says whether the
/// bracket at an index holds an assignment that is meant.
Draft with_equals_doubled(const Draft& draft, const std::string& mask, char end,
                          const std::function<bool(std::size_t)>& may_assign);

struct Candidate {
    int index = 0;     ///< Of the line, from 0.
    std::string line;  ///< All of it.
    std::vector<Slip> slips;
};

using Candidates = std::vector<Candidate>;

/// Each takes the index of the line at which the compiler stopped.
Candidates line_candidates(const CodeLines& listing, int faulty);
/// `break` with no loop, or `return` with no subprogram, is meant to end the program.
Candidates exit_candidates(const CodeLines& listing, const syntax::Outline& outline, int faulty);
/// A missing import or `static`, or a misspelt name.
Candidates declaration_candidates(const CodeLines& listing, const syntax::Outline& outline,
                                  int faulty);

Candidate with_prefix(const CodeLines& listing, int index, const std::string& prefix, Slip slip);
Candidates joined(std::initializer_list<Candidates> lists);

}  // namespace grader::mend
