#include "tests/kinds/scenario/scenarios.hpp"
#include "tests/support/marks.hpp"

namespace grader::test {
namespace {

struct Tanks : ShortRubric {
    Tanks()
        : ShortRubric(scenarios({
              "t = Tank(\"oil\", 40); t.fluid: oil; t.level: 40",
              "t = Tank(\"oil\", 40); t.get_level(): 40",
              "t = Tank(\"oil\", 40); t.fill(7); t.level: 47",
              "t = Tank(\"oil\", 40); spare = Tank(\"gas\", 3); t.fill(7); t.drain(2); "
              "t.get_level(): 45",
              "t = Tank(\"oil\", 40); t.drain(41): raises",
              "t = Tank(\"oil\", 40); t.fill(0|-3): refused; t.level: 40",
          })) {}

    /// A right answer, with some of its text replaced.
    static std::string code(const Strings& changes = {}) {
        return changed(R"(class Tank:
    def __init__(self, fluid, level):
        self.fluid = fluid
        self._level = level
    def get_level(self):
        return self._level
    def fill(self, amount):
        if amount <= 0:
            raise ValueError("too little")
        self._level += amount
    def drain(self, amount):
        if amount > self._level:
            raise ValueError("too much")
        self._level -= amount
)",
                       changes);
    }

    Strings found(const Strings& changes) const { return verdicts("a.py", code(changes)); }
    std::string marks(const Strings& changes) const { return without_messages(found(changes)); }
};

const std::string all_earned = "earned earned earned earned earned earned";

}  // namespace

TEST_CASE("One rubric's scenarios serve five languages", "[scenario]") {
    const auto students = mark_folder(Workspace(), source_path("fixtures/objects/rubric.yaml"),
                                      source_path("fixtures/objects/class"));
    REQUIRE(students.size() == 5);
    for (const auto& [language, marks] : students) {
        INFO(language);
        CHECK(marks.status == "marked");
        CHECK(marks.missed.empty());
    }
}

TEST_CASE_METHOD(Tanks, "Other names and orders are found by behaviour", "[scenario]") {
    const Strings renamed{"Tank",
                          "Vat",
                          "get_level",
                          "peek",
                          "_level",
                          "_n",
                          "fill",
                          "pour",
                          "drain",
                          "tap",
                          "self, fluid, level",
                          "self, level, fluid"};
    CHECK(marks(renamed) == all_earned);
    const std::string feedback =
        grader({"try", "rubric.yaml", write("answer/a.py", code(renamed))}).out;
    CHECK(contains(feedback, "`tap` was marked as `drain`"));
    CHECK(contains(feedback, "in another order"));
    CHECK(marks({"self, fluid, level", "self, number, fluid, level"}) == all_earned);
}

TEST_CASE_METHOD(Tanks, "Parameters that are mixed up are no other order", "[scenario]") {
    CHECK(marks({"fluid = fluid", "fluid = level", "_level = level", "_level = fluid"}) ==
          "lost earned earned earned earned earned");
}

TEST_CASE_METHOD(Tanks, "Feedback shows the steps that matter, in the student's names",
                 "[scenario]") {
    CHECK(found({"-= amount", "-= 1", "get_level", "getLevel"}).at(3) ==
          "lost: `t.getLevel()` gave 46; it should be 45. The grader ran:\n    `t = Tank(\"oil\", "
          "40)`\n"
          "    `t.fill(7)`\n    `t.drain(2)`\n    `t.getLevel()`");
}

TEST_CASE_METHOD(Tanks, "A fault costs the scenario that is about it", "[scenario]") {
    CHECK(marks({"self._level = level", "_level = level"}) ==
          "lost earned earned earned earned earned");
    CHECK(marks({"return self._level", "print(self._level)"}) ==
          "earned lost earned earned earned earned");
    CHECK(marks({"+= amount", "= amount"}) == "earned earned lost review earned earned");
    CHECK(marks({"def drain(self, amount):",
                 "def drain(self, amount): pass\n    def _old(self, amount):"}) ==
          "earned earned earned lost lost earned");
}

