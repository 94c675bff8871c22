#pragma once

#include <nlohmann/json.hpp>

#include "grader/intake/register.hpp"
#include "tests/intake/helpers.hpp"

namespace grader::test {

/// Takes `download.zip` and `gradebook.csv` through the real commands.
struct PlatformClass : Workspace {
    static constexpr const char* adds = "print(int(input()) + int(input()))\n";
    static constexpr const char* half_right = "print(abs(int(input()) + int(input())))\n";
    const Strings late_rule{"--deadline", "2026-10-12 23:59", "--late-penalty", "1/day"};

    void use_case(const std::string& name) const {
        fs::copy(source_path("fixtures/platforms/cases/" + name), path());
    }

    std::string mark(const Strings& flags = {}, bool with_roster = true) const {
        Strings words{"env",
                      "TZ=UTC",
                      program_path(),
                      "mark",
                      source_path("fixtures/platforms/rubric.yaml"),
                      "download.zip",
                      "-o",
                      "out"};
        if (with_roster && fs::exists(path("gradebook.csv"))) {
            words.insert(words.end(), {"--roster", "gradebook.csv"});
        }
        words.insert(words.end(), flags.begin(), flags.end());
        const Finished marked = run(words);
        INFO(marked.out << marked.err);
        REQUIRE(marked.status == 0);
        return marked.out + marked.err;
    }

    Finished fill() const {
        return grader({"export", "out", "--gradebook", "gradebook.csv", "-o", "filled.csv"});
    }

    /// The exported cells of one column, with a bar between students.
    std::string exported(const std::string& heading) const {
        const Finished filled = fill();
        INFO(filled.out << filled.err);
        REQUIRE(filled.status == 0);
        const intake::Register book = intake::parse_register(read("filled.csv"), "filled.csv");
        Strings cells;
        for (const std::size_t row : book.rows) {
            cells.push_back(
                book.table.rows[row].cells.at(book.table.column({heading}).value_or(99)));
        }
        return join(cells, "|");
    }

    /// "NAME=TOTAL" for each student in the results.
    std::string totals() const {
        const auto results = nlohmann::json::parse(read("out/results.json"));
        Strings all;
        for (const auto& student : results["students"]) {
            const auto& total = student["total"];
            all.push_back(student["name"].get<std::string>() + "=" +
                          (total.is_null() ? "" : format_number(total.get<double>())));
        }
        return join(all, " ");
    }
};

}  // namespace grader::test
