#include "tests/kinds/source/asking.hpp"

namespace grader::test {
namespace {

const std::string jars = R"(class Jar:
    def __init__(self, sweets):
        if sweets < 0:
            raise ValueError("negative")
        self._sweets = sweets
    @property
    def sweets(self):
        return self._sweets
    @sweets.setter
    def sweets(self, number):
        if number > 99:
            raise ValueError("too many")
        self._sweets = number
    def take(self):
        self._sweets -= 1
        return self._sweets >= 0
    def weight(self):
        return 5 * self._sweets
a = Jar(1)
b = Jar(2)
)";

std::string shown(const std::string& question, const std::string& demonstration) {
    return Asking("{demonstrates: {creates: Jar, " + question + "}}")(jars + demonstration);
}

}  // namespace

TEST_CASE("A demonstration's printed objects are counted", "[source][demonstration]") {
    const std::string both = "prints: {Jar: 2}";
    CHECK(shown(both, "print(a)\nprint(b.sweets)") == "yes");
    CHECK(shown(both, "def show(all):\n    for one in all: print(one)\nshow([a, b])") == "yes");
    CHECK(shown(both, "print(a)\nprint(a)") == "no");
    CHECK(shown(both, "print(a)\nprint(b.take())") == "no");
}

TEST_CASE("A result is followed to the screen", "[source][demonstration]") {
    const std::string twice = "prints: {take: 2}";
    CHECK(shown(twice, "ok = a.take()\nprint(ok)\nif a.take(): print('again')") == "yes");
    CHECK(shown(twice, "a.take()\nprint(a.take())") == "no");
    CHECK(shown("prints: get_sweets", "print(f'{a.sweets}')") == "yes");
    CHECK(shown("calls: heal", "a.health = 3\nprint(a.health)") == "no");
    CHECK(shown("prints: weight", "w = a.weight()\nprint(a)") == "no");
}

TEST_CASE("A demonstration loops and adds up", "[source][demonstration]") {
    const std::string loop = "t = 0\nfor jar in [a, b]:\n";
    CHECK(shown("loop: true, totals: weight", loop + "    t += jar.weight()\nprint(t)") == "yes");
    CHECK(shown("totals: weight", "print(sum(j.weight() for j in (a, b)))") == "yes");
    CHECK(shown("totals: weight", loop + "    t = 0\n    t += jar.weight()\nprint(t)") == "no");
    CHECK(shown("totals: weight", loop + "    t = jar.weight()\nprint(t)") == "no");
    CHECK(shown("totals: weight", loop + "    t += jar.weight()\nprint('done')") == "no");
    CHECK(shown("loop: true", "def show(all):\n    for one in all: print(one)\nshow([a, b])") ==
          "yes");
    CHECK(shown("loop: true", "for n in range(3): print(a)") == "no");
}

TEST_CASE("A constructor's or a property's exception is caught", "[source][demonstration]") {
    const auto trying = [](const std::string& code) {
        return "try:\n    " + code + "\nexcept ValueError as error:\n    print(error)\n";
    };
    CHECK(shown("catches: Jar", trying("Jar(-1)")) == "yes");
    CHECK(shown("catches: Jar", "input('Name? ')\n" + trying("Jar(-1)")) == "yes");
    CHECK(shown("catches: Jar", "print(a)") == "no");
    CHECK(shown("refused: Jar", "print(a)") == "no");
    CHECK(shown("catches: set_sweets", trying("a.sweets = 100")) == "yes");
    CHECK(shown("catches: true", trying("a.sweets = 100")) == "yes");
    CHECK(shown("catches: true", "a.sweets = 100") == "no");
}

TEST_CASE("The exception's own message may be asked for", "[source][demonstration]") {
    const std::string trying = "try:\n    Jar(-1)\nexcept ValueError as error:\n    print";
    CHECK(shown("catches: Jar, message: true", trying + "(f'No: {error}')") == "yes");
    CHECK(shown("catches: Jar, message: true", trying + "('error')") == "no");
}

TEST_CASE("A loop may go through a list that an object holds", "[source][demonstration]") {
    CHECK(Asking("{demonstrates: {creates: Shelf, loop: true}}")(
              "class Shelf { jars = [1]; }\nconst s = new Shelf();\n"
              "s.jars.forEach((jar) => console.log(jar));",
              "a.js") == "yes");
}

}  // namespace grader::test
