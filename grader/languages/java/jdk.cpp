#include "grader/languages/java/jdk.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "grader/base/hash.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/precompiled.hpp"

namespace grader::languages {
namespace {

/// A short-lived JVM starts sooner, and with fewer threads, with these.
const Strings quick_start{"-XX:TieredStopAtLevel=1", "-XX:ActiveProcessorCount=1",
                          "-XX:-UsePerfData", "-Xlog:disable", "-Dfile.encoding=UTF-8"};

fs::path jar_folder() {
    const char* chosen = std::getenv("GRADER_JARS");
    std::error_code ignored;
    return chosen == nullptr ? "/usr/share/java" : fs::absolute(chosen, ignored);
}

}  // namespace

bool has_jar(const std::string& name) {
    std::error_code ignored;
    return fs::exists(jar_folder() / (name + ".jar"), ignored);
}

std::string jar_paths(const Strings& names) {
    Strings paths;
    for (const std::string& name : names) {
        paths.push_back(sandbox::seen_inside(jar_folder() / (name + ".jar")));
    }
    return join(paths, ":");
}

Strings Jdk::paths() const {
    Strings paths = javac_.visible_paths();
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator("/etc", ignored)) {
        if (entry.path().filename().string().starts_with("java")) {
            paths.push_back(entry.path());
        }
    }
    if (!jar_folder().string().starts_with("/usr/") && fs::is_directory(jar_folder(), ignored)) {
        paths.push_back(jar_folder());
    }
    return paths;
}

Files Jdk::support_classes(sandbox::Sandbox& sandbox) const {
    Files inputs;
    for (const std::string name : {"GraderLauncher.java", "GraderReruns.java", "GraderHabits.java",
                                   "GraderWarmUp.java", "GraderCompiler.java"}) {
        inputs.push_back(language_asset("java/assets/" + name));
    }
    precompile_once(archive("javac"), [&] {
        sandbox::Run run = compiling(inputs, {"-J-XX:ArchiveClassesAtExit=javac.jsa"});
        run.collect = {"javac.jsa"};
        return only_product(sandbox, run);
    });
    Files support = build_support(sandbox, javac_, compiling(inputs, {}));
    precompile_once(archive("java"), [&] { return archive_for_programs(sandbox, support); });
    return support;
}

sandbox::Run Jdk::compiling(const Files& inputs, const Strings& flags) const {
    Strings command{javac_.path, "-J-XX:+UseSerialGC", "-J-Xmx512m", "-J-Xss16m"};
    append(command, sharing("javac", "-J"));
    for (const std::string& flag : quick_start) {
        command.push_back("-J" + flag);
    }
    // Joining strings inline spares each run the cost of linking the indirect kind.
    append(command, {"-proc:none", "-encoding", "UTF-8", "-XDstringConcat=inline", "-Xmaxerrs", "5",
                     "-cp", support_folder, "-d", "."});
    append(command, flags);
    for (const File& input : inputs) {
        command.push_back("./" + input.path);
    }
    return tool_run(command, inputs, {"*.class"});
}

sandbox::Turn Jdk::compile(sandbox::Sandbox& sandbox, const Files& inputs, const Strings& flags,
                           const Files& support) const {
    sandbox::Run run = compiling(inputs, flags);
    add_support(run.files, support);
    WarmCompiler warm{{fs::path(javac_.path).replace_filename("java")}};
    for (; run.command[warm.first_argument].starts_with("-J"); ++warm.first_argument) {
        warm.command.push_back(run.command[warm.first_argument].substr(2));
    }
    append(warm.command, {"-cp", support_folder, "grader.GraderCompiler"});
    return run_cached(sandbox, javac_, run, warm);
}

Strings Jdk::starting(const std::string& main_class) const {
    Strings command = jvm();
    append(command, sharing("java", ""));
    // Compiling a method that is called only while Scanner starts costs more than it saves.
    append(command, {"-XX:Tier3InvocationThreshold=3000", "-XX:Tier3MinInvocationThreshold=1500",
                     "-XX:Tier3CompileThreshold=20000", "-Xss8m", "-Djava.awt.headless=true", "-cp",
                     support_folder, "grader.GraderLauncher", main_class});
    return command;
}

Strings Jdk::starting_directly(const std::string& class_path, const std::string& main_class) const {
    Strings command = jvm();
    append(command, {"-ea", "-Xss8m", "-Djava.awt.headless=true", "-cp", class_path, main_class});
    return command;
}

fs::path Jdk::archive(const std::string& program) const {
    return precompiled_folder() / fmt::format("{}-{}.jsa", program, fingerprint(javac_.identity));
}

/// Naming an archive that is absent would turn off the JDK's own as well.
Strings Jdk::sharing(const std::string& program, const std::string& prefix) const {
    const fs::path file = archive(program);
    return is_precompiled(file)
               ? Strings{prefix + "-XX:SharedArchiveFile=" + sandbox::seen_inside(file)}
               : Strings{};
}

/// The JVM that came with javac. In Java 17 only G1 can map the archived module graph, which makes
/// it start sooner than the serial collector does.
Strings Jdk::jvm() const {
    Strings command{fs::path(javac_.path).replace_filename("java"), "-XX:+UseG1GC", "-Xms16m"};
    append(command, quick_start);
    return command;
}

std::string Jdk::archive_for_programs(sandbox::Sandbox& sandbox, const Files& support) const {
    sandbox::Run listing = tool_run(starting("grader.GraderWarmUp"), {}, {"classes.txt"});
    listing.command.insert(listing.command.begin() + 1,
                           {"-Xmx256m", "-XX:DumpLoadedClassList=classes.txt"});
    listing.input = "some words\nword 1 2.5\n";
    add_support(listing.files, support);
    const std::string classes = only_product(sandbox, listing);
    if (classes.empty()) {
        return "";
    }
    Strings command = jvm();
    append(command, {"-Xmx256m", "-Xshare:dump", "-XX:SharedClassListFile=classes.txt",
                     "-XX:SharedArchiveFile=java.jsa"});
    return only_product(sandbox, tool_run(command, {{"classes.txt", classes}}, {"java.jsa"}));
}

}  // namespace grader::languages
