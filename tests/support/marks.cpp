#include "tests/support/marks.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace grader::test {

std::map<std::string, Marks> mark_folder(const Workspace& workspace, const std::string& rubric,
                                         const std::string& folder) {
    const Finished run = workspace.grader({"mark", rubric, folder, "-o", "out"});
    if (run.status != 0) {
        throw std::runtime_error(fmt::format("exit {}: {}{}", run.status, run.out, run.err));
    }
    const auto results = nlohmann::json::parse(workspace.read("out/results.json"));
    std::map<std::string, Marks> all;
    for (const auto& student : results.at("students")) {
        Marks& marks = all[student.at("id")];
        marks.status = student.at("status");
        Strings missed;
        for (const auto& section : student.at("sections")) {
            marks.sections[section.at("id")] = {section.at("earned"), section.at("pending")};
            for (const auto& criterion : section.at("criteria")) {
                const std::string id = criterion.at("id");
                marks.messages[id] = criterion.at("message");
                if (criterion.at("verdict") != "earned") {
                    missed.push_back(id + (criterion.at("verdict") == "review" ? "?" : ""));
                }
            }
        }
        marks.missed = join(missed, " ");
    }
    return all;
}

Marks mark_by_criteria(const Workspace& workspace, const File& answer, const Strings& criteria,
                       const std::string& top) {
    std::string rubric = fmt::format(
        "format: 1\nid: t\ntotal: {}\n{}\nsections:\n- id: s\n  criteria:\n", criteria.size(), top);
    for (const std::string& criterion : criteria) {
        rubric += "  - {marks: 1, " + criterion + "}\n";
    }
    workspace.write("class/one/" + answer.path, answer.content);
    return mark_folder(workspace, workspace.write("rubric.yaml", rubric), "class").at("one");
}

}  // namespace grader::test
