#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// A rubric with one mark for each check, and the real command to try an answer against it.
struct ShortRubric : Workspace {
    /// Each check is one line of YAML, or several if the later ones are indented by 8 or more.
    explicit ShortRubric(const Strings& checks, const std::string& top_level = "") {
        std::string text = "format: 1\nid: short\ntotal: " + std::to_string(checks.size()) + "\n" +
                           top_level + "\nsections:\n  - id: all\n    title: All\n    criteria:\n";
        for (std::size_t index = 0; index < checks.size(); ++index) {
            text += "      - id: c" + std::to_string(index) +
                    "\n        title: A line\n        marks: 1\n        " + checks[index] + "\n";
        }
        write("rubric.yaml", text);
    }

    Finished attempt(const std::string& name, std::string_view code) const {
        return grader({"try", "rubric.yaml", write("answer/" + name, code), "--json"});
    }

    /// "earned" alone, or another verdict and its message, for each criterion.
    Strings verdicts(const std::string& name, std::string_view code) const {
        const Finished run = attempt(name, code);
        INFO(run.out << run.err);
        REQUIRE(run.status == 0);
        const nlohmann::json student = nlohmann::json::parse(run.out);
        Strings found;
        for (const nlohmann::json& line : student.at("sections").at(0).at("criteria")) {
            const std::string verdict = line.at("verdict");
            found.push_back(verdict == "earned"
                                ? verdict
                                : verdict + ": " + line.at("message").get<std::string>());
        }
        return found;
    }
};

}  // namespace grader::test
