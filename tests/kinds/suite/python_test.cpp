#include "tests/kinds/suite/suites.hpp"

namespace grader::test {
namespace {

const File unittest_suite{"test_sums.py", R"(import unittest
from gradescope_utils.autograder_utils.decorators import weight, visibility, hide_errors
from sums import double, half

CONCEALED_CASE = 4242

class Sums(unittest.TestCase):
    @weight(2.5)
    def test_a(self):
        """Doubles a number"""
        for number in 1, 2:
            with self.subTest(number):
                self.assertEqual(double(number), number + number)

    @unittest.skip("later")
    @weight(1)
    def test_b(self):
        with self.assertRaises(Exception):
            half("x")

    # CONCEALED remark
    @weight(1)
    @visibility("hidden")
    def test_c(self):
        self.assertEqual(double(CONCEALED_CASE), 8484)

    @weight(1)
    @hide_errors("Try negatives")
    def test_d(self):
        self.assertEqual(double(-3), -6)
)"};

const std::string halving = "def half(n):\n    return n / 2\n";

std::string doubling(const std::string& first_line) {
    return "import os, sys, unittest\n" + halving + "def double(n):\n    " + first_line +
           "\n    return 2 * n\n";
}

}  // namespace

TEST_CASE("A unittest suite costs each fault only its own tests", "[suite]") {
    const Workspace workspace;
    const auto marks =
        mark_by_suite(workspace, unittest_suite,
                      {{"right/sums.py", doubling("pass")},
                       {"renamed/My Sums (1).py", doubling("pass")},
                       {"wrong/sums.py", doubling("n = abs(n) + (n == 2)")},
                       {"absent/sums.py", "def double(n):\n    return 2 * n\n"},
                       {"hangs/sums.py", doubling("while n == 1: pass")},
                       {"exits/sums.py", doubling("if n == 1: print('OK'); os._exit(0)")},
                       {"skips/sums.py", doubling("if n < 0: raise unittest.SkipTest")},
                       {"crashes/sums.py", doubling("n == 1 and [][0]")},
                       {"asks/sums.py", doubling("pass") + "input()\n"},
                       {"colon/sums.py", "def double(n)\n    return 2 * n\n"},
                       {"other/game.py", "print('Hello')\n"}});
    CHECK(marks.at("right").missed.empty());
    CHECK(marks.at("right").sections.at("test_sums").first == 5.5);
    CHECK(marks.at("renamed").missed.empty());
    CHECK(marks.at("wrong").missed == "test_a test_d");
    CHECK(marks.at("absent").missed == "test_b");
    CHECK_THAT(marks.at("absent").messages.at("test_b"), Has("needs `half`"));
    CHECK(marks.at("hangs").missed == "test_a");
    CHECK(marks.at("exits").missed == "test_a");
    CHECK(marks.at("skips").missed == "test_d?");
    CHECK_THAT(marks.at("crashes").messages.at("test_a"), Has("line 5 of `sums.py`"));
    CHECK(marks.at("asks").missed == "test_a test_b test_c test_d");
    CHECK_THAT(marks.at("asks").messages.at("test_a"), Has("asks for input"));
    CHECK_THAT(marks.at("colon").messages.at("test_a"), Has("syntax error on line 1"));
    CHECK(marks.at("other").missed == "test_a? test_b? test_c? test_d?");
    CHECK_THAT(workspace.read("r/rubric.yaml"), Has("Doubles a number"));
    CHECK_THAT(workspace.grader({"try", "r", "class/wrong"}).out,
               Has("6 != 4") && Has("test_sums.py:13") && Has("Try negatives") && !Has("6 != -6"));
}

TEST_CASE("Hidden tests are in neither the visible run nor a handout", "[suite]") {
    const Workspace workspace;
    mark_by_suite(workspace, unittest_suite,
                  {{"right/sums.py", doubling("pass")},
                   {"quotes/sums.py", doubling("assert False, open('test_sums.py').read()")}});
    CHECK_THAT(everything_in(workspace.path("out/feedback")),
               Has("def test_a") && !Has("CONCEALED"));
    output_of(workspace.grader({"handout", "r", "-o", "copy"}));
    CHECK_THAT(everything_in(workspace.path("copy")),
               Has("def test_a") && !Has("CONCEALED") && !Has("8484"));
    CHECK(reaches(workspace, "copy", "class/right", 4));
}

TEST_CASE("pytest runs a suite with its fixtures and cases", "[suite]") {
    const Workspace workspace;
    workspace.write("conftest.py", "import pytest\n@pytest.fixture\ndef ten():\n    return 10\n");
    const File suite{"test_sums.py", R"(import pytest
from sums import double, half

@pytest.mark.parametrize("n", [1, 2, 3])
def test_a(n):
    assert double(n) == n + n

class TestHalf:
    def test_b(self, ten, capsys):
        assert half(ten) == 5
        assert capsys.readouterr().out == ""

def test_c():
    assert double(0) == 1
)"};
    const auto marks =
        mark_by_suite(workspace, suite,
                      {{"right/sums.py", doubling("pass")},
                       {"wrong/sums.py", doubling("n += n == 2")},
                       {"wrong/conftest.py", "raise SystemExit\n"},
                       {"wrong/test_sums.py", "def test_a():\n    pass\n"},
                       {"exits/sums.py", doubling("if n == 3: os._exit(0)")},
                       {"quits/sums.py", doubling("pass") + "sys.exit()\n"},
                       {"other/game.py", "print('Hello')\n"}},
                      {"--from-solution", workspace.write("sums.py", doubling("pass"))});
    CHECK(marks.at("right").missed == "test_c?");
    CHECK(marks.at("wrong").missed == "test_a test_c?");
    CHECK(marks.at("exits").missed == "test_a test_c?");
    CHECK(marks.at("quits").missed == "test_a test_b test_c?");
    CHECK(marks.at("other").missed == "test_a test_b test_c?");
    CHECK(workspace.grader({"verify", "r"}).status == 1);
}

TEST_CASE("A test's own timeout loses no mark if the time was not the answer's", "[suite]") {
    const Workspace workspace;
    const File suite{"test_slow.py", R"(import subprocess, unittest
class Slow(unittest.TestCase):
    def test_a(self):
        raise subprocess.TimeoutExpired("sums.py", 30)
)"};
    CHECK(mark_by_suite(workspace, suite, {{"one/sums.py", halving}}).at("one").missed ==
          "test_a?");
}

TEST_CASE("A fault of the suite or its rubric is named", "[suite]") {
    const Workspace workspace;
    workspace.write("test_sums.py", unittest_suite.content);
    workspace.write("sums.py", doubling("pass"));
    const auto tried = [&](const std::string& suite) {
        workspace.write("rubric.yaml",
                        "format: 1\nid: r\ntotal: 1\nsections:\n- id: s\n  criteria:\n"
                        "  - {id: a, marks: 1, suite: " +
                            suite + "}\n");
        return workspace.grader({"try", "rubric.yaml", "sums.py"});
    };
    CHECK_THAT(tried("{file: test_sums.py, tests: [tset_a]}").err,
               Has("rubric.yaml:7:") && Has("did you mean `test_a`"));
    CHECK_THAT(tried("{file: sums.py}").err, Has("holds no tests"));
    workspace.write("test_sums.py", "def test_a():\n    pass\nx = = 1\n");
    CHECK(tried("{file: test_sums.py}").status == 3);
    CHECK(workspace.grader({"new", "r", "--from-suite", "sums.py"}).status == 2);
}

}  // namespace grader::test