TEST_CASE_METHOD(Tanks, "A crash is no exception, and zero must be refused as others are",
                 "[scenario]") {
    CHECK(marks({"ValueError(\"too much\")", "TooMuch()"}) ==
          "earned earned earned earned lost earned");
    CHECK(marks({"amount <= 0", "amount < 0"}) == "earned earned earned earned earned lost");
    CHECK(marks({"raise ValueError(\"too little\")", "return"}) == all_earned);
}

TEST_CASE_METHOD(Tanks, "What the grader cannot call goes to review", "[scenario]") {
    CHECK(marks({"drain(self, amount)", "drain(self, amount, key)"}) ==
          "earned earned earned review review earned");
    CHECK(marks({"self._level -= amount", "self._level -= int(input())"}) ==
          "earned earned earned review earned earned");
    CHECK(marks({"class Tank:", "import lab_kit\nclass Tank(lab_kit.Part):"}) ==
          "review review review review review review");
}

TEST_CASE_METHOD(Tanks, "A missing method costs only its scenarios in C++", "[scenario]") {
    const Strings found = verdicts("a.cpp", R"(#include <string>
class Tank {
    std::string fluid;
    int level;
public:
    Tank(std::string f, int l) : fluid(f), level(l) {}
    int getLevel() { return level; }
    void fill(int amount) { if (amount > 0) level += amount; }
    void drain(int amount);
};
int main() { Tank("oil", 1).drain(1); }
)");
    CHECK(without_messages(found) == "earned earned earned lost lost earned");
    CHECK(found.at(3) == "lost: `Tank` has no method `drain`.");
}

TEST_CASE_METHOD(Tanks, "A method that does not compile costs once", "[scenario]") {
    const std::string code = R"(public class Tank {
    String fluid;
    int level;
    Tank(String f, int l) { fluid = f; level = l; }
    int getLevel() { return level; }
    void fill(int amount) { if (amount > 0) level += amount; }
    void drain(int amount) { level -= litres; }
}
)";
    const Strings found = verdicts("Tank.java", code);
    CHECK(without_messages(found) == "earned earned earned lost review earned");
    CHECK(contains(found.at(3), "litres"));
    write("rubric.yaml", read("rubric.yaml") + "syntax_errors: lose_all\n");
    CHECK(without_messages(verdicts("Tank.java", code)) == "lost lost lost lost lost lost");
}

TEST_CASE("A truth value is found under its opposite, and a setter in a property", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"d = Door(); d.open: false", "d = Door(); d.push(); d.open: true",
                   "d = Door(); d.set_width(3); d.width: 3", "Door(); Door.count: 1"}));
    CHECK(without_messages(rubric.verdicts("a.py", R"(class Door:
    TALLEST = 1
    def __init__(self):
        self.painted = False
        self.shut = True
        self.count = 1
    def push(self): self.shut = False
    @property
    def width(self): return self._width
    @width.setter
    def width(self, to): self._width = to
)")) == "earned earned earned lost");
}

TEST_CASE("A subclass's constructor costs once, and its empty method is no stub", "[scenario]") {
    const ShortRubric rubric(scenarios(
        {"a = Lamp(40); a.watts: 40; a.lit: false", "a = Lamp(40); a.press(); a.lit: true",
         "a = Dud(40, 2); a.watts: 40", "a = Dud(40, 2); a.press(); a.lit: false"}));
    CHECK(without_messages(rubric.verdicts("a.py", R"(class Lamp:
    def __init__(self, watts):
        self.watts = watts
        self.dark = True
    def press(self): self.dark = False
class Dud(Lamp):
    def __init__(self, watts, age): self.age = age
    def press(self): pass
)")) == "earned earned lost earned");
}

TEST_CASE("An array holds what its counter says, and a copy is no proof", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"r = Rack(); r.add(Cup(3)); len(r.cups): 1; r.cups[0].level: 3",
                   "r = Rack(); c = Cup(3); r.add(c); r.empty_all(); c.level: 0"}));
    CHECK(without_messages(rubric.verdicts("a.cpp", R"(int index;
struct Cup { int level; Cup(int l = 9) : level(l) {} };
class Rack {
    Cup cups[20];
    int cupCount = 0;
public:
    void add(Cup cup) { cups[cupCount++] = cup; }
    void emptyAll() { for (Cup& cup : cups) cup.level = 0; }
};
)")) == "earned review");
}

TEST_CASE("A later scenario may show the order that an earlier one could not", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"j = Job(14, 30); j.rate: 14; j.hours: 30", "j = Job(14, 30); j.pay(): 420",
                   "j = Job(14, 46); j.pay(): 560"}));
    for (const std::string parameters : {"per_hour, worked", "worked, per_hour"}) {
        CHECK(without_messages(rubric.verdicts(
                  "a.py", "class Job:\n    def __init__(self, " + parameters +
                              "): self.a, self.b = per_hour, worked\n"
                              "    def pay(self): return self.a * min(self.b, 40)\n")) ==
              "earned earned earned");
    }
}

