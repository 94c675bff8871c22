#pragma once

#include "grader/check/code/files.hpp"
#include "grader/languages/call/objects.hpp"

// Leaves out code that does not compile, so that it costs only the scenarios that need it.
namespace grader::check::scenario {

struct Cut {
    const SourceFile* file = nullptr;
    syntax::Edit edit;
    Finding reason;

    bool is_body() const { return edit.text.starts_with('{'); }
    /// Whether a line names a class or a method that this took away.
    bool is_missed_by(const SourceLine& line) const;
};

using Cuts = std::vector<Cut>;

/// The least that holds this line and is not yet cut: a body, else its method, its class or its
/// file. With no line, the main program's body. Nothing if there is no more to cut.
std::optional<Cut> next_cut(const SourceFile& file, int line, const Cuts& earlier,
                            const languages::ObjectTraits& traits);

/// Every other line keeps its number.
languages::Sources with_cuts(languages::Sources sources, const Cuts& cuts);

/// A body that was cut throws an error. This finds its cut from the report of that error.
const Cut* cut_behind(std::string_view report, const Cuts& cuts);

}  // namespace grader::check::scenario
