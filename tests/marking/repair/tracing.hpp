#pragma once

#include "tests/support/short_rubric.hpp"

namespace grader::test {

/// A short rubric whose wrong answers are searched for repairs, as they are outside the tests.
struct TracedRubric : ShortRubric {
    using ShortRubric::ShortRubric;

    Finished searching(const Strings& arguments) const {
        Strings command{"env", "GRADER_NO_LINES=", program_path()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        Finished done = run(command);
        INFO(done.out << done.err);
        REQUIRE(done.status == 0);
        return done;
    }

    /// What the student reads.
    std::string feedback(const std::string& name, std::string_view code) const {
        return searching({"try", "rubric.yaml", write("answer/" + name, code)}).out;
    }

    /// For each criterion, its marks and then any line at fault: "0.9 line 3".
    Strings traces(const std::string& name, std::string_view code) const {
        const auto student = nlohmann::json::parse(
            searching({"try", "rubric.yaml", write("answer/" + name, code), "--json"}).out);
        Strings found;
        for (const nlohmann::json& line : student.at("sections").at(0).at("criteria")) {
            const double earned = line.at("earned");
            const bool is_between = earned > 0 && earned < line.at("max").get<double>();
            CHECK((line.at("verdict") == "partial") == is_between);
            found.push_back(format_number(earned) + (line.contains("fault")
                                                         ? " line " + line["fault"]["line"].dump()
                                                         : ""));
        }
        return found;
    }
};

inline const std::string place_table = R"(call:
          place(42, [1, 5, 10]): 3
          place(5, [1, 5, 10]): 1
          place(7, [1, 5, 10]): 2
          place(-5, [1, 5, 10]): 0
          place(0, [-5, -1, 3, 5, 7]): 2
          place(7, [-5, -1, 3, 5, 7]): 4
          place(100, []): 0)";

inline const std::string right_place = R"(def place(x, seq):
    for i in range(len(seq)):
        if x <= seq[i]:
            return i
    return len(seq)
)";

inline const std::string strict_place = R"(def place(item, items):
    for at, other in enumerate(items):
        if item < other:
            return at
    return len(items)
)";

}  // namespace grader::test
