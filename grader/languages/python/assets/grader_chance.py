"""Gives the rubric's values in place of drawn ones; see grader/program/chance/steer.hpp."""

import builtins
import posix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

MOST_STEERED = 500


class Chance:
    def __init__(self) -> None:
        with open("../grader-chance", encoding="utf-8") as order:
            head, self.numbers, self.words = (
                line.split("\t") if line else [] for line in order.read().split("\n")[:3])
        self.samples = int(head[0])
        self.must = head[1] == "1"
        self.numbers_given = 0
        self.words_given = 0
        self.surveyed: set[int] = set()

    def number(self, drawn: "Any") -> "Any":
        wanted = float(self.numbers[self.numbers_given % len(self.numbers)])
        self.numbers_given += 1
        return str(int(wanted)) if isinstance(drawn, str) else type(drawn)(wanted)

    def word(self, drawn: str) -> str:
        bare = drawn.rstrip()
        case = 0 if bare == bare.lower() else 1 if bare == bare.upper() else 2
        wanted = self.words[self.words_given * 3 % len(self.words) + case]
        if len(bare) == 1 and len(wanted) > 1:
            return drawn
        self.words_given += 1
        return wanted + drawn[len(bare):]

    def instead_of(self, drawn: "Any") -> "Any":
        if self.numbers_given + self.words_given >= MOST_STEERED:
            return drawn
        if isinstance(drawn, str) and self.words:
            return self.word(drawn)
        if self.numbers and is_number(drawn):
            return self.number(drawn)
        if self.numbers and isinstance(drawn, list) and all(map(is_number, drawn)):
            return [self.number(item) for item in drawn]
        if self.must:
            posix.write(3, b"\x1eunsteered\n")
            posix._exit(0)
        return drawn

    def survey(self, site: int, sample: "Callable[[], object]") -> None:
        self.surveyed.add(site)
        try:
            values = [sample() for _ in range(self.samples)]
        except Exception:
            return
        for value in values:
            for item in value if isinstance(value, list) else [value]:
                posix.write(3, f"s {site} {str(item).strip()[:80]}\n".encode(errors="replace"))

    def draw(self, site: int, drawn: object, sample: "Callable[[], object] | None" = None) -> "Any":
        if sample and site not in self.surveyed:
            self.survey(site, sample)
        posix.write(3, b"d %d\n" % site)
        return self.instead_of(drawn)


def is_number(value: object) -> bool:
    if isinstance(value, str):
        return value.isdigit()
    return hasattr(value, "__float__") and not isinstance(value, bool) and not hasattr(
        value, "__len__")


vars(builtins)["grader_draw"] = Chance().draw
