#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// A rubric of one mark for each of `criteria`, which are YAML keys on one line.
inline std::string rubric_of_criteria(const Strings& criteria) {
    std::string text =
        "format: 1\nid: faults\ntitle: Faults\ntotal: " + std::to_string(criteria.size()) +
        "\nsections:\n  - id: all\n    title: All\n    criteria:\n";
    int number = 0;
    for (const std::string& keys : criteria) {
        text +=
            "      - {id: c" + std::to_string(++number) + ", title: T, marks: 1, " + keys + "}\n";
    }
    return text;
}

/// "VERDICT: MESSAGE", from the real command.
inline std::string outcome_for(const std::string& keys, const std::string& code,
                               const std::string& name = "answer.py") {
    const Workspace space;
    space.write("rubric.yaml", rubric_of_criteria({keys}));
    const Finished tried = space.grader({"try", ".", space.write(name, code), "--json"});
    INFO(tried.err);
    REQUIRE(tried.status == 0);
    const auto result = nlohmann::json::parse(tried.out)["sections"][0]["criteria"][0];
    return result["verdict"].get<std::string>() + ": " + result["message"].get<std::string>();
}

inline std::string verdict_for(const std::string& keys, const std::string& code,
                               const std::string& name = "answer.py") {
    return split(outcome_for(keys, code, name), ':').front();
}

}  // namespace grader::test
