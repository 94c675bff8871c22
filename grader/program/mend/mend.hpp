#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/languages/language.hpp"

namespace grader::mend {

/// More faulty lines than this are no longer slips.
constexpr int most_faulty_lines = 3;

/// One line that was put right, in a copy.
struct Mend {
    std::string kind;  ///< One of `slip_kinds`; repeats of one slip share it.
    std::string file;
    int line = 0;
    std::string before;
    std::string after;        ///< Empty if the mend is not a change to this line alone.
    std::string explanation;  ///< For a beginner. `Backticks` surround code.
    bool syntax = false;      ///< The program did not build with it.
    std::string inside;       ///< The subprogram that the line lies in, if any.
    bool header = false;      ///< The line is that subprogram's header.
};

struct Mended {
    enum class Outcome {
        sound,     ///< Nothing needed mending.
        mended,    ///< `sources` builds, and `mends` says what was changed.
        too_many,  ///< As `mended`, but past `most_faulty_lines`: good only for reading what was
                   ///< meant.
        beyond,    ///< It does not build, and no slips explain that. `sources` is as it was given.
    };
    Outcome outcome = Outcome::sound;
    languages::Sources sources;  ///< Every line keeps its number.
    languages::Build build;      ///< Of `sources`.
    std::vector<Mend> mends;     ///< In the order of the text.

    /// Each kind once, in the order of the text.
    Strings kinds() const;

    /// `sources` without the good of one kind of mend. A slip that compiled is put back. A line
    /// that did not is knocked out: a statement does nothing, a declaration gives a useless value,
    /// a condition is false, a loop runs once. A header or a lone brace stays as it is. Java and
    /// C# may, rarely, refuse the result.
    languages::Sources without(const std::string& kind) const;

    /// For when `without` changes no mark: `sources` with one statement near that kind's first
    /// line knocked out instead, the nearest first.
    std::vector<languages::Sources> without_neighbours(const std::string& kind,
                                                       std::size_t most = 4) const;

    /// What those two work from.
    struct Origin {
        std::string language;
        languages::Sources built;  ///< With only the syntax mended.
        Strings watched_names;
    } origin;
};

/// Mends slips of syntax, each confirmed by the language's own compiler, and then slips that
/// compile but plainly miss their meaning. `watched_names` are the variables, as the student spells
/// them, that must not be changed on local copies. Pass `built` if `sources` is already built:
/// a sound program then costs no build.
Mended mend(sandbox::Sandbox& sandbox, const languages::Language& language,
            const languages::Sources& sources, const languages::BuildOptions& options,
            const Strings& watched_names, std::optional<languages::Build> built = std::nullopt);

}  // namespace grader::mend
