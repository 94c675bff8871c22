#include "tests/kinds/call/tables.hpp"

namespace grader::test {
namespace {

/// Two tables that tell which function is meant, and one that a constant would pass.
struct Fares : ShortRubric {
    Fares()
        : ShortRubric(calls({"fare(1..3, 5|7): reference", "fare(-1, 5): -1",
                             "hours(10|20|30, 5): reference"}),
                      "reference: model.py") {
        write("model.py",
              "def fare(miles, rate): return -1 if miles < 0 else 2 + miles * miles * rate\n"
              "def hours(miles, speed): return miles / speed\n");
    }

    std::string marks(const std::string& code) const {
        return without_messages(verdicts("a.py", code));
    }

    std::string feedback(const std::string& code) const {
        return grader({"try", "rubric.yaml", write("answer/a.py", code)}).out;
    }
};

const std::string right_hours = "def hours(m, s): return m / s\n";

}  // namespace

TEST_CASE_METHOD(Fares, "A function under another name is known by its answers", "[call]") {
    const std::string code =
        "def base(m, r): return 2 + m * m * r\n"
        "def cost(m, r): return -1 if m < 0 else base(m, r)\n"
        "def how_long(m, s): return m / s\n";
    CHECK(marks(code) == "earned earned earned");
    CHECK(contains(feedback(code), "Your `cost` was marked as `fare`"));
    CHECK(verdicts("a.py", "def cost(m, r): return 2 + m * m * r\n").at(1) ==
          "lost: `cost(-1, 5)` gave 7; it should be -1.");
    CHECK(without_messages(verdicts("a.c",
                                    "int cost(int m, int r) { return m < 0 ? -1 : 2 + m * m "
                                    "* r; }\n")) == "earned earned lost");
}

TEST_CASE_METHOD(Fares, "A candidate that cannot be told goes to review", "[call]") {
    const Strings found = verdicts("a.py", "def cost(m, r): return -1 if m < 0 else m * r\n");
    CHECK(without_messages(found) == "lost review lost");
    CHECK(contains(found.at(0), "The right answers did not come from `cost` either."));
    CHECK(contains(found.at(1), "Your `cost` gives the right answers here"));
}

TEST_CASE_METHOD(Fares, "A function that has its own job stands in for no other", "[call]") {
    const std::string body = "(m, r): return -1 if m < 0 else 2 + m * m * r\n";
    CHECK(marks("def hours" + body) == "lost lost lost");
    CHECK(marks("def fare(m, r): return m + r\ndef cost" + body) == "lost lost lost");
    CHECK(marks("def how_long(m, s): return -1 if m < 0 else m / s\n") == "lost lost earned");
}

TEST_CASE("A table that a trivial function passes proves no name", "[call]") {
    const ShortRubric rubric(
        calls({"larger(5, 1): 5\nlarger(6, 1): 6\nlarger(7, 1): 7", "prime(4|6): falsy"}));
    CHECK(without_messages(rubric.verdicts(
              "a.py", "def first(a, b): return a\ndef show(n): print(n)\n")) == "review lost");
    const ShortRubric truths(calls({"prime(2|3|5|7): true\nprime(1|4|6|9): false"}));
    CHECK(truths.verdicts("a.py",
                          "def whole(n): return sum(n % d == 0 for d in range(1, n)) == 1\n") ==
          Strings{"earned"});
}

TEST_CASE_METHOD(Fares, "Another order of parameters is proved only by their names", "[call]") {
    const auto fare = [](const std::string& name, const std::string& first,
                         const std::string& second) {
        return right_hours + "def " + name + "(" + first + ", " + second + "): return -1 if " +
               second + " < 0 else 2 + " + second + " ** 2 * " + first + "\n";
    };
    CHECK(marks(fare("fare", "rate", "miles")) == "earned earned earned");
    CHECK(contains(feedback(fare("fare", "rate", "miles")), "in another order"));
    CHECK(marks(fare("cost", "r", "m")) == "earned earned earned");
    CHECK(marks(fare("fare", "x", "y")) == "review review earned");
    CHECK(contains(verdicts("a.py", fare("fare", "x", "y")).at(0), "read as `fare(y, x)`"));
    CHECK(marks(fare("fare", "miles", "rate")) == "lost lost earned");
}

}  // namespace grader::test