TEST_CASE("Printing in place of returning costs a method once", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"g = Gate(); g.enter(): true", "g = Gate(); g.enter(); g.enter(): false"}));
    const std::string code =
        "class Gate:\n    used = False\n    def enter(self):\n        print('No' if self.used else "
        "'Come in')\n";
    CHECK(without_messages(rubric.verdicts("a.py", code + "        self.used = True\n")) ==
          "lost earned");
    CHECK(without_messages(rubric.verdicts("a.py", code)) == "lost lost");
}

TEST_CASE("A list that the constructor never made costs once", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"b = Bag(); len(b.things): 0", "b = Bag(); b.add(4); b.things: [4]"}));
    CHECK(without_messages(
              rubric.verdicts("a.py",
                              "class Bag:\n    def __init__(self): self.things = None\n"
                              "    def add(self, x): self.things.append(x)\n")) == "lost earned");
}

TEST_CASE("A program's own numbers settle which unit it means", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"p = Price(200); p.add_tax(either(5, 0.05)); p.amount: 210"}));
    const std::string code =
        "class Price:\n    def __init__(self, amount): self.amount = amount\n"
        "    def add_tax(self, rate): self.amount *= 1 + rate\n";
    CHECK(without_messages(rubric.verdicts("a.py", code)) == "earned");
    CHECK(without_messages(rubric.verdicts("a.py", code + "Price(1).add_tax(0.2)\n")) == "earned");
    CHECK(without_messages(rubric.verdicts("a.py", code + "Price(1).add_tax(20)\n")) == "lost");
}

TEST_CASE("A list is found although it is named like another member", "[scenario]") {
    const ShortRubric rubric(scenarios({"van = Van(); van.load(7); len(van.parcels): 1"}));
    CHECK(without_messages(rubric.verdicts(
              "a.py",
              "class Van:\n    def __init__(self): self.free, self.load = 9, []\n"
              "    def take(self, parcel): self.load.append(parcel)\n")) == "earned");
}

TEST_CASE("A wrong step is named with its line and its cure", "[scenario]") {
    const auto [steps, cure] = GENERATE(table<std::string, std::string>({
        {"box.size: 2", "`box` is not known; make it in an earlier step"},
        {"box = Box(2; box.size: 2", "expected `,` or `)`"},
        {"box = Box(2); box.grow()", "this scenario checks nothing"},
        {"box = Box(2); box.size: {print: 2}", "prints"},
        {"box = Box(1..9); box.grow(1..9): 2", "more than 36 runs"},
        {"box = Box(2); box.size: 2\n        about: grow", "this scenario never uses `grow`"},
        {"box = Box(-2): raises", "leave out `box =`"},
    }));
    const Finished run = ShortRubric(scenarios({steps})).attempt("a.py", "");
    INFO(run.err);
    CHECK(run.status == 2);
    CHECK(contains(run.err, "rubric.yaml:1"));
    CHECK(contains(run.err, cure));
}

}  // namespace grader::test
