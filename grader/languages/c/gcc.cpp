#include "grader/languages/c/gcc.hpp"

#include <algorithm>
#include <set>

#include "grader/base/cache.hpp"
#include "grader/base/hash.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/c/c.hpp"
#include "grader/languages/c/habits.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/precompiled.hpp"
#include "grader/languages/common/rewrite.hpp"

namespace grader::languages {
namespace {

const std::string built_name = "grader_program";
const std::string prelude_name = "grader_iostream.h";

bool has_flag(const Strings& flags, const Strings& starts) {
    return std::ranges::any_of(flags, [&](const std::string& flag) {
        return std::ranges::any_of(starts, [&](const auto& one) { return flag.starts_with(one); });
    });
}

/// Whether only comments, our headers and the library's come before `#include <iostream>`, so that
/// reading it first, precompiled, changes nothing.
bool starts_with_iostream(const File& file) {
    static const RE2 start(R"(^(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/|)"
                           R"(#include "grader_\w+\.h"\n#line 1\n|)"
                           R"(#\s*include\s*<(?:\w+|std\w+\.h|math\.h|time\.h|string\.h)>)*)"
                           R"(#\s*include\s*<iostream>)");
    return partial_match(file.content, start);
}

class GccBuild {
public:
    GccBuild(sandbox::Sandbox& sandbox, const Language& language, const Tool& compiler,
             const Sources& sources, const Strings& flags)
        : sandbox_(sandbox),
          language_(language),
          compiler_(compiler),
          sources_(sources),
          flags_(flags),
          is_cpp_(language.name() == "cpp"),
          standard_is_set_(has_flag(flags, {"-std", "-ansi"})),
          strict_(has_flag(flags, {"-Werror", "-pedantic-errors"})),
          portable_(make_portable(sources, strict_)) {
        add_support(portable_.files, sources.helpers);
    }

    Build result() {
        add_runtime();
        if (!add_helpers()) {
            return unsupported_build("names that clash with the grader's own");
        }
        Files units = all_units();
        sandbox::Turn turn = compile_leniently(units);
        if (!turn.succeeded() && units.size() > 1) {
            // Another file may be an abandoned one that the program does not need.
            units.resize(1);
            sandbox::Turn alone = compile_leniently(units);
            if (alone.succeeded() || !contains(alone.errors, "undefined reference")) {
                turn = std::move(alone);
            }
        }
        if (turn.succeeded() && !turn.collected.empty()) {
            return ready(turn.collected);
        }
        const std::vector<Diagnostic> errors = read_gcc_errors(turn.errors, sources_);
        return errors.empty() ? stopped_build(compiler_, turn)
                              : explain_gcc_errors(errors, sources_,
                                                   {standard_is_set_, portable_.uses_windows});
    }

private:
    Build ready(const Files& built) const {
        Build build;
        build.program.command = {support_folder + built_name};
        build.program.files = data_files(sources_, language_);
        add_support(build.program.files, built);
        return build;
    }

    void add_object(const std::string& name, const Files& made) {
        objects_.push_back(support_folder + name + ".o");
        portable_.files.push_back({objects_.back(), made.front().content});
    }

    void add_runtime() {
        for (const std::string name : {"runtime.c", "terminate.cpp", "chance.c"}) {
            const bool in_c = name.ends_with(".c");
            if (name == "chance.c" ? file_at(sources_.helpers, "grader_chance.h") != nullptr
                                   : in_c || is_cpp_) {
                const Files source{language_asset("c/assets/" + name)};
                const Strings command{compiler_.path,     "-c", "-fPIC", "-x",
                                      in_c ? "c" : "c++", name};
                add_object(name,
                           build_support(sandbox_, compiler_, tool_run(command, source, {"*.o"})));
            }
        }
    }

    /// Helpers are compiled apart, so that the rubric's flags do not apply to them.
    bool add_helpers() {
        const Files inputs = portable_.files;
        for (const File& helper : sources_.helpers) {
            if (is_written_in(helper, language_) && !is_included(helper)) {
                Strings command{compiler_.path, "-c", "-w", support_folder + helper.path};
                append(command, include_path());
                const auto turn =
                    run_cached(sandbox_, compiler_, tool_run(command, inputs, {"*.o"}));
                if (!turn.succeeded() || turn.collected.empty()) {
                    return false;
                }
                add_object("helper-" + helper.path, turn.collected);
            }
        }
        return true;
    }

    bool is_included(const File& unit) const {
        return std::ranges::any_of(portable_.files, [&](const File& file) {
            return is_c_family(file) && !looks_set_aside(file.path) &&
                   std::ranges::any_of(includes_of(file.content), [&](const std::string& name) {
                       return file_name_of(name) == file_name_of(unit.path);
                   });
        });
    }

    /// The main file, then the files that go with it: not other programs, nor old copies.
    Files all_units() const {
        Files units{*file_at(portable_.files, sources_.main_file)};
        Files others;
        std::ranges::copy_if(portable_.files, std::back_inserter(others), [&](const File& file) {
            return file.path != sources_.main_file && !file.path.starts_with(support_folder) &&
                   is_written_in(file, language_) && !language_.has_entry_point(file.content);
        });
        const std::string folder = folder_of(sources_.main_file);
        std::ranges::stable_sort(others, {}, [&](const File& file) {
            return std::tuple(!file.path.starts_with(folder), looks_set_aside(file.path),
                              file.path.size());
        });
        for (const File& file : others) {
            const auto is_original = [&](const File& unit) {
                return file_name_of(unit.path) == file_name_of(file.path) ||
                       (contains(stem_of(file.path), stem_of(unit.path)) &&
                        (looks_set_aside(stem_of(file.path)) || contains(file.path, "(")));
            };
            if (std::none_of(units.begin() + 1, units.end(), is_original) && !is_included(file)) {
                units.push_back(file);
            }
        }
        return units;
    }

