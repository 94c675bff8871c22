#include "tests/kinds/scenario/scenarios.hpp"

namespace grader::test {
namespace {

const std::string tray = R"(class Tray:
    def __init__(self):
        self.plates = []
    def put(self, width):
        self.plates.append(width)
    def has(self, width):
        return width in self.plates
    def take(self):
        if not self.plates: raise IndexError("empty")
        return self.plates.pop()
)";

std::string marks_for(const Strings& steps, const std::string& code,
                      const std::string& name = "a.py") {
    return without_messages(ShortRubric(scenarios(steps), "repair: false").verdicts(name, code));
}

}  // namespace

TEST_CASE("The reference does the work of a method that is only leant on", "[scenario]") {
    const ShortRubric rubric(
        scenarios({"t = Tray(); t.put(7); t.plates: [7]", "t = Tray(); t.put(7); t.has(7): true",
                   "t = Tray(); t.put(7); t.put(9); t.take(): 9; t.has(9): false"}),
        "reference: right.py\nrepair: false");
    rubric.write("right.py", tray);
    const auto marks = [&](const Strings& changes) {
        return without_messages(rubric.verdicts("a.py", changed(tray, changes)));
    };
    CHECK(marks({"append(width)", "append(0)"}) == "lost earned earned");
    CHECK(marks({"append(width)", "append(0)", "pop()", "pop(0)"}) == "lost earned lost");
    // The faulty `has` cannot show that the plate is gone, so the objects must.
    CHECK(marks({"width in self.plates", "self.plates"}) == "earned lost earned");
    CHECK(marks({"width in self.plates", "self.plates", ".pop()", "[-1]"}) == "earned lost review");
}

TEST_CASE("A fixed answer earns nothing, nor does the library's error for `own`", "[scenario]") {
    const Strings steps{"t = Tray(); t.put(7); t.has(7): true", "t = Tray(); t.has(7): false",
                        "t = Tray(); t.take(): {raises: own}"};
    CHECK(marks_for(steps, tray) == "earned earned earned");
    CHECK(marks_for(steps, changed(tray, {"width in self.plates", "False", "if not",
                                          "# if not"})) == "lost lost lost");
}

TEST_CASE("A field is set in place of a setter that is missing", "[scenario]") {
    CHECK(marks_for({"d = Dial(); d.set_level(3); d.level: 3",
                     "d = Dial(); d.set_level(8); d.is_loud(): true",
                     "d = Dial(); d.level = 8; d.is_loud(): true"},
                    "class Dial:\n    level = 0\n    def is_loud(self): return self.level > 5\n") ==
          "lost earned earned");
}

TEST_CASE("A method that prints stands in for the text form, once that is paid for", "[scenario]") {
    const Strings steps{"c = Clock(7); str(c): {holds: 7}", "c = Clock(12); str(c): {holds: noon}"};
    const std::string code =
        "class Clock:\n    def __init__(self, hour): self.hour = hour\n"
        "    def show(self): print('noon' if self.hour == 12 else self.hour)\n";
    CHECK(marks_for(steps, code) == "lost earned");
    CHECK(marks_for(steps, changed(code, {"show", "__str__"})) == "lost earned");
    CHECK(marks_for(steps, changed(code, {"noon", "12"})) == "lost lost");
}

TEST_CASE("Operators and the text form serve for methods, and a stub for neither", "[scenario]") {
    const Strings steps{"a = Rod(2); a.describe(): {holds: [2, a.cost()]}",
                        "a = Rod(2); b = Rod(5); a.add(b).length: 7",
                        "a = Rod(2); b = Rod(5); a + b; a.length: 2"};
    const std::string code = R"(class Rod:
    def __init__(self, length): self.length = length
    def cost(self): return self.length * 1.337
    def __str__(self): return f"{self.length} at {self.cost():.2f}"
    def __add__(self, other): return Rod(self.length + other.length)
)";
    CHECK(marks_for(steps, code) == "earned earned earned");
    CHECK(marks_for(steps, changed(code, {"{self.cost():.2f}", "9",
                                          "Rod(self.length + other.length)", "None"})) ==
          "lost lost lost");
}

TEST_CASE("A refusal is not earned by another order of arguments", "[scenario]") {
    CHECK(
        marks_for({"Ratio(3, 0): raises", "r = Ratio(3, 4); r.value(): 0.75"},
                  "class Ratio:\n    def __init__(self, x, y):\n        assert x != 0\n"
                  "        self.x, self.y = x, y\n    def value(self): return self.x / self.y\n") ==
        "lost earned");
}

TEST_CASE("Letters in a row are not taken for initials", "[scenario]") {
    CHECK(marks_for({"t = Tent(\"red\", 4, 9); t.hue: red; t.poles: 4; t.area: 9"},
                    "class Tent:\n    def __init__(self, a, b, c):\n"
                    "        self.hue, self.poles, self.area = a, b, c\n") == "earned");
}

