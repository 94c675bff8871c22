#include "grader/languages/java/junit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/base/unicode.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/rewrite.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/java/java_errors.hpp"
#include "grader/languages/java/jdk.hpp"

namespace grader::languages {
namespace {

struct Library {
    const char* title;
    const char* package;
    const char* sign;  ///< A suite that needs it holds this.
    Strings jars;
};

const std::vector<Library>& libraries() {
    // The launcher of JUnit 5 also runs JUnit 4, through its vintage engine.
    static const std::vector<Library> all{
        {"JUnit 5",
         "junit5",
         "",
         {"junit-platform-launcher", "junit-platform-engine", "junit-platform-commons",
          "junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params", "opentest4j",
          "apiguardian-api", "univocity-parsers"}},
        {"JUnit 4",
         "junit4",
         R"(org\.junit\.([A-Z*]|runner)|junit\.framework|org\.hamcrest)",
         {"junit4", "hamcrest", "junit-vintage-engine"}},
        {"AssertJ", "libassertj-core-java", R"(org\.assertj)", {"assertj-core", "byte-buddy"}}};
    return all;
}

Extra extra_of(const Library& library) {
    return {library.title, library.package, has_jar(library.jars.front())};
}

std::string class_path_of(const Suite& suite) {
    Strings path{support_folder};
    for (const Library& library : libraries()) {
        if (std::ranges::count(suite.needs, library.title, &Extra::title) > 0) {
            path.push_back(jar_paths(library.jars));
        }
    }
    for (const File& file : suite.beside) {
        if (extension_of(file.path) == ".jar") {
            path.push_back(file.path);
        }
    }
    return join(path, ":");
}

std::string package_in(const File& file) {
    const syntax::Tree tree(java_syntax(), file.content);
    const syntax::Node first = tree.root().child(0);
    return first.is("package_declaration") ? std::string(first.child(0).text()) : "";
}

/// An editor puts classes in a package of its own choosing. They move to the suite's, unless the
/// suite knows of theirs. False if nothing moved.
bool move_to_package_of(const File& suite, Files& files) {
    const std::string wanted = package_in(suite);
    Strings own;
    for (const File& file : files) {
        if (is_written_in(file, java())) {
            own.push_back(package_in(file));
        }
    }
    if (own.empty() || std::ranges::any_of(own, [&](const std::string& name) {
            return name == wanted || (!name.empty() && contains(suite.content, " " + name + "."));
        })) {
        return false;
    }
    for (File& file : files) {
        if (!is_written_in(file, java())) {
            continue;
        }
        std::vector<syntax::Edit> edits{
            inserting(0, wanted.empty() ? "" : "package " + wanted + ";")};
        const syntax::Tree tree(java_syntax(), file.content);
        for (const syntax::Node& line : tree.root().find({syntax::Role::import})) {
            const syntax::Node name = line.child(0);
            if (is_among(name.text(), own) || is_among(name.field("scope").text(), own)) {
                edits.push_back(replacing(line, ""));
            }
        }
        file.content = syntax::apply_edits(file.content, edits);
    }
    return true;
}

/// Compiles a suite with an answer, leaving out the parts of the suite that do not fit it.
class SuiteBuilder {
public:
    SuiteBuilder(sandbox::Sandbox& sandbox, const Sources& sources, const Suite& suite,
                 const BuildOptions& options)
        : sandbox_(sandbox), suite_(suite), options_(options), file_(suite.file) {
        Sources& all = prepared_.sources = {sources.files, "grader-suite/" + file_.path};
        std::erase_if(all.files, [&](const File& own) {
            const std::string name = file_name_of(own.path);
            return name == file_.path || file_at(suite.beside, name) != nullptr;
        });
        data_ = data_files(sources, java());
        if (move_to_package_of(file_, all.files)) {
            prepared_.notes.emplace_back(
                "Your classes were moved to the package that the tests use.");
        }
        for (const File& file : suite.beside) {
            std::erase_if(data_, [&](const File& own) { return own.path == file.path; });
            (is_written_in(file, java()) ? all.files : data_).push_back(file);
        }
        if (contains(file_.content, "com.gradescope.jh61b.grader")) {
            all.files.push_back(language_asset("java/assets/GradedTest.java"));
        }
        all.files.push_back({all.main_file, file_.content});
        units_ = java_units(all, java());
    }

    PreparedSuite build() {
        while (prepared_.unfit.size() < suite_.tests.size()) {
            const sandbox::Turn turn = run_cached(sandbox_, jdk_.compiler(), compiling());
            if (turn.succeeded()) {
                make_program(turn.collected);
                break;
            }
            if (!leave_out_faults(turn)) {
                break;
            }
        }
        return std::move(prepared_);
    }

private:
    sandbox::Run with_libraries(sandbox::Run run) const {
        *(std::ranges::find(run.command, "-cp") + 1) = class_path_;
        return run;
    }

    sandbox::Run compiling() const {
        Files inputs;
        for (const JavaUnit& unit : units_) {
            inputs.push_back(
                {unit.proper_path, inputs.empty() ? file_.content : unit.file.content});
        }
        Strings flags = options_.flags;
        append(flags, {"-Xmaxerrs", "1000", "-XDshould-stop.ifError=FLOW"});
        sandbox::Run run = with_libraries(jdk_.compiling(inputs, flags));
        std::ranges::copy_if(suite_.beside, std::back_inserter(run.files),
                             [](const File& one) { return extension_of(one.path) == ".jar"; });
        return run;
    }

