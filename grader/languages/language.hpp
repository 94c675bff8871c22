#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/base/text.hpp"
#include "grader/result/evidence.hpp"
#include "grader/sandbox/sandbox.hpp"

namespace grader::syntax {
class Syntax;
}

namespace grader::probe {
class Probe;
}

namespace grader::chance {
struct Dialect;
}

namespace grader::mend {
class Repairs;
}

namespace grader::repair {
struct Idioms;
}

namespace grader::languages {

class Frameworks;
class Harness;
class Linter;
class Queries;

/// What to build: all of a student's files, and the one where the program starts.
struct Sources {
    Files files;
    std::string main_file;
    /// Our own source files in the same language, built in with them, and never named in errors.
    Files helpers;
    /// The title of another language, if the main file reads as that and not as its name says.
    std::string reads_as;

    const File& main() const;  // NOLINT(bugprone-exception-escape): not the program's `main`.
};

struct BuildOptions {
    Strings flags;           ///< The rubric's, for this language's compiler.
    sandbox::Limits limits;  ///< Those that the program will usually run under.
};

/// A built program. `run_of` turns it into a run.
struct Program {
    Strings command;
    Strings environment;
    Files files;  ///< What was built, and the student's data files.
    /// It may draw. It then writes each picture as a line, a `data:` URL, in the file that the
    /// variable GRADER_PICTURES names.
    bool draws = false;
    bool has_large_libraries = false;  ///< Loading them takes time and memory, which it is allowed.
    /// It does nothing that could tell a warm runtime from a new one, or leave a mark on it.
    bool may_start_warm = false;
};

struct Build {
    enum class Outcome {
        ready,
        faulty,       ///< The student's mistake: it does not compile.
        unsupported,  ///< It needs a library or newer syntax that we lack: never a lost mark.
    };
    Outcome outcome = Outcome::ready;
    Program program;
    Evidence evidence;  ///< Unless ready: the message, the first faulty line, the short report.
    std::vector<SourceLine> faulty_lines;  ///< All that the compiler blamed.
};

/// An uncaught exception, as the language's launcher reported it.
struct Crash {
    Evidence evidence;
    bool unsupported = false;  ///< A missing module, say: never a lost mark.
    std::string error;         ///< Its kind, such as `TypeError`.
    bool unwritten = false;    ///< It was thrown to say that the code is not written yet.
};

/// On descriptor 3, a launcher writes this and then the runtime's own error report. What comes
/// before it on that channel belongs to calls and probes.
constexpr std::string_view crash_marker =
    "\x1e"
    "crash\n";

/// All that is known of one language. Implementations hold no state that changes, and are shared
/// between threads.
class Language {
public:
    virtual ~Language() = default;

    virtual std::string name() const = 0;    ///< As rubrics spell it: "cpp".
    virtual std::string title() const = 0;   ///< As people do: "C++".
    virtual Strings extensions() const = 0;  ///< In lower case, the usual one first: ".cpp".
    virtual Strings other_names() const { return {}; }  ///< That a rubric may use: "cxx".
    /// Of files that hold its code, but are never a program: ".h".
    virtual Strings header_extensions() const { return {}; }

    /// Whether a file whose name says nothing, such as `answer.txt`, reads as this language.
    virtual bool recognises(std::string_view content) const = 0;

    /// Whether a program could start in this file.
    virtual bool has_entry_point(std::string_view content) const = 0;

    /// The words that may name the files that this one loads, without folder or extension.
    virtual Strings loads(std::string_view /*content*/) const { return {}; }

    /// The Debian packages that it needs.
    virtual Strings packages() const = 0;

    /// What to install, if this machine cannot run the language.
    virtual std::optional<std::string> missing_tools() const = 0;

    /// Paths outside `/usr` that its tools need to see.
    virtual Strings tool_paths() const { return {}; }

    /// Builds in the sandbox. Throws GraderFault when a tool is missing or fails by itself.
    virtual Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                        const BuildOptions& options) const = 0;

    /// A run on a terminal, with the rubric's limits widened by what the runtime itself needs.
    virtual sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const {
        return {program.command, program.environment, program.files, limits};
    }

    /// Explains the text that followed `crash_marker`, in a beginner's words.
    virtual Crash explain_crash(std::string_view report, const Sources& sources) const = 0;

    // The optional parts. Evidence that needs an absent one gives "cannot tell".
    virtual const syntax::Syntax* syntax() const { return nullptr; }   ///< Reads its code.
    virtual const Harness* harness() const { return nullptr; }         ///< Calls its functions.
    virtual const probe::Probe* probe() const { return nullptr; }      ///< Watches its variables.
    virtual const mend::Repairs* repairs() const { return nullptr; }   ///< Mends its slips.
    virtual const repair::Idioms* idioms() const { return nullptr; }   ///< Tries edits on it.
    virtual const chance::Dialect* chance() const { return nullptr; }  ///< Steers its draws.
    virtual const Queries* queries() const { return nullptr; }         ///< Asks a logic program.
    virtual const Frameworks* frameworks() const { return nullptr; }   ///< Runs a teacher's tests.
    virtual std::vector<const Linter*> linters() const { return {}; }  ///< The usual one first.
    /// A program that copies a source file from its input to its output without the parts that do
    /// not compile. It reports each on descriptor 3, as `LINE FUNCTION MESSAGE`.
    virtual std::optional<File> salvager() const { return std::nullopt; }
};

/// A program from a language's `assets/samples/`, named `NAME.EXTENSION.txt`. Each language has
/// `echo`, which reads a word and prints "read WORD", and `Empty`, which builds and does nothing.
std::optional<File> sample_program(const Language& language, const std::string& name);

}  // namespace grader::languages
