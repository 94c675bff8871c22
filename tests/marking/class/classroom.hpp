#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace grader::test {

/// A rubric of three marks, a class in `class/`, and the real command to mark it into `out/`.
struct Classroom : Workspace {
    static constexpr std::string_view rubric = R"(format: 1
id: double
title: Double a number
total: 3
sections:
  - id: sums
    title: Sums
    criteria:
      - id: two
        title: Doubles two
        marks: 2
        stdin: "2\n"
        stdout: "4\n"
      - id: five
        title: Doubles five
        marks: 1
        stdin: "5\n"
        stdout: "10\n"
)";
    static constexpr std::string_view doubles = "print(int(input()) * 2)\n";   ///< 3 marks.
    static constexpr std::string_view squares = "print(int(input()) ** 2)\n";  ///< 2 marks.
    /// No marks, and different evidence each time that it runs.
    static constexpr std::string_view babbles = "import os\nprint(os.urandom(8).hex())\n";

    Classroom() {
        write("rubric.yaml", rubric);
        write("class/s1.py", doubles);
        write("class/s2.py", squares);
    }

    Finished try_marking(const Strings& flags = {}, const std::string& from = "class",
                         const std::string& into = "out") const {
        Strings arguments{"mark", "rubric.yaml", from, "-o", into};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        return grader(arguments);
    }

    /// Marking must succeed. Returns what it printed.
    std::string mark(const Strings& flags = {}, const std::string& from = "class",
                     const std::string& into = "out") const {
        const Finished run = try_marking(flags, from, into);
        INFO(run.err);
        REQUIRE(run.status == 0);
        return run.out;
    }

    nlohmann::json results(const std::string& folder = "out") const {
        return nlohmann::json::parse(read(folder + "/results.json"));
    }

    /// One field of every student, as "s1=3 s2=2".
    std::string each(const std::string& field, const std::string& folder = "out") const {
        Strings parts;
        const nlohmann::json students = results(folder).at("students");
        for (const nlohmann::json& student : students) {
            const nlohmann::json value = student.value(field, nlohmann::json());
            parts.push_back(student.at("id").get<std::string>() + "=" +
                            (value.is_string() ? value.get<std::string>() : value.dump()));
        }
        return join(parts, " ");
    }
};

}  // namespace grader::test
