#include <fmt/core.h>

#include <algorithm>

#include "grader/languages/common/linter.hpp"
#include "grader/languages/java/java.hpp"
#include "grader/languages/java/jdk.hpp"

namespace grader::languages {
namespace {

std::string checkstyle_settings(const Strings& names) {
    static const Strings for_beginners{"TypeName",
                                       "MethodName",
                                       "MemberName",
                                       "ParameterName",
                                       "LocalVariableName",
                                       "ConstantName",
                                       "LineLength",
                                       "OneStatementPerLine",
                                       "EmptyStatement",
                                       "EmptyCatchBlock",
                                       "UnusedImports",
                                       "SimplifyBooleanExpression",
                                       "StringLiteralEquality"};
    static const Strings of_whole_files{"LineLength", "FileLength", "FileTabCharacter",
                                        "NewlineAtEndOfFile", "JavadocPackage"};
    std::string outer;
    std::string inner;
    for (const std::string& name : names.empty() ? for_beginners : names) {
        (is_among(name, of_whole_files) ? outer : inner) +=
            fmt::format(R"(<module name="{}">{}</module>)", name,
                        name == "LineLength" ? R"(<property name="max" value="120"/>)" : "");
    }
    // Checkstyle holds this definition, and fetches nothing.
    return fmt::format(
        R"(<?xml version="1.0"?><!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" )"
        R"("configuration_1_3.dtd"><module name="Checker">{}<module name="TreeWalker">{}</module></module>)",
        outer, inner);
}

class Checkstyle : public Linter {
public:
    Extra tool() const override { return {"Checkstyle", "checkstyle", has_jar("checkstyle")}; }

    std::optional<std::vector<StyleRemark>> examine(sandbox::Sandbox& sandbox, const Files& code,
                                                    const StyleRules& rules) const override {
        require_tools(java());
        Strings command = Jdk().starting_directly(
            jar_paths({"checkstyle", "antlr", "antlr4-runtime", "commons-beanutils",
                       "commons-collections3", "commons-lang3", "commons-logging", "guava",
                       "picocli", "Saxon-HE", "reflections"}),
            "com.puppycrawl.tools.checkstyle.Main");
        command.insert(command.begin() + 1, "-Xmx512m");
        append(command, {"-c", "settings.xml"});
        sandbox::Run run = linter_run(command, code, {"checkstyle", "SuppressWarnings"});
        run.files.push_back(
            {"settings.xml", rules.settings.value_or(checkstyle_settings(rules.names))});
        const sandbox::Turn turn = sandbox.start(run);
        if (turn.state != sandbox::State::exited || contains(turn.errors, "while parsing file")) {
            return std::nullopt;
        }
        if (!contains(turn.output, "Audit done.")) {
            linter_failed(*this, turn.errors + turn.output);
        }
        return remarks_in(
            turn.output,
            R"(\[(?:WARN|ERROR)\] (?P<file>.+?):(?P<line>\d+)(?::\d+)?: (?P<text>.*) \[(?P<rule>\w+)\])");
    }
};

}  // namespace

const Linter& checkstyle() {
    static const Checkstyle linter;
    return linter;
}

}  // namespace grader::languages
