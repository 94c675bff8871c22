#include "grader/languages/common/frameworks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/base/error.hpp"
#include "grader/base/pattern.hpp"
#include "grader/languages/common/paths.hpp"
#include "grader/languages/common/tools.hpp"
#include "grader/languages/python/python.hpp"
#include "grader/syntax/classes.hpp"

namespace grader::languages {
namespace {

/// Reads the decorators of gradescope-utils, and those that skip.
void read_decorators(const syntax::Outline& outline, const syntax::Node& definition,
                     SuiteTest& test) {
    if (!definition.parent().is("decorated_definition")) {
        return;
    }
    for (const syntax::Node& decorator : definition.parent().children()) {
        const syntax::Node used = decorator.is("decorator") ? decorator.child(0) : syntax::Node();
        const std::string_view name =
            syntax::last_name(used.is("call") ? used.field("function") : used).text();
        syntax::Node given = used.field("arguments").child(0);
        given = given.is("keyword_argument") ? given.field("value") : given;
        for (const syntax::Variable& constant : outline.variables()) {
            given = constant.inside == nullptr && constant.name == given.text() ? constant.value
                                                                                : given;
        }
        if (name == "skip") {
            test.disablers.push_back(blanking(outline.tree().text(), decorator.begin(),
                                              decorator.begin() + trim(decorator.text()).size()));
        } else if (name == "weight" || name == "partial_credit") {
            test.weight = given.text();
        } else if (name == "visibility") {
            test.is_hidden = !contains(given.text(), "visible");
        }
    }
}

SuiteTest python_test(const syntax::Outline& outline, const syntax::Subprogram& code,
                      const std::string& owner) {
    SuiteTest test{owner + code.name, "", code.begin, code.end, code.name_node.line()};
    if (const syntax::Node first = code.body.child(0); syntax::is_docstring(first)) {
        const std::string text(trim(first.child(0).child(1).text()));
        test.title =
            first.child(0).child(1).is("string_content") ? text.substr(0, text.find('\n')) : "";
    }
    read_decorators(outline, code.node, test);
    return test;
}

class PythonTests {
public:
    explicit PythonTests(const File& file) : outline_({python_syntax(), file.content}) {
        for (const syntax::Subprogram& code : outline_.subprograms()) {
            if (code.owner.empty() && is_test(code)) {
                add(python_test(outline_, code, ""));
                needs_pytest = true;
            }
        }
        for (const syntax::Class& one : classes_) {
            add_class(one);
        }
        std::ranges::stable_sort(tests, {}, &SuiteTest::begin);
        needs_pytest = needs_pytest || is_among("pytest", python().loads(file.content));
    }

    std::vector<SuiteTest> tests;
    bool needs_pytest = false;

private:
    static bool is_test(const syntax::Subprogram& code) {
        const std::string_view whole = code.node.parent().text();
        return code.name.starts_with("test") && code.parent == nullptr &&
               !(code.node.parent().is("decorated_definition") &&
                 contains(whole.substr(0, code.node.begin() - code.begin), ".fixture"));
    }

    /// A later definition replaces an earlier one.
    void add(SuiteTest test) {
        std::erase_if(tests, [&](const SuiteTest& earlier) { return earlier.name == test.name; });
        tests.push_back(std::move(test));
    }

    void add_class(const syntax::Class& owner) {
        const auto lineage = syntax::lineage_of(owner, classes_);
        const bool is_case = std::ranges::any_of(lineage, [&](const syntax::Class* above) {
            return std::ranges::any_of(above->parents, [&](const std::string& parent) {
                return contains(parent, "Test") &&
                       std::ranges::count(classes_, parent, &syntax::Class::name) == 0;
            });
        });
        if ((!is_case && !owner.name.starts_with("Test")) ||
            outline_.enclosing(owner.node) != nullptr) {
            return;
        }
        for (auto above = lineage.rbegin(); above != lineage.rend(); ++above) {
            for (const syntax::Subprogram& code : outline_.subprograms()) {
                if (code.owner_node == (*above)->node && is_test(code)) {
                    SuiteTest test = python_test(outline_, code, owner.name + ".");
                    read_decorators(outline_, owner.node, test);
                    add(std::move(test));
                    needs_pytest = needs_pytest || !is_case;
                }
            }
        }
    }

    syntax::Outline outline_;
    std::vector<syntax::Class> classes_ = syntax::classes_of(outline_);
};

class PythonFrameworks : public Frameworks {
public:
    std::vector<Extra> extras() const override {
        return {{"pytest", "python3-pytest", find_tool("pytest") || find_tool("pytest-3")}};
    }

    std::vector<Extra> needed_by(const File& file) const override {
        return PythonTests(file).needs_pytest ? extras() : std::vector<Extra>();
    }

    Strings companions() const override { return {"conftest.py"}; }

    std::vector<SuiteTest> tests_in(const File& file) const override {
        return PythonTests(file).tests;
    }

    PreparedSuite prepare(sandbox::Sandbox& sandbox, const Sources& sources, const Suite& suite,
                          const BuildOptions& options) const override {
        Sources all{working_files(sources), suite.file.path};
        Files ours = suite.beside;
        ours.push_back(suite.file);
        // A student's own conftest.py could change how tests are reported.
        std::erase_if(all.files, [&](const File& file) {
            return file_name_of(file.path) == "conftest.py" || file_at(ours, file.path) != nullptr;
        });
        Strings own_modules;
        for (const File& file : all.files) {
            if (is_written_in(file, python())) {
                const bool is_main = file.path == file_name_of(sources.main_file);
                own_modules.insert(is_main ? own_modules.begin() : own_modules.end(), file.path);
            }
        }
        std::ranges::copy(ours, std::back_inserter(all.files));
        all.helpers = {
            {"grader_wrapper.py", language_asset("python/assets/grader_suite.py").content},
            language_asset("python/assets/grader_imports.py"),
            language_asset("python/assets/grader_gradescope.py"),
            {"own_modules.txt", join(own_modules, "\n")}};
        PreparedSuite prepared{python().build(sandbox, all, options), {}, sources};
        if (prepared.build.outcome != Build::Outcome::ready) {
            throw GraderFault(fmt::format("Python cannot read the suite; correct it. {}",
                                          prepared.build.evidence.report));
        }
        // The student may have handed in a copy of the suite, whose lines are not the ones that
        // ran.
        std::erase_if(prepared.sources.files, [&](const File& file) {
            return file_at(ours, file_name_of(file.path)) != nullptr;
        });
        prepared.build.program.command.emplace_back(suite.needs.empty() ? "unittest" : "pytest");
        return prepared;
    }

    Crash explain(std::string_view trace, const PreparedSuite& prepared) const override {
        if (!partial_match(trace, R"((?m)^(Syntax|Indentation|Tab)Error)")) {
            Crash crash = explain_python_crash(trace, prepared.sources);
            if (crash.evidence.source &&
                partial_match(
                    trace,
                    "(?m)^(EOFError: EOF when reading a line|OSError: .*reading from stdin)")) {
                crash.evidence.message = fmt::format(
                    "Line {} of `{}` asks for input, and the tests give none. Code that talks to "
                    "the user belongs under "
                    "`if __name__ == \"__main__\":`.",
                    crash.evidence.source->number, crash.evidence.source->file);
            }
            return crash;
        }
        Build build = explain_python_syntax(trace, prepared.sources);
        return {std::move(build.evidence), build.outcome == Build::Outcome::unsupported,
                "SyntaxError"};
    }
};

}  // namespace

const Frameworks& python_frameworks() {
    static const PythonFrameworks frameworks;
    return frameworks;
}

}  // namespace grader::languages
