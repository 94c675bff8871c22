#include "grader/report/pages/for_teacher.hpp"

#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("a message for the student is reworded for the teacher", "[class-page]") {
    const auto [written, shown] = GENERATE(table<std::string, std::string>({
        {"Your teacher will judge whether your loop ends.",
         "Please judge whether their loop ends."},
        {"It has too many, so a teacher will look.", "It has too many, so please look."},
        {"It could not be marked, so a teacher decides it.",
         "It could not be marked, so you decide it."},
        {"After you typed `your name`, your program printed \"Your turn\".",
         "After the grader typed `your name`, their program printed \"Your turn\"."},
        {"You handed in a picture. Hand in its source code.",
         "They handed in a picture. Ask them for its source code."},
        {"Your `open", "Their `open"},
    }));
    CHECK(report::for_teacher(written) == shown);
}

TEST_CASE("a rubric's own question for the teacher is not reworded", "[class-page]") {
    const Evidence question{.message = "Is it to your taste?", .doubt = Unsure::question};
    CHECK(report::for_teacher(question) == question);
}

}  // namespace grader::test
