#include "grader/languages/python/python.hpp"

#include <algorithm>

#include "grader/base/assets.hpp"
#include "grader/base/cache.hpp"
#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/python/environment.hpp"
#include "grader/languages/python/libraries.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {
namespace {

/// Adds what stands in for Windows and for chance, if the program could need it.
void add_stand_ins(Files& files, const Sources& sources) {
    for (const std::string module : {"colorama", "msvcrt", "winsound"}) {
        if (mentions(sources, module)) {
            add_support(files, "python/assets/" + module + ".py");
        }
    }
    if (mentions(sources, "# In[")) {
        add_support(files, "python/assets/grader_notebook.py");
    }
}

bool has_habits(const Sources& sources) {
    return mentions(sources, "random") || mentions(sources, "system") ||
           mentions(sources, "subprocess") || mentions(sources, "msvcrt");
}

/// Loading that module takes longer than most games, so a warm interpreter does it once.
bool imports_random(const Sources& sources) {
    static const RE2 importing(R"((?m)^(import|from) .*\brandom\b)");
    return std::ranges::any_of(
        sources.files, [](const File& file) { return partial_match(file.content, importing); });
}

/// The launcher runs the first; grader_compile.py writes the second in place of its target.
constexpr const char* program_name = "grader_program.pyc";
constexpr const char* syntax_error_name = "syntax_error.txt";

class Python : public Language {
public:
    std::string name() const override { return "python"; }
    std::string title() const override { return "Python"; }
    Strings extensions() const override { return {".py", ".pyw", ".py3"}; }
    Strings other_names() const override { return {"py", "python3", "python 3"}; }
    Strings packages() const override { return {"python3"}; }
    const syntax::Syntax* syntax() const override { return &python_syntax(); }
    const mend::Repairs* repairs() const override { return &python_repairs(); }
    const chance::Dialect* chance() const override { return &python_chance(); }
    const repair::Idioms* idioms() const override { return &python_idioms(); }
    const Harness* harness() const override { return &python_harness(); }
    const probe::Probe* probe() const override { return &python_probe(); }
    const Frameworks* frameworks() const override { return &python_frameworks(); }
    std::vector<const Linter*> linters() const override { return python_linters(); }
    std::optional<File> salvager() const override {
        return language_asset("python/assets/grader_salvage.py");
    }

    bool recognises(std::string_view content) const override {
        static const RE2 sign(
            R"((?m)\A#!.*python|^\s*def \w+\(.*\).*:\s*(#.*)?$|^\s*print ?\(.*\)\s*(#.*)?$|)"
            R"(^\s*\w+\s*=\s*(\w+\()*input\(.*\)|^from [\w.]+ import [\w*])");
        if (!partial_match(content, sign)) {
            return false;
        }
        // Prose that quotes a line of code is not a program.
        static const RE2 prose(R"(^[A-Za-z][\w',]*( [\w',]+){3,}[.?!:]?$)");
        static const RE2 statement(R"(^(if|elif|for|while|from|import|with|assert|global)\b)");
        int balance = 0;
        for (const std::string& line : lines_of(content)) {
            if (!trim(line).empty()) {
                const bool is_prose = full_match(line, prose) && !partial_match(line, statement);
                balance += is_prose ? -2 : 1;
            }
        }
        return balance > 0;
    }

    bool has_entry_point(std::string_view content) const override {
        const syntax::Tree tree(python_syntax(), std::string(content));
        return std::ranges::any_of(tree.root().children(), [](const syntax::Node& statement) {
            return !statement.is(
                       {"function_definition", "class_definition", "decorated_definition"}) &&
                   !statement.find({"call"}).empty();
        });
    }

    Strings loads(std::string_view content) const override {
        static const RE2 loading(R"((?m)^\s*(?:import|from) ([^\n#]*?)(?: import |#|$))");
        return words_matched(content, loading);
    }

    std::optional<std::string> missing_tools() const override {
        return python_ ? std::nullopt : std::optional(how_to_install("python3", "python3"));
    }

    Strings tool_paths() const override {
        Strings paths = python_.visible_paths();
        append(paths, library_settings());
        if (!environment_.packages.empty()) {
            paths.push_back(environment_.packages);
        }
        return paths;
    }