    /// False if the answer itself does not compile.
    bool leave_out_faults(const sandbox::Turn& turn) {
        const std::vector<Diagnostic> errors = read_javac_errors(turn.errors, units_);
        std::vector<Diagnostic> own;
        std::ranges::copy_if(errors, std::back_inserter(own), [&](const Diagnostic& error) {
            return error.file != prepared_.sources.main_file;
        });
        if (errors.empty() || !own.empty()) {
            prepared_.build = errors.empty() ? stopped_build(jdk_.compiler(), turn)
                                             : explain_javac_errors(own, prepared_.sources);
            return false;
        }
        std::vector<syntax::Edit> removals;
        for (const Diagnostic& error : errors) {
            const SuitePart part = suite_part_at(file_, error.line);
            const Evidence evidence = evidence_of(error);
            for (const std::string& test : part.tests) {
                prepared_.unfit.emplace(test, evidence);
            }
            if (!part.name.empty()) {
                removed_.emplace(part.name, evidence);
            }
            removals.push_back(part.removal);
        }
        std::string rest = syntax::apply_edits(file_.content, removals);
        if (rest == file_.content) {
            throw GraderFault(fmt::format("javac cannot read the suite; correct it. {}:{}: {}",
                                          file_.path, errors.front().line, errors.front().text));
        }
        file_.content = std::move(rest);
        return true;
    }

    Evidence evidence_of(const Diagnostic& error) const {
        static const RE2 library(R"(^\s*import\s+(static\s+)?(org|junit|javax?|com\.google)\.)");
        static const RE2 symbol(R"(cannot find symbol: \w+ (\w+))");
        const std::string line =
            source_line(prepared_.sources, error.file, error.line).value_or(SourceLine{}).text;
        const bool is_own_package = std::ranges::any_of(units_, [&](const JavaUnit& unit) {
            return contains(line, " " + replace_all(folder_of(unit.proper_path), "/", ".")) &&
                   contains(unit.proper_path, "/");
        });
        if (partial_match(line, library) && !is_own_package) {
            throw GraderFault(
                fmt::format("{}:{}: `{}` is not installed; list its jar under the rubric's `files`",
                            file_.path, error.line, trim(line)));
        }
        // It may lack only a helper that was taken out for an error of its own.
        if (std::string name; partial_match(error.text, symbol, &name) && removed_.contains(name)) {
            return removed_.at(name);
        }
        return {.message = shorten(error.text, 300),
                .report = fmt::format("{}:{}: {}", file_.path, error.line, trim(line))};
    }

    void make_program(const Files& classes) {
        Program& program = prepared_.build.program;
        program.files = data_;
        add_support(program.files, classes);
        add_support(program.files,
                    build_support(sandbox_, jdk_.compiler(),
                                  with_libraries(jdk_.compiling(
                                      {language_asset("java/assets/GraderSuite.java")}, {}))));
        const std::string package = replace_all(folder_of(units_.front().proper_path), "/", ".");
        Strings holders;
        const syntax::Tree tree(java_syntax(), file_.content);
        for (const syntax::Node& one : tree.root().find({"class_declaration"})) {
            std::string name(one.field("name").text());
            for (auto above = one.enclosing({"class_declaration"}); above;
                 above = above.enclosing({"class_declaration"})) {
                name.insert(0, std::string(above.field("name").text()) + "$");
            }
            if (std::ranges::any_of(suite_.tests, [&](const std::string& test) {
                    return test.starts_with(std::string(one.field("name").text()) + ".");
                })) {
                holders.push_back(package + name);
            }
        }
        program.command = jdk_.starting_directly(class_path_, "grader.GraderSuite");
        append(program.command, {file_name_of(units_.front().proper_path), join(holders, ",")});
    }

    sandbox::Sandbox& sandbox_;
    const Suite& suite_;
    const BuildOptions& options_;
    Jdk jdk_;
    std::string class_path_ = class_path_of(suite_);
    File file_;  ///< What is left of the suite.
    Files data_;
    std::vector<JavaUnit> units_;  ///< The suite first.
    std::map<std::string, Evidence> removed_;
    PreparedSuite prepared_;
};

class JavaFrameworks : public Frameworks {
public:
    std::vector<Extra> extras() const override {
        std::vector<Extra> all;
        std::ranges::transform(libraries(), std::back_inserter(all), extra_of);
        return all;
    }

    std::vector<Extra> needed_by(const File& file) const override {
        std::vector<Extra> needed;
        for (const Library& library : libraries()) {
            if (partial_match(file.content, library.sign)) {
                needed.push_back(extra_of(library));
            }
        }
        return needed;
    }

    std::vector<SuiteTest> tests_in(const File& file) const override {
        return junit_tests_in(file);
    }

    PreparedSuite prepare(sandbox::Sandbox& sandbox, const Sources& sources, const Suite& suite,
                          const BuildOptions& options) const override {
        require_tools(java());
        Jdk().support_classes(sandbox);  // For the archives that start javac sooner.
        return SuiteBuilder(sandbox, sources, suite, options).build();
    }

    Crash explain(std::string_view trace, const PreparedSuite& prepared) const override {
        std::vector<JavaUnit> units = java_units(prepared.sources, java());
        units.erase(units.begin());
        return explain_java_exception(trace, prepared.sources, units);
    }
};

}  // namespace

const Frameworks& java_frameworks() {
    static const JavaFrameworks frameworks;
    return frameworks;
}

}  // namespace grader::languages
