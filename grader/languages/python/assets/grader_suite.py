"""Runs chosen tests of a teacher's file with unittest or pytest, one for each line that is typed.

The arguments are the framework and the tests. grader/kinds/suite/runner.hpp describes the reports.
"""

import io
import json
import os
import sys
import traceback
import unittest
from collections.abc import Iterator
from typing import Any

import grader_gradescope
import grader_imports

WORK = os.getcwd()
SUITE, FRAMEWORK, *WANTED = sys.argv[1:]
LONGEST = 4000


def tell(kind: str, **fields: object) -> None:
    os.write(3, ("\n" + json.dumps({"kind": kind, **fields}) + "\n").encode())


def wait(kind: str, name: str = "") -> str:
    tell(kind, name=name)
    return os.read(0, 100).decode().strip()


def words_of(error: BaseException) -> str:
    try:
        return str(error)[:LONGEST]
    except Exception:
        return ""


class Reporter:
    def __init__(self) -> None:
        self.imports = grader_imports.Imports(WORK, SUITE, tell)
        self.token = ""
        self.result: dict[str, object] = {}

    def describe(self, error: BaseException) -> dict[str, object]:
        while isinstance(error, ImportError) and error.__context__:
            error = error.__context__  # A suite may reword the error of an import.
        frames = traceback.extract_tb(error.__traceback__)
        in_suite = [one.lineno for one in frames if os.path.basename(one.filename) == SUITE]
        shown = "".join(frames.from_list(frames[-30:]).format())
        shown += "".join(traceback.format_exception_only(type(error), error))[:LONGEST]
        asserted = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
        return {"outcome": "failed" if asserted else "crashed", "message": words_of(error),
                "trace": self.imports.with_own_names(shown),
                "line": in_suite[-1] if in_suite else 0}

    def load_failed(self, error: BaseException) -> None:
        module = self.imports.absent_module(error)
        tell("unloaded", **self.describe(error), module=module)
        os._exit(0)

    def start(self, name: str) -> None:
        self.token = wait("start", name)
        self.result = {}
        self.imports.used.clear()
        grader_gradescope.scores.clear()

    def note(self, result: dict[str, object]) -> None:
        """The first thing that went wrong stands."""
        if self.result.get("outcome", "passed") == "passed":
            self.result = result

    def end(self, name: str, function: object) -> None:
        result = self.result or {"outcome": "skipped", "message": ""}
        if absent := self.imports.absent_name(function):
            result = {"outcome": "absent", "message": absent}
        elif grader_gradescope.scores:
            score, most = grader_gradescope.scores[-1]
            result = {"outcome": "passed" if score >= most else "part" if score > 0 else "failed",
                      "message": f"It scored {score:g} out of {most:g}."}
        if hasattr(function, "__hide_errors__") and result["outcome"] in ("failed", "crashed"):
            result = {"outcome": "failed", "message": str(getattr(function, "__hide_errors__"))}
        tell("end", name=name, token=self.token, **result)


class UnittestResult(unittest.TestResult):
    def __init__(self, reporter: Reporter) -> None:
        super().__init__()
        self.reporter = reporter
        self.started: set[str] = set()
        self.outside: list[tuple[str, dict[str, object]]] = []  # From setUpClass and the like.

    def note(self, test: unittest.TestCase, result: dict[str, object]) -> None:
        if isinstance(test, unittest.TestCase):
            self.reporter.note(result)
        else:
            self.outside.append((str(test), result))

    def startTest(self, test: unittest.TestCase) -> None:
        self.started.add(name_of(test))
        self.reporter.start(name_of(test))

    def stopTest(self, test: unittest.TestCase) -> None:
        self.reporter.end(name_of(test), getattr(test, test._testMethodName, None))

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, {"outcome": "passed"})

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addSuccess(test)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, {"outcome": "failed", "message": "It was expected to fail."})

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(test, self.reporter.describe(err[1]))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(test, {"outcome": "skipped", "message": str(reason)})


def name_of(test: unittest.TestCase) -> str:
    return f"{type(test).__name__}.{test._testMethodName}"


