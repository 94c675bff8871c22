#include "tests/kinds/call/tables.hpp"
#include "tests/program/mend/mending.hpp"

namespace grader::test {

TEST_CASE("A missing Python import is mended wherever the file has room", "[mend]") {
    Mending mending("python");
    const std::string root = "def root(n):\n    return math.sqrt(n)\n";
    for (const std::string& code : Strings{
             "print(math.sqrt(4))\n",
             "print(sqrt(4) + pi - pi)\n",
             "import math\nprint(sqrt(4))\n",
             "import math as m\nprint(math.sqrt(4))\n",
             "from math import sqrt\nprint(math.sqrt(4))\n",
             "from math import *\nprint(math.sqrt(4))\n",
             "'Roots.'\nfrom __future__ import annotations\nprint(math.sqrt(4))\n",
             "time.sleep(0)\nprint(random.choice([2.0]))\nsys.exit()\n",
             root + "print(root(4))\n",
             root + "\nif __name__ == '__main__':\n    print(root(4))\n",
             root + "if __name__ == '__main__':\n    print(root(4))\n",
             "for n in [4]:\n    print(f\"{sqrt(n)}\")\n",
         }) {
        INFO(code);
        const mend::Mended mended = mending(code);
        CHECK(mended.kinds() == Strings{"missing_import"});
        CHECK(mending.output_of(mended.copy) == "2.0");
        CHECK(mended.without("missing_import").sources().main().content == code);
    }
}

TEST_CASE("A name that the program gives, or that no module would, is not imported", "[mend]") {
    Mending mending("python");
    for (const std::string& code : Strings{
             "import math, os.path\nprint(math.pi, os.sep)\n",
             "from math import sqrt, e as pi\nprint(sqrt(pi))\n",
             "from math import *\nprint(sqrt(pi))\n",
             "from numpy import *\nprint(sqrt(pi), random.rand())\n",
             "import cmath as math\nprint(math.pi)\n",
             "pi = 3\ndef sqrt(n):\n    return n\nprint(sqrt(pi))\n",
             "def area(pi, time):\n    return pi * time.time\n",
             "print(string.upper(), time.hour, degrees, dict(pi=3))\n",
         }) {
        INFO(code);
        CHECK(mending(code).mends.empty());
    }
}

TEST_CASE("A missing import costs one mark, and unmended is named in the advice", "[mend]") {
    const Strings rows = calls({"root(4): 2", "root(9): 3", "turn(): 6.283185"});
    const std::string code = "def root(n): return math.sqrt(n)\ndef turn(): return 2 * pi\n";
    const Strings mended = ShortRubric(rows, "mend: true").verdicts("a.py", code);
    CHECK(without_messages(mended) == "lost earned earned");
    CHECK(contains(mended.at(0), "Add `import math`"));
    const Strings unmended = ShortRubric(rows).verdicts("a.py", code);
    CHECK(contains(unmended.at(0), "Add `import math`"));
    CHECK(contains(unmended.at(2), "Add `from math import pi`"));
}

}  // namespace grader::test
