"""Gives the real turtle module a window that needs no screen, and turns its animation off."""

import signal
from importlib import import_module
from tkinter import TclError
from typing import Any

from grader_canvas import Canvas, Inert

turtle: Any = import_module("turtle")
LONGEST_DRAWING = 3  # Seconds of CPU time. A game's loop never ends, and that is no fault.
screens: list[Any] = []


def give_up(*_: object) -> None:
    raise TclError("it is still drawing, and there is no display to watch it on")


class Window(Inert):
    def __init__(self) -> None:
        self.canvas = Canvas()
        signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_DRAWING, 0.1)

    def _getcanvas(self) -> Canvas:
        return self.canvas

    def set_geometry(self, width: float, height: float, *_: object) -> None:
        self.canvas.size = (int(width), int(height))

    def win_width(self) -> int:
        return 1920

    def win_height(self) -> int:
        return 1080


def update(screen: Any) -> None:
    """Every screen is updated as it is made. It is drawn only once, at the end."""
    if screen not in screens:
        screens.append(screen)


def ask_text(_: object, title: str, prompt: str) -> str:
    return input(f"{prompt} ")


def ask_number(_: object, title: str, prompt: str, default: float | None = None,
               minval: float | None = None, maxval: float | None = None) -> float:
    while True:
        try:
            number = float(input(f"{prompt} ") or str(default))
        except ValueError:
            print("That is not a number. Please try again.")
            continue
        if (minval is None or number >= minval) and (maxval is None or number <= maxval):
            return number
        print("That is out of range. Please try again.")


def pictures() -> list[tuple[str, bytes]]:
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    for screen in screens:
        turtle.TurtleScreen._RUNNING = True
        for pen in screen.turtles():
            pen._update_data()
            screen.__dict__["tracing"] = 1
            pen._drawturtle()
    return [("image/svg+xml", screen.cv.svg().encode()) for screen in screens]


turtle._Root = Window
turtle.TurtleScreen.update = update
# `clear` and `tracer` both turn animation on again.
turtle.TurtleScreen._tracing = property(
    lambda screen: vars(screen).get("tracing", 0), lambda screen, value: None)
turtle.TurtleScreenBase._blankimage = turtle.TurtleScreenBase._image = Inert()
turtle.TurtleScreenBase.textinput, turtle.TurtleScreenBase.numinput = ask_text, ask_number
