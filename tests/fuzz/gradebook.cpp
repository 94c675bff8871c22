#include "grader/gradebook/gradebook.hpp"

#include "tests/fuzz/target.hpp"

void grader::fuzz::try_input(std::string_view input) {
    std::vector<store::StudentSummary> students;
    for (const auto& [id, name] : {std::pair{"48211", "Ann Lee"}, {"50711", "Zoë Sample"}}) {
        store::StudentSummary& student = students.emplace_back();
        student.id = student.shown_id = id;
        student.name = student.shown_name = name;
        student.max = 3;
        student.total = student.final_mark = 2.5;
    }
    const File file{"gradebook.csv", std::string(input)};
    const Strings columns = gradebook::grade_columns(file);
    const gradebook::Filled filled = gradebook::fill(
        file, students,
        {.column = columns.empty() ? "" : columns.back(), .scale = input.size() % 2 == 0});
    insist(filled.written > 0 || !filled.left_out.empty(), "a student is written or listed");
}
