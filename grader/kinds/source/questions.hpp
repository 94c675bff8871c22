#pragma once

#include <functional>
#include <optional>

#include "grader/check/code/subprograms.hpp"

// The questions that a `source` check can ask.
namespace grader::check {

/// The part of a program that is asked about.
struct Region {
    Answer& answer;
    FoundSubprogram only;  ///< With the subprograms that it uses. If empty, all that is run.
    bool main_only = false;
    std::string owner;  ///< Unless empty, it is the methods of this class.

    /// Whether code that lies directly in `inside` (null for the top level) belongs to it.
    bool holds(const SourceFile& file, const syntax::Subprogram* inside) const;
    /// Whether this code belongs to it, and is not switched off.
    bool runs(const SourceFile& file, const syntax::Node& node) const;
    /// "Your program", "Your main program" or "`name`".
    std::string title() const;
    /// An `absent` no, shown at the subprogram's header if there is one.
    Finding lacks(const std::string& what) const;
};

using SourceQuestion = std::function<Finding(const Region&)>;

/// `no`, unless one of these words stands in code that is too broken to read.
Finding unless_unreadable(Answer& answer, const Strings& words, Finding no);

/// A no for the line that the evidence quotes.
inline Finding wrong_line(Evidence evidence) {
    return Finding::no(Proof::quoted_line(), std::move(evidence));
}

Finding ask_written(Answer& answer, const std::string& name);
/// The same, `in_every_file`.
Finding ask_subprogram(Answer& answer, const std::string& name);
Finding ask_parameters(const Region& region, std::size_t count);
Finding ask_called(const Region& region);
Finding ask_reads(const Region& region, const Strings& names);
Finding ask_literal_never(const Region& region, const Strings& literals);
Finding ask_no_full_path(const Region& region);
Finding ask_loop(const Region& region, bool wanted);
Finding ask_recursion(const Region& region, bool wanted);
Finding ask_recursive(const Region& region, const std::vector<SourceQuestion>& questions);
Finding ask_calls(const Region& region, const Strings& names, const Strings& outside);
Finding ask_calls_never(const Region& region, const Strings& names);
Finding ask_tries(const Region& region, const std::string& name);
Finding ask_own_subprograms(const Region& region, std::size_t count);
Finding ask_constants(const Region& region, std::size_t count);
Finding ask_collection(const Region& region, std::size_t count);
Finding ask_opens_file(const Region& region);
Finding ask_catches(const Region& region);
Finding ask_integers(const Region& region, const Strings& names, std::optional<long> start);
Finding ask_comments(const Region& region, std::size_t count, bool summary_counts,
                     std::size_t least_words);
Finding ask_commented(const Region& region, const Strings& names);

}  // namespace grader::check
