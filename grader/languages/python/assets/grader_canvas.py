"""As much of Tk's canvas as the turtle module uses, drawn as SVG."""

import os
import re
from collections.abc import Callable
from functools import cache
from html import escape
from tkinter import TclError
from typing import Any

COLOUR_TABLE = "/etc/X11/rgb.txt"
# Tk takes these from the web, not from X11.
WEB_COLOURS = "aqua crimson fuchsia gray green grey indigo lime maroon olive purple silver teal"
MOST_TIMERS = 500


@cache
def named_colours() -> dict[str, str]:
    if not os.path.exists(COLOUR_TABLE):
        return {}
    with open(COLOUR_TABLE, encoding="ascii") as file:
        rows = re.findall(r"(?m)^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\w+)$", file.read())
    table = {name.lower(): f"rgb({red},{green},{blue})" for red, green, blue, name in rows}
    return table | {name: name for name in WEB_COLOURS.split()}


def paint(colour: str) -> str:
    name = colour.lower().replace(" ", "")
    if re.fullmatch("#([0-9a-f]{3}){1,4}", name):
        size = len(name) // 3
        return "#" + "".join(name[at:at + min(size, 2)] for at in range(1, len(name), size))
    if name and (not name.isalnum() or named_colours() and name not in named_colours()):
        raise TclError(f'unknown color name "{colour}"')
    return named_colours().get(name, name or "none")


def flat(values: tuple[Any, ...]) -> list[float]:
    return list(values[0] if isinstance(values[0], (tuple, list)) else values)


def font_height(item: dict[str, Any]) -> float:
    sizes = re.findall(r"\b\d+\b", str(item["font"]))
    return int(sizes[0] if sizes else 8) * 4 / 3


def element(item: dict[str, Any]) -> str:
    points = " ".join(f"{value:.1f}" for value in item["points"])
    fill, width = paint(item.get("fill", "")), float(item.get("width", 1))
    if item["kind"] == "line" and fill != "none":
        return f'<polyline points="{points}" fill="none" stroke="{fill}" stroke-width="{width}"/>'
    if item["kind"] == "polygon" and (item["fill"] or item["outline"]):
        return (f'<polygon points="{points}" fill="{fill}" stroke="{paint(item["outline"])}" '
                f'stroke-width="{width}"/>')
    if item["kind"] != "text":
        return ""
    (x, y), height = item["points"], font_height(item)
    anchor = {"sw": "start", "s": "middle", "se": "end"}[item["anchor"]]
    weight = "bold" if "bold" in str(item["font"]) else "normal"
    return "".join(
        f'<text x="{x:.1f}" y="{y - (row * 1.2 + 0.2) * height:.1f}" fill="{fill}" '
        f'font-size="{height:.1f}" font-weight="{weight}" text-anchor="{anchor}">'
        f'{escape("".join(filter(str.isprintable, line)))}</text>'
        for row, line in enumerate(reversed(item["text"].splitlines())))


class Inert:
    """Does nothing, whatever is asked of it."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> "Inert":
        return Inert()

    def __call__(self, *_: object, **__: object) -> "Inert":
        return self


class Canvas(Inert):
    def __init__(self) -> None:
        self.items: dict[int, dict[str, Any]] = {}  # From the back to the front.
        self.made = 0
        self.options: dict[str, Any] = {"bg": "white", "width": 400, "height": 300}
        self.size = (0, 0)
        self.timers: list[Callable[[], object]] = []
        self.tk = self

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("create_"):
            return Inert()

        def create(*points: Any, **options: Any) -> int:
            self.made += 1
            self.items[self.made] = {"kind": name[7:], "points": flat(points), **options}
            return self.made

        return create

    def coords(self, item: int, *points: Any) -> list[float]:
        found = self.items.get(item, {"points": []})
        if points:
            found["points"] = flat(points)
        return list(found["points"])

    def itemconfigure(self, item: int, **options: Any) -> None:
        self.items.get(item, {}).update(options)

    def tag_raise(self, item: int) -> None:
        if item in self.items:
            self.items[item] = self.items.pop(item)

    def delete(self, item: Any) -> None:
        for each in self.find_all() if item == "all" else [item]:
            self.items.pop(each, None)

    def find_all(self) -> list[int]:
        return list(self.items)

    def type(self, item: int) -> Any:
        return self.items.get(item, {}).get("kind")

    def bbox(self, item: int) -> tuple[float, float, float, float]:
        (x, y), height = self.items[item]["points"], font_height(self.items[item])
        return x, y - height, x + 0.55 * height * len(self.items[item]["text"]), y

    def config(self, **options: Any) -> None:
        self.options.update(options)

    def cget(self, name: str) -> Any:
        return self.options[name]

    def winfo_rgb(self, colour: str) -> str:
        return paint(colour)

    def winfo_width(self) -> int:
        return self.size[0]

    def winfo_height(self) -> int:
        return self.size[1]

    def after(self, delay: object, action: Callable[[], object] | None = None) -> None:
        self.timers += [action] if action else []

    def after_idle(self, action: Callable[[], object]) -> None:
        self.after(0, action)

    def mainloop(self) -> None:
        """Nobody clicks or presses a key, so only timers go on."""
        for _ in range(MOST_TIMERS):
            if self.timers:
                self.timers.pop(0)()

    def svg(self) -> str:
        """Shows the part of the window that was drawn on, so that a small drawing can be seen."""
        shown = [(item, text) for item in self.items.values() if (text := element(item))]
        left, top, right, bottom = self.options["scrollregion"]
        middle, edges = ((left + right) / 2, (top + bottom) / 2), []
        has_text = any(item["kind"] == "text" for item, _ in shown)
        for axis in (0, 1):
            values = [value for item, _ in shown for value in item["points"][axis::2]] or [0]
            margin = 20 + max([float(item.get("width", 0)) / 2 for item, _ in shown], default=0)
            low, high = middle[axis] - self.size[axis] / 2, middle[axis] + self.size[axis] / 2
            if not has_text and min(values) < high and max(values) > low:
                low, high = max(low, min(values) - margin), min(high, max(values) + margin)
            edges.append((low, high - low))
        (x, width), (y, height) = edges
        box = f'width="{width:.0f}" height="{height:.0f}"'
        return (f'<svg xmlns="http://www.w3.org/2000/svg" {box} '
                f'viewBox="{x:.0f} {y:.0f} {width:.0f} {height:.0f}" font-family="sans-serif" '
                'stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">'
                f'<rect x="{x:.0f}" y="{y:.0f}" {box} fill="{paint(self.options["bg"])}"/>'
                + "".join(text for _, text in shown) + "</svg>")
