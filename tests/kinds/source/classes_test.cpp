#include "tests/kinds/source/asking.hpp"

namespace grader::test {
namespace {

const Files tanks = {{"tank.py", R"(
class Tank:
    def __init__(self, label, level):
        self.label = label
        self._level = level
    def drain(self, litres):
        if litres > self._level:
            raise ValueError("Too much")
        self._level -= litres
    def __str__(self):
        return f"{self.label} {self._level}"
class LeakyTank(Tank):
    def __init__(self, label, level, rate):
        super().__init__(label, level)
        self._rate = rate
    def drain(self, litres):
        super().drain(litres + self._rate)
tank = Tank("A", 10)
tank.drain(3)
print(tank)
try:
    tank.drain(50)
except ValueError as error:
    print(error)
)"},
                     {"Main.java", R"(
class Tank {
    String label;
    private int level;
    Tank(String label, int level) { this.label = label; setLevel(level); }
    private void setLevel(int value) { level = value; }
    void drain(int litres) { if (litres > level) throw new RuntimeException("No"); else level -= litres; }
    public String toString() { return label + level; }
}
class LeakyTank extends Tank {
    private int rate;
    LeakyTank(String label, int level, int r) { super(label, level); rate = r; }
    void drain(int litres) { super.drain(litres + rate); }
}
public class Main { public static void main(String[] a) {
    Tank tank = new Tank("A", 10);
    tank.drain(3);System.out.println(tank);
    try { tank.drain(50); } catch (Exception e) { System.out.println("Refused"); }
} }
)"},
                     {"Program.cs", R"(
using System;
class Tank {
    public string Label { get; set; }
    public int Level { get; private set; }
    public Tank(string label, int level) { Label = label; Level = level; }
    public virtual void Drain(int litres) { if (litres > Level) throw new Exception(); Level -= litres; }
    public override string ToString() => Label + Level;
}
class LeakyTank : Tank {
    int rate;
    public LeakyTank(string label, int level, int rate) : base(label, level) { this.rate = rate; }
    public override void Drain(int litres) { base.Drain(litres + rate); }
}
class Program { static void Main() {
    var tank = new Tank("A", 10);
    tank.Drain(3);
    Console.WriteLine($"{tank.Level} left");
    try { tank.Drain(50); } catch { Console.WriteLine("Refused"); }
} }
)"},
                     {"main.cpp", R"(
#include <iostream>
class Tank {
    int m_level;
public:
    std::string label;
    Tank(std::string name, int level);
    virtual void drain(int litres);
    std::string toString() { return label + std::to_string(m_level); }
};
Tank::Tank(std::string name, int level) : m_level(level), label{name} {}
void Tank::drain(int litres) { if (litres > m_level) throw 1; this->m_level -= litres; }
class LeakyTank : public Tank {
    int rate;
public:
    LeakyTank(std::string label, int level, int rate) : Tank(label, level), rate(rate) {}
    void drain(int litres) { Tank::drain(litres + rate); }
};
int main() {
    Tank tank("A", 10);
    tank.drain(3);
    std::cout << tank.toString() << std::endl;
    try { tank.drain(50); } catch (int) { std::cout << "Refused"; }
}
)"},
                     {"main.js", R"(
class Tank {
  #level
  constructor(label, level) { this.label = label; this.#level = level }
  drain(litres) {
    if (litres > this.#level) throw new Error("No")
    this.#level -= litres
  }
  toString() { return this.label + this.#level }
}
class LeakyTank extends Tank {
  constructor(label, level, rate) { super(label, level); this._rate = rate }
  drain(litres) { super.drain(litres + this._rate) }
}
const tank = new Tank("A", 10)
tank.drain(3)
console.log(`${tank}`)
try { tank.drain(50) } catch (error) { console.log(error.message) }
)"}};

const std::string& python_tank = tanks.front().content;

std::string tank_with(std::string_view from, std::string_view to) {
    REQUIRE(contains(python_tank, from));
    return replace_all(python_tank, from, to);
}

}  // namespace

TEST_CASE("A class's structure is read by each language's convention", "[source][classes]") {
    const auto& [question, expected] = GENERATE(table<std::string, std::string>({
        {"{class: Tank, constructor: [label, level], private: level, methods: drain}", "yes"},
        {"{class: Tank, overrides: text_form}", "yes"},
        {"{class: LeakyTank, extends: Tank, passes_up: [label, level], stores: rate}", "yes"},
        {"{class: LeakyTank, overrides: drain, calls_parent: drain, private: all}", "yes"},
        {"{demonstrates: {creates: Tank, calls: drain, prints: true}}", "yes"},
        {"{demonstrates: {creates: LeakyTank}}", "no"},
        {"{demonstrates: {creates: Tank, calls: {drain: 2}}}", "yes"},
        {"{demonstrates: {creates: Tank, calls: {drain: 3}}}", "no"},
        {"{demonstrates: {creates: {Tank: 2}}}", "no"},
        {"{demonstrates: {creates: [Tank, Tank]}}", "no"},
        {"{class: LeakyTank, calls: drain}", "yes"},
        {"{class: Tank, calls: drain}", "no"},
        {"{class: Tank, private: label}", "no"},
        {"{class: Tank, private: all}", "no"},
        {"{class: Tank, constructor: [label, level, colour]}", "no"},
        {"{class: Tank, extends: LeakyTank}", "no"},
        {"{class: Tank, overrides: drain}", "no"},
        {"{class: Tank, calls_parent: drain}", "no"},
        {"{class: Tank, static: drain}", "no"},
        {"{class: Tank, abstract: true}", "no"},
        {"{class: LeakyTank, passes_up: [label, level, rate]}", "no"},
    }));
    Asking asking(question);
    for (const File& file : tanks) {
        INFO(question << " of " << file.path);
        CHECK(asking(file.content, file.path) == expected);
    }
}

TEST_CASE("A constructor stores a value only in its object", "[source][classes]") {
    Asking asking("{class: Tank, constructor: [label, level]}");
    CHECK(asking(tank_with("self.label = label", "label = label")) == "no");
    CHECK(asking(tank_with("self._level = level", "self._level = 0")) == "no");
    CHECK(asking(tank_with("__init__", "_init_")) == "no");
    CHECK(asking(tank_with("self._level = level", "n = int(level); self._level = n")) == "yes");
    CHECK(asking(tank_with("self._level = level", "setattr(self, 'n', level)")) == "unsure");
    CHECK(asking("@dataclass\nclass Tank:\n    label: str\n    level: int\n") == "yes");
    CHECK(asking("class Tank { String label; int level;\n"
                 "Tank(String label, int level) { label = label; this.level = level; } }",
                 "Tank.java") == "no");
}

TEST_CASE("Classes and fields with other names are those that are left over", "[source][classes]") {
    Asking asking("{class: LeakyTank, extends: Tank, private: rate}");
    const std::string renamed = replace_all(tank_with("LeakyTank", "Sieve"), "Tank", "Barrel");
    CHECK(asking(renamed) == "yes");
    CHECK(asking(replace_all(renamed, "_rate", "_drip")) == "unsure");
    CHECK(asking(renamed + "class Bucket(Barrel):\n    size = 1\n") == "unsure");
    CHECK(asking(replace_all(python_tank, "Tank", "Barrel") +
                 "class Bucket(Barrel):\n    size = 1\n") == "yes");
    CHECK(asking(tank_with("LeakyTank(Tank)", "LeakyTank")) == "no");
    CHECK(asking("class Tank:\n    def drain(self):\n        print(1)\n") == "no");
}

TEST_CASE("A method that only hides its parent's does not override it", "[source][classes]") {
    Asking asking("{class: LeakyTank, overrides: drain}");
    CHECK(asking(replace_all(tanks[2].content, "override void", "new void") +
                     "class Farm { Tank spare = new LeakyTank(\"B\", 1, 2); }",
                 "a.cs") == "no");
    const std::string hidden = replace_all(tanks[3].content, "virtual ", "");
    CHECK(asking(hidden + "void use(Tank& any) { any.drain(1); }", "a.cpp") == "no");
    CHECK(asking(hidden, "a.cpp") == "unsure");
    CHECK(asking(tank_with("super().drain(litres + self._rate)", "pass")) == "no");
    CHECK(asking("class Tank:\n    def drain(self): go()\n    def show(self): go()\n"
                 "class LeakyTank(Tank):\n    def show(self): go()\n") == "no");
}

TEST_CASE("A demonstration prints its result after the calls", "[source][classes]") {
    Asking asking("{demonstrates: {creates: Tank, calls: drain, prints: true}}");
    CHECK(asking(tank_with("print(tank)", "print('A 7')")) == "no");
    CHECK(asking(tank_with("tank.drain(3)\nprint(tank)", "print(tank)\ntank.drain(3)")) == "no");
    CHECK(asking(tank_with("print(tank)", "text = str(tank)\nprint(text)")) == "yes");
    CHECK(asking(tank_with("tank.drain", "print")) == "no");
    CHECK(asking(tank_with("drain", "pour_away")) == "yes");
    CHECK(asking(replace_all(tanks[3].content, "(\"A\", 10)", "(label, level)"), "a.cpp") == "yes");
}

TEST_CASE("Objects are followed through collections", "[source][classes]") {
    Asking asking("{demonstrates: {creates: {Tank: 3}, prints: true}}");
    const std::string classes = python_tank.substr(0, python_tank.find("tank = "));
    CHECK(asking(classes +
                 "all = [Tank(n, 1) for n in 'abc']\nfor one in all:\n    print(one)\n") == "yes");
    CHECK(asking(classes + "all = []\ndef add():\n    all.append(Tank('a', "
                           "1))\nadd()\nadd()\nadd()\nprint(all[0])\n") == "yes");
    CHECK(asking(classes + "print(Tank('a', 1), LeakyTank('b', 1, 1))\n") == "no");
}

TEST_CASE("An operator is a call of its method", "[source][classes]") {
    Asking asking("{demonstrates: {creates: Tank, calls: add, prints: true}}");
    const std::string tank =
        "class Tank:\n    def __add__(self, other):\n        return self\none = Tank()\n";
    CHECK(asking(tank + "both = one + Tank()\nprint(both)\n") == "yes");
    CHECK(asking(tank + "print(one, 1 + 2)\n") == "no");
}

TEST_CASE("A field is known by its getter, in a class of the older kind too", "[source][classes]") {
    Asking asking("{class: Tank, private: level, constructor: label}");
    const std::string tank =
        "function Tank(label) { this.label = label; this._n = 0 }\n"
        "Tank.prototype.getLevel = function () { return this._n }\n";
    CHECK(asking(tank, "a.js") == "yes");
    CHECK(asking(replace_all(tank, "_n", "n"), "a.js") == "no");
}

TEST_CASE("A refusal in a demonstration is seen in every language", "[source][classes]") {
    Asking asking("{demonstrates: {creates: Tank, catches: drain}}");
    for (const File& file : tanks) {
        INFO(file.path);
        CHECK(asking(file.content, file.path) == "yes");
        CHECK(asking(replace_all(file.content, "(50)", "(5)"), file.path) == "unsure");
    }
}

TEST_CASE("A refusal must be tried, survived and shown", "[source][classes]") {
    Asking asking("{demonstrates: {creates: Tank, refused: drain, above: 0}}");
    const std::string classes = python_tank.substr(0, python_tank.find("try:"));
    const std::string polite =
        replace_all(classes, "raise ValueError(\"Too much\")", "print('Too much'); return");
    CHECK(asking(polite + "tank.drain(50)\n") == "yes");
    CHECK(asking(polite + "tank.drain(5)\nprint('Too much')\n") == "no");
    CHECK(asking(classes + "tank.drain(50)\n") == "no");
    CHECK(asking(tank_with("print(error)", "pass\nprint(tank)")) == "no");
    CHECK(asking(tank_with("except ValueError", "except KeyError")) == "no");
    CHECK(asking(classes + "attempt(tank.drain, 50)\n") == "unsure");
    CHECK(asking(tank_with("(50)", "(-50)")) == "no");
    CHECK(asking(tank_with("(50)", "(int(input()))")) == "yes");
    CHECK(asking(tank_with("print(tank)", "print(tank.nothing)")) == "yes");
}

TEST_CASE("A class's constant is static, and its `main` is none of its methods", "[source]") {
    CHECK(Asking("{class: Dial, static: top, literal_never: 11}")(
              "class Dial { const int Top = 11; int at; void Up() { at = Top; }\n"
              "  static void Main() { System.Console.WriteLine(11); } }",
              "a.cs") == "yes");
}

TEST_CASE("A student's own exception is not taken for the library's", "[source]") {
    CHECK(Asking("{class: EmptyError, extends: Exception}")("class RanOut(Exception): pass\n") ==
          "yes");
}

TEST_CASE("Fields that cannot be read from the code are not called absent", "[source]") {
    CHECK(Asking("{class: Dial, private: level}")(
              "class Dial:\n    def __init__(s): s._level = 0\n") == "unsure");
}

}  // namespace grader::test
