"""Reads and writes values in the words of grader/languages/call/value.hpp."""

from __future__ import annotations

import io
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_ITEMS = 100_000
COLLECTIONS: dict[str, Any] = {"l": list, "t": tuple, "e": set, "m": dict}

# An object of one of these classes is kept, and is sent as its place among those held.
own_classes: list[type] = []
held: list[object] = []


def read(words: Iterator[str]) -> Any:
    word = next(words)
    kind, rest = word[0], word[1:]
    if kind in COLLECTIONS:
        return COLLECTIONS[kind](read(words) for _ in range(int(rest)))
    if kind == "s":
        return bytes.fromhex(rest).decode()
    if kind == "o":
        return held[int(bytes.fromhex(rest).split()[0])]
    if kind in "ir":
        return int(rest) if kind == "i" else float(rest)
    return rest == "1" if kind == "b" else None


def plain_form(value: Any) -> Any:
    """A library's number or collection as the built-in one that it stands for."""
    kind = type(value)
    if kind.__module__ == "numpy":
        return value.tolist()
    if kind.__module__ in ("decimal", "fractions") and hasattr(value, "__float__"):
        return float(value)
    if (kind.__module__, kind.__name__) == ("collections", "deque"):
        return list(value)
    if type(kind).__module__ == "enum":
        return value.name
    if kind.__name__ in ("dict_keys", "dict_values", "dict_items"):
        return list(value)
    return set(value) if isinstance(value, frozenset) else value


def handle_of(value: object) -> str:
    place = next((at for at, one in enumerate(held) if one is value), len(held))
    held[place:place + 1] = [value]
    return f"{place} {type(value).__name__}"


def written(value: Any, around: tuple[int, ...] = ()) -> str:
    """`around` has the ids of the collections that hold it, since one may hold itself."""
    if type(value) in own_classes:
        return f"o{handle_of(value).encode().hex()} "
    value = plain_form(value)
    if value is None:
        return "n "
    if isinstance(value, int):
        return f"{'b' if isinstance(value, bool) else 'i'}{value:d} "
    if isinstance(value, float):
        return f"r{value!r} "
    if isinstance(value, str):
        return f"s{value.encode(errors='replace').hex()} "
    if isinstance(value, range) or hasattr(value, "__next__"):
        value = [item for _, item in zip(range(MOST_ITEMS), value)]
    for kind, collection in COLLECTIONS.items():
        if isinstance(value, collection) and len(around) < 20 and id(value) not in around:
            around = (*around, id(value))
            items = value.items() if kind == "m" else value
            return f"{kind}{len(value)} " + "".join(written(item, around) for item in items)
    return f"o{f'a {type(value).__name__}'.encode().hex()} "


def reply(kind: str, value: object = None) -> None:
    posix.write(3, f"{kind}{written(value)}\n".encode())


def report_of(error: BaseException, frames: int = 20) -> str:
    error.__cause__ = None
    error.__suppress_context__ = True
    sys.tracebacklimit = frames
    screen, sys.stderr = sys.stderr, io.StringIO()
    sys.__excepthook__(type(error), error, error.__traceback__)
    report, sys.stderr = sys.stderr.getvalue(), screen
    return report
