#include "grader/text/tokens.hpp"

#include "grader/text/escapes.hpp"
#include "tests/support/catch.hpp"

namespace grader::test {

TEST_CASE("case, spacing, punctuation and colour are forgiven; other symbols are not", "[match]") {
    const auto [output, wanted, found] = GENERATE(table<std::string, std::string, bool>({
        {"THE  Sum,\nis: 5!", "the sum is 5", true},
        {"\x1b[1;31mWell\x1b[0m done", "well done", true},
        {"You can’t", "you cant", true},
        {"ÉTÉ", "été", true},
        {"total=5", "total = 5", true},
        {"It is 5.", "is 5", true},
        {"Level 3 - done (1-5)", "level 3 – done (1—5)", true},
        {"Total 3.3000000000000003", "total 3.3", true},
        {"Total 2.9999999999999996", "total 3.0", true},
        {"Total 3.30000001", "total 3.3", false},
        {"10000000000000001", "10000000000000000", false},
        {"summer", "sum", false},
        {"a - b", "a + b", false},
        {"is -5", "is 5", false},
        {"is 5.5", "is 5", false},
        {"15", "1.5", false},
    }));
    INFO(output);
    CHECK(text::holds(text::reduce(text::plain_text(output)), text::reduce(wanted)) == found);
}

TEST_CASE("numbers keep their sign, point and exponent", "[match]") {
    using Numbers = std::vector<double>;
    CHECK(text::numbers_in("5.0, -3 and .5; 1e+03") == Numbers{5, -3, 0.5, 1000});
    CHECK(text::numbers_in("7-2 ----4 wait...6") == Numbers{7, 2, 4, 6});
    CHECK(text::numbers_in("nan inf").empty());
    CHECK(text::numbers_in("£1,250") == Numbers{1, 250, 1250});
    CHECK(text::near_enough(3.15, 3.14, 0.01));
    CHECK_FALSE(text::near_enough(3.151, 3.14, 0.01));
}

}  // namespace grader::test
