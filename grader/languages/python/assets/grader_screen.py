"""Lets programs that draw run with no screen, and keeps what they drew if it is wanted."""

import atexit
import base64
import os
import sys
from collections.abc import Callable, Iterable

Picture = tuple[str, bytes]  # Its media type, and its content.
WANTED_AT = os.environ.get("GRADER_PICTURES")
makers: list[Callable[[], Iterable[Picture]]] = []


def save() -> None:
    if not WANTED_AT:
        return
    with open(WANTED_AT, "w", encoding="ascii") as file:
        for make in makers:
            for kind, content in make():
                print(f"data:{kind};base64,{base64.b64encode(content).decode()}", file=file)


def prepare() -> None:
    """Adapts each library that the program imports. One that is missing fails again there."""
    own_folder = sys.path.pop(0)
    for name in ("grader_turtle", "grader_plots"):
        try:
            makers.append(__import__(name).pictures)
        except ImportError:
            pass
    sys.path.insert(0, own_folder)
    atexit.register(save)
