"""Stands in for the package gradescope-utils, so that a suite which imports it needs nothing."""

import functools
import os
import sys
import unittest
from collections.abc import Callable
from typing import Any

Test = Callable[..., Any]
Decorator = Callable[[Test], Test]

scores: list[tuple[float, float]] = []  # What the running test gave itself, and out of what.


def ignored(*arguments: object, **options: object) -> Decorator:
    """`grader new` reads these from the file's text, and the rubric then holds what they say."""
    return lambda test: test


def hide_errors(val: str = "Test failed") -> Decorator:
    def decorate(test: Test) -> Test:
        setattr(test, "__hide_errors__", val)
        return test
    return decorate


def given(keyword: str, value: object) -> Decorator:
    def decorate(test: Test) -> Test:
        @functools.wraps(test)
        def call(*arguments: object, **options: object) -> Any:
            return test(*arguments, **{**options, keyword: value})
        return call
    return decorate


def partial_credit(weight: float) -> Decorator:
    return given("set_score", lambda score: scores.append((float(score), float(weight))))


def leaderboard(*arguments: object, **options: object) -> Decorator:
    return given("set_leaderboard_value", lambda value: None)


def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    utilities = "gradescope_utils.autograder_utils"
    modules: dict[str, dict[str, object]] = {
        "gradescope_utils": {},
        utilities: {},
        f"{utilities}.decorators": {
            **dict.fromkeys(("weight", "number", "visibility", "tags", "merge_subtests"), ignored),
            "hide_errors": hide_errors, "partial_credit": partial_credit,
            "leaderboard": leaderboard},
        f"{utilities}.files": {"check_submitted_files": check_submitted_files,
                               "SUBMISSION_BASE": os.getcwd()},
        f"{utilities}.json_test_runner": {"JSONTestRunner": unittest.TextTestRunner},
    }
    for name, members in modules.items():
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(members, __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, module)
