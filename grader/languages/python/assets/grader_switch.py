"""Tells a program which of its edits to make, and stops its loops after so many steps."""

from __future__ import annotations

import posix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MOST_STEPS = 20_000
CHOICE = "../grader/edit.txt"

steps = MOST_STEPS
chosen = 0
if posix.access(CHOICE, posix.R_OK):
    with open(CHOICE, "rb") as file:
        chosen = int(file.read())


class Endless(BaseException):
    """It is no Exception, so that few programs catch it."""


def step() -> bool:
    global steps
    steps -= 1
    if steps < 0:
        steps = MOST_STEPS
        raise Endless
    return True


def each(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        step()
        yield item
