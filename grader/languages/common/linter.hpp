#pragma once

#include "grader/languages/common/explain.hpp"
#include "grader/languages/common/frameworks.hpp"

namespace grader::languages {

/// One thing that a linter says about a line.
struct StyleRemark : Diagnostic {
    std::string rule;
};

/// What a rubric asks of a linter. With neither, it gets a beginner's rules.
struct StyleRules {
    Strings names;
    std::optional<std::string> settings;  ///< The content of the linter's own kind of file.
};

class Linter {
public:
    virtual ~Linter() = default;

    /// Its title, in lower case, is its key in a rubric.
    virtual Extra tool() const = 0;

    /// Nothing if it cannot parse the code. Throws GraderFault if it fails, or refuses the rules.
    virtual std::optional<std::vector<StyleRemark>> examine(sandbox::Sandbox& sandbox,
                                                            const Files& code,
                                                            const StyleRules& rules) const = 0;
};

/// A run of a linter on code that is put in a folder of its own, and whose paths end the command.
/// Each of the `silencers` is spoilt in the code, so that no comment turns a rule off.
sandbox::Run linter_run(Strings command, const Files& code, const Strings& silencers = {});

/// The lines of a linter's output that fit a pattern with the groups `file`, `line`, `text` and
/// `rule`. Files have the paths that they had in the code.
std::vector<StyleRemark> remarks_in(std::string_view output, const std::string& pattern);

[[noreturn]] void linter_failed(const Linter& linter, const std::string& words);

}  // namespace grader::languages
