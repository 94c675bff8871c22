#pragma once

#include "grader/base/text.hpp"

namespace grader::check {

/// How the grader drove a run.
enum class Driven {
    as_meant,
    by_guess,  ///< A prompt was not understood, or the program's state could not be read.
};

/// What shows that a fault is the program's, and not the grader's failure to find, drive or
/// understand it. A no needs one, and one with a gap in it gives "cannot tell" instead.
class Proof {
public:
    /// A run went wrong.
    static Proof run(Driven driven);
    /// Code is absent from the `searched` files. It has a gap unless they include all of `code`,
    /// which `Answer::searched` knows.
    static Proof search(const Strings& code, const Strings& searched);
    /// The line that the evidence quotes is wrong as it stands. It has a gap if none is quoted.
    static Proof quoted_line() { return Proof(Kind::quoted_line); }
    /// The language's own compiler refused the code.
    static Proof build() { return Proof(Kind::build); }

private:
    friend class Finding;
    enum class Kind { run, search, quoted_line, build };

    explicit Proof(Kind kind, std::string gap = "") : kind_(kind), gap_(std::move(gap)) {}

    Kind kind_;
    std::string gap_;  ///< What the grader could not do: "read `b.py`".
};

}  // namespace grader::check
