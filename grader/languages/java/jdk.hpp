#pragma once

#include "grader/base/disk.hpp"
#include "grader/languages/common/tools.hpp"

namespace grader::languages {

/// How to start a JDK's two programs quickly. Each has an archive of its classes in the cache,
/// and works without it.
class Jdk {
public:
    const Tool& compiler() const { return javac_; }
    /// What the sandbox must show of it, and of its settings.
    Strings paths() const;

    /// The launcher and its companions, compiled. The first call also makes the archives.
    Files support_classes(sandbox::Sandbox& sandbox) const;

    /// Compiles `inputs` against the classes in the support folder.
    sandbox::Run compiling(const Files& inputs, const Strings& flags) const;

    /// Does that, in a warm compiler if it can. `support` has the launcher's classes.
    sandbox::Turn compile(sandbox::Sandbox& sandbox, const Files& inputs, const Strings& flags,
                          const Files& support) const;

    /// Starts a class in the support folder, through the launcher.
    Strings starting(const std::string& main_class) const;
    /// Starts a class of ours or a library's, which reports for itself.
    Strings starting_directly(const std::string& class_path, const std::string& main_class) const;

private:
    fs::path archive(const std::string& program) const;
    Strings sharing(const std::string& program, const std::string& prefix) const;
    Strings jvm() const;
    std::string archive_for_programs(sandbox::Sandbox& sandbox, const Files& support) const;

    Tool javac_ = find_tool("javac");
};

/// Libraries lie in the folder that GRADER_JARS names, or else in Debian's.
bool has_jar(const std::string& name);
/// A class path, as a program in the sandbox sees it.
std::string jar_paths(const Strings& names);

}  // namespace grader::languages