def flattened(suite: Any) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from flattened(test) if isinstance(test, unittest.TestSuite) else [test]


def run_unittest(reporter: Reporter, code: Any) -> None:
    reporter.imports.install()
    wait("ready")
    module = type(sys)(os.path.splitext(SUITE)[0])
    module.__file__ = f"{WORK}/{SUITE}"
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
        found = flattened(unittest.defaultTestLoader.loadTestsFromModule(module))
        tests = [test for test in found if name_of(test) in WANTED]
    except BaseException as error:
        return reporter.load_failed(error)
    names = [name_of(test) for test in tests]
    tell("plan", names=names)
    result = UnittestResult(reporter)
    unittest.TestSuite(tests).run(result)
    for name in names:
        if name not in result.started and result.outside:
            own = [one for where, one in result.outside if f".{name.split('.')[0]})" in where]
            tell("end", name=name, **(own[0] if own else result.outside[0][1]))


def run_pytest(reporter: Reporter) -> None:
    pytest = __import__("pytest")

    def name_in_suite(item: Any) -> str:
        owner = getattr(item, "cls", None)
        return (f"{owner.__name__}." if owner else "") + str(getattr(item, "originalname", ""))

    def load_conftests() -> Iterator[None]:
        reporter.imports.install()
        wait("ready")
        outcome: Any = yield
        if outcome.excinfo:
            reporter.load_failed(outcome.excinfo[1].__cause__ or outcome.excinfo[1])

    def collect_file() -> Iterator[None]:
        outcome: Any = yield
        error = outcome.excinfo or getattr(outcome.get_result().call.excinfo, "_excinfo", None)
        if error:
            wrapped = type(error[1]).__name__ == "CollectError" and error[1].__cause__
            reporter.load_failed(wrapped or error[1])

    def choose(items: list[Any]) -> None:
        items[:] = [item for item in items if name_in_suite(item) in WANTED]
        tell("plan", names=[name_in_suite(item) for item in items])

    def run_test(item: Any) -> Iterator[None]:
        reporter.start(name_in_suite(item))
        outcome: Any = yield
        if not outcome.excinfo:
            reporter.end(name_in_suite(item), getattr(item, "function", None))

    def read_report(item: Any, call: Any) -> Iterator[None]:
        outcome: Any = yield
        report = outcome.get_result()
        # The answer's own code could call pytest.xfail().
        expected = hasattr(report, "wasxfail") and (
            item.get_closest_marker("xfail") or hasattr(item.obj, "__unittest_expecting_failure__"))
        if report.failed:
            reporter.note(reporter.describe(call.excinfo.value) if call.excinfo
                          else {"outcome": "failed", "message": str(report.longrepr)})
        elif report.skipped and not expected:
            reporter.note({"outcome": "skipped", "message": words_of(call.excinfo.value)})
        elif call.when == "call":
            reporter.note({"outcome": "passed"})

    around = pytest.hookimpl(hookwrapper=True, tryfirst=True)
    plugin = type(sys)("grader")
    vars(plugin).update(
        pytest_load_initial_conftests=around(load_conftests),
        pytest_make_collect_report=around(collect_file),
        pytest_collection_modifyitems=pytest.hookimpl(trylast=True)(choose),
        pytest_runtest_protocol=around(run_test),
        pytest_runtest_makereport=around(read_report))
    pytest.main([SUITE, "-c", os.devnull, "--rootdir", WORK, "--confcutdir", WORK, "-qq",
                 "--capture=sys", "--tb=no", "--color=no", "--disable-warnings",
                 "-p", "no:cacheprovider", "-p", "no:faulthandler"], [plugin])


def run(code: Any, variables: dict[str, object]) -> None:
    del sys.path[0]  # Until the framework has loaded, so that no student's file replaces it.
    del sys.argv[1:]
    sys.stdin = io.TextIOWrapper(io.BytesIO())
    grader_gradescope.install()
    if FRAMEWORK == "pytest":
        run_pytest(Reporter())
    else:
        run_unittest(Reporter(), code)
    os._exit(0)
