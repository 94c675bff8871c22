#include "tests/marking/repair/tracing.hpp"

namespace grader::test {
namespace {

struct PartialRubric : TracedRubric {
    explicit PartialRubric(const Strings& checks = {place_table})
        : TracedRubric(checks, "partial: true\nreference: right.py") {
        write("right.py", right_place);
    }
};

TEST_CASE("each small fix costs a tenth, and a right answer nothing", "[repair]") {
    const PartialRubric rubric;
    CHECK(rubric.traces("a.py", right_place) == Strings{"1"});
    CHECK(rubric.traces("a.py", strict_place) == Strings{"0.9 line 3"});
    const std::string twice_wrong =
        replace_all(strict_place, "return len(items)", "print(len(items))");
    CHECK_THAT(rubric.feedback("a.py", twice_wrong),
               Has("2 small fixes would make `place` right, which costs 20%. That leaves 80%."));
    const std::string no_colon = replace_all(strict_place, "other:", "other");
    CHECK(rubric.traces("a.py", no_colon) == Strings{"0.8 line 3"});
}

TEST_CASE("a reference of one line neither costs nor gives much for its steps", "[repair]") {
    const TracedRubric rubric({"call: {total(1): 1, total(3): 6, total(4): 10, total(10): 55}"},
                              "partial: true\nreference: right.py");
    rubric.write("right.py", "def total(n):\n    return n * (n + 1) // 2\n");
    CHECK(rubric.traces("a.py",
                        "def total(n):\n    s = 0\n    for i in range(n):\n        s += i\n"
                        "    return s\n") == Strings{"0.85 line 3"});
    CHECK(rubric.traces("a.py", "def total(n):\n    return str(n)\n") == Strings{"0.1"});
}

TEST_CASE("repaired code pays for passing no test, and not for going its own way", "[repair]") {
    const PartialRubric rubric;
    const std::string counting =
        "def place(x, seq):\n    count = 0\n    for item in seq:\n        if item <= x:\n"
        "            count += 1\n    return count\n";
    CHECK(rubric.traces("a.py", counting) == Strings{"0.9 line 4"});
    CHECK_THAT(rubric.feedback("a.py", replace_all(right_place, "range(len(seq))", "range(seq)")),
               Has("it passes no test, which costs 5%. That leaves 85%."));
}

TEST_CASE("a step that has to be written for the student costs two fixes", "[repair]") {
    const TracedRubric rubric({"call: {digits(7): 7, digits(45): 9, digits(902): 11}"},
                              "partial: true\nreference: right.py");
    rubric.write("right.py",
                 "def digits(n):\n    s = 0\n    while n > 0:\n        s += n % 10\n"
                 "        n //= 10\n    return s\n");
    CHECK_THAT(rubric.feedback("a.py",
                               "def digits(n):\n    total = 0\n    last = 0\n    while n > 0:\n"
                               "        last = n % 10\n        total = total + last\n"
                               "    return total\n"),
               Has("One small fix would make `digits` right, which costs 20%. A step that has"));
}

TEST_CASE("only a criterion that asks gets part marks", "[repair]") {
    const TracedRubric rubric({place_table, "partial: true\n        " + place_table});
    CHECK(rubric.traces("a.py", strict_place) == Strings{"0 line 3", "0.9 line 3"});
    const PartialRubric excepted({place_table, "partial: false\n        " + place_table});
    CHECK(excepted.traces("a.py", strict_place) == Strings{"0.9 line 3", "0 line 3"});
}

TEST_CASE("a fault costs the same however the tests are divided", "[repair]") {
    Strings checks;
    for (const std::string& line : lines_of(place_table)) {
        checks.push_back("call:\n" + line);
    }
    checks.erase(checks.begin());
    CHECK_THAT(PartialRubric(checks).feedback("a.py", strict_place), Has("Total: 6.3/7"));
}

TEST_CASE("code that cannot be repaired earns for its tests and its steps", "[repair]") {
    const std::string code = R"(def place(x, seq):
    found = []
    for item in seq:
        if item * item > x * 3:
            found.append(str(item) * 2)
    return len("".join(found)) % 7 * 4
)";
    CHECK_THAT(PartialRubric().feedback("a.py", code),
               Has("No small fix was found for `place`. It passes 2 of 7 tests") &&
                   Has("steps of a model answer") && Has("◐"));
}

TEST_CASE("the doubt about a list of answers shows nothing of a hidden test", "[repair]") {
    const PartialRubric rubric(
        {"call: {'place(5, [1, 5, 10])': 1}", "hidden: true\n        " + place_table});
    const std::string listed =
        "def place(x, seq):\n    if x == 42:\n        return 3\n    if x == 5:\n        return 1\n"
        "    if x == 7:\n        return 2 if len(seq) == 3 else 4\n    return 2 if x == 0 else 0\n";
    CHECK_THAT(rubric.feedback("a.py", listed),
               Has("seems to hold a list of answers") && !Has("should give"));
}

TEST_CASE("a table earns nothing when further calls share the tests' answers", "[repair]") {
    const TracedRubric rubric(
        {"call: {'score([1, 2, 3])': 14, 'score([]) ': 0, 'score([4])': 16, 'score([2, 5])': 29}"},
        "partial: true\nreference: right.py");
    rubric.write("right.py", "def score(xs):\n    return sum(x * x for x in xs)\n");
    CHECK_THAT(rubric.feedback("a.py", "def score(xs):\n    return [0, 16, 29, 14][len(xs)]\n"),
               Has("Total: 0/1") && Has("seems to hold a list of answers"));
    CHECK(rubric.traces("a.py",
                        "def score(xs):\n    if len(xs) == 3: return 14\n"
                        "    if len(xs) == 1: return 16\n    return 0\n") == Strings{"0"});
}

TEST_CASE("a stub, a constant and a table of answers earn nothing", "[repair]") {
    const std::string listed =
        "def place(x, seq):\n    if x == 42:\n        return 3\n    if x == 5:\n        return 1\n"
        "    if x == 7:\n        return 2 if len(seq) == 3 else 4\n    if x == 0:\n        return "
        "2\n";
    const std::string code =
        GENERATE_COPY(as<std::string>(), "def place(x, seq):\n    pass\n",
                      "def place(x, seq):\n    return 0\n", "def other(x):\n    return x\n",
                      "def place(x, seq):\n    for v in seq:\n        if x < v:\n            x = "
                      "v\n    return 2\n",
                      listed);
    CAPTURE(code);
    CHECK(PartialRubric().traces("a.py", code) == Strings{"0"});
    // One that passes every test is shown up by a further call.
    if (code == listed) {
        CHECK_THAT(PartialRubric().feedback("a.py", listed + "    return 0\n"),
                   Has("Total: 0/1") && Has("seems to hold a list of answers"));
    }
}

}  // namespace
}  // namespace grader::test
