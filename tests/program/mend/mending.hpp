#pragma once

#include "grader/languages/registry.hpp"
#include "grader/program/mend/mend.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

/// Mends and runs small programs, with the real compilers.
class Mending {
public:
    explicit Mending(const std::string& name)
        : language_(*languages::find_language(name)), sandbox_({language_.tool_paths()}) {}

    mend::Mended operator()(const std::string& code) {
        const std::string file = "Main" + language_.extensions().front();
        return mend::mend({sandbox_, language_, {{{file, code}}, file}, {}}, {"stock", "till"});
    }

    /// What it prints when "tea" is typed, with spaces for line ends.
    std::string output_of(const program::Variant& variant) {
        const languages::Build& build = variant.build();
        INFO(variant.sources().main().content << build.evidence.report);
        REQUIRE(build.outcome == languages::Build::Outcome::ready);
        sandbox::Run run = language_.run_of(build.program, {});
        run.input = "tea\n";
        return join(lines_of(sandbox_.start(run).output), " ");
    }

private:
    const languages::Language& language_;
    sandbox::Sandbox sandbox_;
};

inline std::string in_java(const std::string& body, const std::string& members = "") {
    return "public class Main {\n" + members + "  public static void main(String[] args) {\n" +
           body + "  }\n}\n";
}

inline std::string in_csharp(const std::string& body, const std::string& members = "") {
    return "using System;\nclass Shop {\n" + members + "  static void Main() {\n" + body +
           "  }\n}\n";
}

inline std::string in_c(const std::string& body, const std::string& above = "") {
    return "#include <stdio.h>\n" + above + "int main() {\n" + body + "}\n";
}

}  // namespace grader::test
