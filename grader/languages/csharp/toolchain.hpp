#pragma once

#include <functional>
#include <memory>

#include "grader/languages/language.hpp"

namespace grader::languages {

/// A C# compiler and its runtime.
class Toolchain {
public:
    virtual ~Toolchain() = default;

    virtual Strings paths() const = 0;
    /// `needed` holds the files to build, the main one first.
    virtual Build build(sandbox::Sandbox& sandbox, const Sources& sources, const Files& needed,
                        const BuildOptions& options) const = 0;
    virtual Crash explain_crash(std::string_view report, const Sources& sources) const = 0;
};

/// Each is null if it is not installed.
std::unique_ptr<Toolchain> find_dotnet();
std::unique_ptr<Toolchain> find_mono();

/// The sources of the assembly that starts every program.
Files launcher_sources();

/// Our helpers as they are compiled: apart from the student's files, and free of warnings.
Files placed_helpers(const Sources& sources);

/// Compiles the files with the usings that a project would give them, and without any that name an
/// absent part of the library. `needed` is as the student wrote it.
sandbox::Turn compile_with_usings(Files files, const Files& needed,
                                  const std::function<sandbox::Turn(const Files&)>& compile);

}  // namespace grader::languages