    Strings include_path() const {
        std::set<std::string> folders{"./" + folder_of(sources_.main_file)};
        for (const File& file : sources_.files) {
            if (is_c_family(file)) {
                folders.insert("./" + folder_of(file.path));
            }
        }
        // As a system folder, ours draws no warnings; coming last, it hides nothing.
        Strings words;
        for (const std::string& folder : folders) {
            append(words, {"-iquote", folder});
        }
        append(words, {"-idirafter", support_folder});
        return words;
    }

    /// Students' compilers differ in their version of C++, and in which headers bring in others.
    sandbox::Turn compile_leniently(const Files& units) {
        sandbox::Turn turn = compile_quickly(units);
        if (turn.state != sandbox::State::exited || turn.succeeded() || !is_cpp_ || strict_ ||
            standard_is_set_ || contains(turn.errors, "ld returned") ||
            contains(turn.errors, "fatal error") ||
            !parses_cleanly(cpp_syntax(), sources_, sources_.main_file)) {
            return turn;
        }
        const std::string standard =
            contains(turn.errors, "is ambiguous") ? "-std=gnu++14" : "-std=gnu++2b";
        sandbox::Turn again =
            run_cached(sandbox_, compiler_, run_with(units, {standard}, "lenient.h"));
        const bool is_kinder =
            again.succeeded() || read_gcc_errors(again.errors, sources_).size() <
                                     read_gcc_errors(turn.errors, sources_).size();
        return is_kinder && again.state == sandbox::State::exited ? again : turn;
    }

    sandbox::Turn compile_quickly(const Files& units) {
        if (is_cpp_ && shortcuts_allowed() && std::ranges::all_of(units, starts_with_iostream)) {
            const fs::path header = precompiled_prelude();
            sandbox::Turn turn = run_cached(
                sandbox_, compiler_,
                run_with(units, {"-I", sandbox::seen_inside(header.parent_path())}, prelude_name));
            const bool is_damaged = contains(turn.errors, "precompiled header") ||
                                    contains(turn.errors, " PCH") ||
                                    contains(turn.errors, "internal compiler error");
            // Without a mount of its own, the sandbox's user may be unable to reach root's cache.
            const bool is_barred =
                contains(turn.errors, prelude_name + ": Permission denied") ||
                contains(turn.errors, header.parent_path().string() + ": Permission denied");
            if (!is_damaged && !is_barred) {
                return turn;
            }
            if (std::error_code ignored; !is_barred) {
                fs::remove(header, ignored);
            }
        }
        return run_cached(sandbox_, compiler_, run_with(units, {}, ""));
    }

    fs::path precompiled_prelude() {
        Files source;
        add_support(source, "c/assets/" + prelude_name);
        Strings command{compiler_.path, "-c", "-x", "c++-header", source[0].path, "-o", "made.gch"};
        append(command, flags_);
        const std::string key =
            fingerprint(compiler_.identity + join(command, "\n") + source[0].content);
        fs::path header = precompiled_folder() / key / (prelude_name + ".gch");
        precompile_once(header, [&] {
            return only_product(sandbox_, tool_run(command, source, {"made.gch"}));
        });
        return header;
    }

    sandbox::Run run_with(const Files& units, const Strings& extra,
                          const std::string& first_header) {
        static const bool has_gold = find_tool("ld.gold").path.starts_with("/usr/bin/");
        Files files = portable_.files;
        Strings command{compiler_.path, "-pipe", "-fmax-errors=5", "-fno-diagnostics-show-caret"};
        append(command, extra);
        // GCC 14 refuses C that older compilers only warn of, such as a call before its prototype.
        if (!is_cpp_ && !strict_) {
            command.emplace_back("-fpermissive");
        }
        if (!first_header.empty()) {
            add_support(files, "c/assets/" + first_header);
            append(command, {"-include", first_header});
        }
        append(command, portable_.flags);
        append(command, include_path());
        append(command, {"-x", is_cpp_ ? "c++" : "c"});
        for (const File& unit : units) {
            command.push_back("./" + unit.path);
        }
        append(command, {"-x", "none"});
        append(command, objects_);
        append(command, flags_);
        append(command,
               {"-o", built_name, "-s", "-lm", "-Wl,--wrap=system,--wrap=srand,--wrap=fflush"});
        if (is_cpp_) {
            command.emplace_back("-Wl,--wrap=_ZNSt13random_device9_M_getvalEv");
        }
        if (has_gold) {
            command.emplace_back("-fuse-ld=gold");
        }
        sandbox::Run run = tool_run(command, files, {built_name});
        run.environment.emplace_back("LC_ALL=C");
        return run;
    }

    sandbox::Sandbox& sandbox_;
    const Language& language_;
    const Tool& compiler_;
    const Sources& sources_;
    const Strings& flags_;
    bool is_cpp_;
    bool standard_is_set_;
    bool strict_;
    PortableSources portable_;
    Strings objects_;
};

}  // namespace

Build build_with_gcc(sandbox::Sandbox& sandbox, const Language& language, const Tool& compiler,
                     const Sources& sources, const Strings& flags) {
    return GccBuild(sandbox, language, compiler, sources, flags).result();
}

}  // namespace grader::languages