TEST_CASE("Each of a constructor's scenarios answers for its own fields", "[scenario]") {
    const Strings steps{"k = Kart(4); k.number: 4", "k = Kart(4); k.laps: 0",
                        "k = Kart(4); k.lap(); k.laps: 1"};
    const std::string code = R"(class Kart:
    def __init__(self, number):
        self.number = number
        self.laps = 0
    def lap(self): self.laps += 1
)";
    CHECK(marks_for(steps, changed(code, {"laps = 0", "laps = 5"})) == "earned lost earned");
    CHECK(marks_for(steps, changed(code, {"laps = 0", "laps = 5", "= number", "= 0"})) ==
          "lost lost earned");
}

TEST_CASE("An object may come from a subclass or from a function", "[scenario]") {
    const Strings steps{"b = Bell(3); b.size: 3; b.ring(): 6"};
    CHECK(marks_for(steps, R"(import abc
class Bell(abc.ABC):
    def __init__(self, size): self.size = size
    def ring(self): return 2 * self.size
    @abc.abstractmethod
    def note(self): pass
class Handbell(Bell):
    def note(self): return "C"
)") == "earned");
    CHECK(
        marks_for(steps,
                  "function makeBell(size) { return { size, ring() { return 2 * this.size; } }; }",
                  "a.js") == "earned");
}

TEST_CASE("A faulty method is no excuse where it does what the reference's does", "[scenario]") {
    const std::string jar = R"(class Jar:
    def __init__(self): self.sweets = {}
    def put(self, kind, count): self.sweets[kind] = self.sweets.get(kind, 0) + count
    def kinds(self): return len(self.sweets)
)";
    const ShortRubric rubric(
        scenarios({R"(j = Jar(); j.put("a", 2); j.put("a", 3); j.sweets["a"]: 5)",
                   R"(j = Jar(); j.put("a", 2); j.kinds(): 1)"}),
        "reference: right.py\nrepair: false");
    rubric.write("right.py", jar);
    CHECK(without_messages(rubric.verdicts(
              "a.py", changed(jar, {"self.sweets.get(kind, 0) + ", "", "len(", "1 + len("}))) ==
          "lost lost");
}

TEST_CASE("An override is not charged for its parent's fault", "[scenario]") {
    CHECK(marks_for({"t = Taxi(); t.go(2); t.miles: 2", "t = Taxi(); t.go(2): 6",
                     "n = Night(); n.go(2): 12"},
                    R"(class Taxi:
    miles = 0
    def go(self, miles):
        self.miles += miles
        return miles + 3
class Night(Taxi):
    def go(self, miles): return 2 * super().go(miles)
)") == "earned lost review");
}

TEST_CASE("Any message will do for `prints: true`, but not from an idle method", "[scenario]") {
    const Strings steps{"u = Urn(); u.pour(2); u.cups: 3",
                        "u = Urn(); u.pour(9): {prints: true}; u.cups: 5"};
    const std::string head = "class Urn:\n    cups = 5\n    def pour(self, n):\n";
    const std::string code =
        head + "        if n > 5: print('Dry')\n        else: self.cups -= n\n";
    CHECK(marks_for(steps, code) == "earned earned");
    CHECK(marks_for(steps, changed(code, {"print('Dry')", "pass"})) == "earned lost");
    CHECK(marks_for(steps, head + "        print('pour')\n") == "lost lost");
}

TEST_CASE("Values are found in a list, and methods by the objects that they give", "[scenario]") {
    CHECK(
        marks_for({"s = Spot(4, 7); s.across: 4; s.down: 7", "s = Spot(4, 7); s.mirror().across: 7",
                   R"(s = Spot(4, 7); s.owner = "Zed"; s.is_free(): false)"},
                  R"(class Spot:
    def __init__(self, across, down): self.at, self.who = [across, down], None
    def flip(self): return Spot(self.at[1], self.at[0])
    def is_free(self): return self.who is None
)") == "earned earned earned");
}

TEST_CASE("A field is not taken by a name of another class's", "[scenario]") {
    CHECK(marks_for({R"(d = Dog("Rex", "Ann"); d.called: Rex; d.owner: Ann)",
                     R"(d = Dog("Rex", "Ann"); d.tag(): {holds: [Rex, Ann]})",
                     R"(h = Home("Oak"); h.name: Oak)"},
                    R"(class Pup:
    def __init__(self, a, b): self.name, self.who = a, b
    def tag(self): return self.name + " " + self.who
class Home:
    def __init__(self, name): self.name = name
)") == "earned earned earned");
}

TEST_CASE("An exception of the student's own may have any name", "[scenario]") {
    const Strings steps{"t = Tray(); t.take(): {raises: EmptyTrayError}"};
    CHECK(marks_for(steps, "class Bare(Exception): pass\n" +
                               changed(tray, {"IndexError", "Bare"})) == "earned");
    CHECK(marks_for(steps, tray) == "lost");
}

TEST_CASE("A C# stub that throws is unwritten, and no lack of ours", "[scenario]") {
    CHECK(marks_for(
              {"t = Tray(); t.take(): 3"},
              "class Tray { public int Take() { throw new System.NotImplementedException(); } }\n"
              "class P { static void Main() {} }",
              "a.cs") == "lost");
}

TEST_CASE("A source check knows a member by what it did in a scenario", "[scenario]") {
    Strings checks = scenarios({"b = Box(3); b.volume(): 27", "total_size([Box(2), Box(3)]): 5"});
    checks.emplace_back("source: {demonstrates: {creates: Box, prints: [volume, total_size]}}");
    checks.emplace_back("source: {calls: total_size}");
    const std::string code = R"(class Box:
    def __init__(self, size): self.size = size
    def vol_label(self): return "litres"
    def room(self): return self.size ** 3
def altogether(boxes): return sum(one.size for one in boxes)
print(Box(1).room(), altogether([]))
)";
    CHECK(without_messages(ShortRubric(checks, "repair: false").verdicts("a.py", code)) ==
          "earned earned earned earned");
}

TEST_CASE("A leading zero is needed only where it is written", "[scenario]") {
    const Strings steps{R"(c = Clock(5); str(c): {holds: "3:05"})",
                        "c = Clock(5); str(c): {holds: 5}"};
    const std::string code =
        "class Clock:\n    def __init__(self, m): self.m = m\n"
        "    def __str__(self): return f'3:{self.m:02}'\n";
    CHECK(marks_for(steps, code) == "earned earned");
    CHECK(marks_for(steps, changed(code, {":02}", "}"})) == "lost earned");
}

TEST_CASE("An initial rules out no order, and input at the top is not read", "[scenario]") {
    CHECK(marks_for({R"(b = Box("Rugs", 17); b.label: Rugs; b.weight: 17; b.heavier(): 18)"},
                    R"(class Box {
  constructor(w, kg) { this.label = w; this.weight = kg; }
  heavier() { return this.weight + 1; }
}
const typed = require("fs").readFileSync(0, "utf8");)",
                    "a.js") == "earned");
}

