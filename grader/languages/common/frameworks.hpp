#pragma once

#include <map>

#include "grader/languages/language.hpp"
#include "grader/syntax/tree.hpp"

namespace grader::languages {

/// Something optional that a language's frameworks or linters need.
struct Extra {
    std::string title;
    std::string package;  ///< Debian's.
    bool is_installed = false;

    /// Throws GraderFault, with the cure, unless it is installed.
    void require() const;
    std::string cure() const;
};

/// One test of a teacher's file, as the file's text describes it.
struct SuiteTest {
    std::string name;  ///< `function` or `Class.method`.
    std::string title;
    std::size_t begin = 0;  ///< Its bytes, with its decorators. Inherited tests share theirs.
    std::size_t end = 0;
    int line = 0;
    std::optional<std::string> weight;  ///< As written.
    bool is_hidden = false;
    /// Its bytes that tell the framework to pass it over, such as `@Disabled`.
    std::vector<syntax::Edit> disablers;
};

/// A teacher's file, and the tests of it that are to be run.
struct Suite {
    File file;
    Strings tests;
    Files beside;              ///< The rubric's `files`: data, fixtures and libraries.
    std::vector<Extra> needs;  ///< Those of the whole file, before any test was taken out.
};

/// A suite, made ready to run against one answer.
struct PreparedSuite {
    Build build;  ///< Its program takes the names of tests, and speaks as `kinds/suite` expects.
    std::map<std::string, Evidence> unfit;  ///< The tests that do not compile against it.
    Sources sources;                        ///< Those that reports of a crash refer to.
    Strings notes;
};

/// A language's way to run a teacher's tests.
class Frameworks {
public:
    virtual ~Frameworks() = default;

    virtual std::vector<Extra> extras() const = 0;
    /// Those of the extras that this file needs.
    virtual std::vector<Extra> needed_by(const File& file) const = 0;
    /// The files that the framework looks for beside a suite.
    virtual Strings companions() const { return {}; }

    /// In the order of the text. Nothing is run.
    virtual std::vector<SuiteTest> tests_in(const File& file) const = 0;

    /// Throws GraderFault if the suite is at fault.
    virtual PreparedSuite prepare(sandbox::Sandbox& sandbox, const Sources& sources,
                                  const Suite& suite, const BuildOptions& options) const = 0;

    virtual Crash explain(std::string_view trace, const PreparedSuite& prepared) const = 0;
};

/// Replaces these bytes with nothing but their line ends.
syntax::Edit blanking(std::string_view text, std::size_t begin, std::size_t end);

/// A suite's text with only these of its tests, none of them disabled. The comments on the others
/// go with them, as do the helpers and data that only they used. Every line keeps its number.
std::string with_only(const Language& language, const File& file, const Strings& tests);

}  // namespace grader::languages
