"""Tells a program which of its edits to make, and stops its loops after so many steps."""

from __future__ import annotations

import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

MOST_STEPS = 20_000
LARGE = 1 << 15  # Bytes.
CHOICE = "../grader/edit.txt"

steps = MOST_STEPS
largest = doublings = chosen = 0
if posix.access(CHOICE, posix.R_OK):
    with open(CHOICE, "rb") as file:
        chosen = int(file.read())


class Endless(BaseException):
    """It is no Exception, so that few programs catch it."""


def explodes(depth: int) -> bool:
    """Whether a function's largest value keeps doubling, which takes all memory in a few steps."""
    global largest, doublings
    frame = sys._getframe(depth + 1)
    values = frame.f_locals
    size = 0 if values is frame.f_globals else max(map(sys.getsizeof, values.values()), default=0)
    largest, doublings = size, doublings + 1 if size > 2 * largest else 0
    return doublings > 1 and size > LARGE


def step(depth: int = 1) -> bool:
    global steps, doublings
    steps -= 1
    if steps < 0 or (steps % 5 == 0 and explodes(depth)):
        steps, doublings = MOST_STEPS, 0
        raise Endless
    return True


def each(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        step(2)
        yield item