    Build build(sandbox::Sandbox& sandbox, const Sources& sources,
                const BuildOptions& options) const override {
        require_tools(*this);
        // Compiling once finds syntax errors, and spares every run the work.
        const std::string main = file_name_of(sources.main_file);
        const sandbox::Turn turn = compile(sandbox, sources, options);
        if (!turn.succeeded() || turn.collected.size() != 1) {
            return stopped_build(python_, turn);
        }
        if (turn.collected.front().path == syntax_error_name) {
            return explain_python_syntax(turn.collected.front().content, sources);
        }
        Build build;
        Program& program = build.program =
            launching(sandbox, sources, turn.collected, {main}, options);
        std::ranges::move(working_files(sources), std::back_inserter(program.files));
        for (const File& helper : sources.helpers) {
            // Imported as text, each would be compiled again in every run.
            add_support(program.files,
                        helper.path.starts_with("grader_") && helper.path.ends_with(".py")
                            ? compile_ours(sandbox, helper.content, helper.path + "c", options)
                            : Files{helper});
        }
        add_stand_ins(program.files, sources);
        adapt_libraries(program, sources);
        return build;
    }

    sandbox::Run run_of(const Program& program, const sandbox::Limits& limits) const override {
        sandbox::Run run = Language::run_of(program, limits);
        run.limits.memory += 16 * sandbox::megabyte;
        run.limits.cpu_seconds += 0.1;
        allow_for_libraries(program, run.limits);
        // A rubric's flags, such as -v, may change what Python does as it starts.
        const Strings launcher{python_.path, "-S", "-B", support_folder + "grader_launch.pyc"};
        if (shortcuts_allowed() &&
            std::ranges::mismatch(launcher, run.command).in1 == launcher.end()) {
            run.warm_words = launcher.size();
        }
        return run;
    }

    Crash explain_crash(std::string_view report, const Sources& sources) const override {
        return explain_python_crash(report, sources);
    }

private:
    Strings command(const BuildOptions& options, const std::string& script,
                    const Strings& arguments) const {
        Strings words{python_.path, "-S", "-B"};
        append(words, options.flags);
        words.push_back(support_folder + script);
        append(words, arguments);
        return words;
    }

    /// The source's path is the name that tracebacks give it.
    sandbox::Run compiling(const File& source, const std::string& target,
                           const BuildOptions& options) const {
        Files inputs{{"program.py", source.content}};
        add_support(inputs, "python/assets/grader_compile.py");
        return tool_run(command(options, "grader_compile.py", {source.path, target}), inputs,
                        {target, syntax_error_name});
    }

    Files compile_ours(sandbox::Sandbox& sandbox, std::string_view code, const std::string& target,
                       const BuildOptions& options) const {
        Files made = build_support(sandbox, python_,
                                   compiling({"<launcher>", std::string(code)}, target, options));
        if (made.front().path != target) {
            throw GraderFault(python_.path +
                              " cannot read the grader's own files; install a newer "
                              "Python. " +
                              made.front().content);
        }
        return made;
    }

    Program launching(sandbox::Sandbox& sandbox, const Sources& sources, const Files& compiled,
                      const Strings& arguments, const BuildOptions& options) const {
        Program program{command(options, "grader_launch.pyc", arguments),
                        {"PYTHONHASHSEED=0", "PYTHONUTF8=1"}};
        if (!environment_.packages.empty()) {
            program.environment.push_back("GRADER_PACKAGES=" +
                                          sandbox::seen_inside(environment_.packages));
        }
        add_support(program.files, compiled);
        add_support(program.files,
                    compile_ours(sandbox, asset("languages/python/assets/grader_launch.py"),
                                 "grader_launch.pyc", options));
        if (has_habits(sources)) {
            add_support(program.files,
                        compile_ours(sandbox, asset("languages/python/assets/grader_habits.py"),
                                     "grader_habits.pyc", options));
        }
        if (imports_random(sources)) {
            program.environment.emplace_back("GRADER_RANDOM=1");
        }
        return program;
    }

    /// Starting Python takes longer than compiling, so the compiler first runs just as the program
    /// will, and they share a warm interpreter. It gets limits of its own if those will not do.
    sandbox::Turn compile(sandbox::Sandbox& sandbox, const Sources& sources,
                          const BuildOptions& options) const {
        const File source{file_name_of(sources.main_file), sources.main().content};
        const sandbox::Run plain = compiling(source, program_name, options);
        if (shortcuts_allowed() && options.flags.empty()) {
            const Files compiler = compile_ours(
                sandbox, asset("languages/python/assets/grader_compile.py"), program_name, options);
            sandbox::Run quick = run_of(launching(sandbox, sources, compiler,
                                                  {"compiler", source.path, program_name}, options),
                                        options.limits);
            quick.files.push_back({"program.py", source.content});
            quick.collect = plain.collect;
            if (sandbox::Turn turn = run_cached(sandbox, python_, quick); turn.succeeded()) {
                return turn;
            }
        }
        return run_cached(sandbox, python_, plain);
    }

    PythonEnvironment environment_ = find_python();
    Tool python_ = environment_.interpreter;
};

}  // namespace

const Language& python() {
    static const Python language;
    return language;
}

}  // namespace grader::languages