TEST_CASE("Neither a made-up value nor another order earns a mark", "[scenario]") {
    CHECK(marks_for({"k = Kart(4); k.fuel: 90"},
                    "class Kart:\n    def __init__(self, number, fuel): self.fuel = fuel\n"
                    "Kart(1, 90)\n") == "review");
    const std::string trips = R"(class Trip:
    def __init__(self, PLACE, DAYS): self.place, self.days = PLACE, DAYS
    def cost(self): return 2 * self.days
class Flight(Trip):
    def __init__(self, PLACE, DAYS, MILES):
        super().__init__(PLACE, DAYS)
        self.miles = MILES
    def cost(self): return 3 * self.miles
)";
    const ShortRubric rubric(
        scenarios({R"(t = Trip("Oak", 5); t.place: Oak; t.days: 5; t.cost(): 10)",
                   R"(f = Flight("Oak", 5, 7); f.cost(): 21)"}),
        "reference: right.py\nrepair: false");
    rubric.write("right.py", changed(trips, {"PLACE", "place", "DAYS", "days", "MILES", "miles"}));
    CHECK(without_messages(rubric.verdicts(
              "a.py", changed(trips, {"PLACE", "x", "DAYS", "y", "MILES", "z", "3 * self.miles",
                                      "3 * self.days"}))) == "earned lost");
}

TEST_CASE("A method that has its own job is no stand-in in a demonstration", "[scenario]") {
    Strings checks = scenarios({"k = Kart(); k.lap(); k.laps: 1"});
    checks.emplace_back("source: {demonstrates: {creates: Kart, calls: refuel}}");
    const std::string code =
        "class Kart:\n    laps = 0\n    def lap(self): self.laps += 1\nKart().lap()\n";
    CHECK(without_messages(ShortRubric(checks, "repair: false").verdicts("a.py", code)) ==
          "earned lost");
}

TEST_CASE("A fault in any of a method's effects is charged once", "[scenario]") {
    CHECK(marks_for(
              {"t = Till(); t.ring(4); t.sales: 1", "t = Till(); t.ring(4); t.ring(5); t.cash: 9",
               "t = Till(); t.ring(4); t.ring(6); t.average(): 5"},
              R"(class Till:
    sales = cash = 0
    def ring(self, price):
        self.sales += 1
        self.cash = price
    def average(self): return self.cash / self.sales
)") == "earned lost review");
}

}  // namespace grader::test
