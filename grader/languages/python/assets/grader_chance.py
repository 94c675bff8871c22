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
        if self.words and (place := place_of_word(drawn)) is not None:
            record: "Any" = drawn.copy() if isinstance(drawn, dict) else list(drawn)
            record[place] = self.word(drawn[place])
            return type(drawn)(record)
        if self.must:
            posix.write(3, b"\x1eunsteered\n")
            posix._exit(0)
        return drawn

    def survey(self, site: int, sample: "Callable[[], Any]") -> None:
        self.surveyed.add(site)
        try:
            values = [sample() for _ in range(self.samples)]
        except Exception:
            return
        for value in values:
            place = place_of_word(value)
            for item in [value[place]] if place is not None else as_list(value):
                posix.write(3, f"s {site} {str(item).strip()[:80]}\n".encode(errors="replace"))

    def draw(self, site: int, drawn: object, sample: "Callable[[], object] | None" = None) -> "Any":
        if sample and site not in self.surveyed:
            self.survey(site, sample)
        posix.write(3, b"d %d\n" % site)
        return self.instead_of(drawn)


def place_of_word(record: "Any") -> "Any":
    """Where a word stands beside its clue, if only one of them is a single word."""
    if type(record) not in (tuple, list, dict):
        return None
    places = [place for place in (record if isinstance(record, dict) else range(len(record)))
              if isinstance(record[place], str) and record[place].strip().isalpha()]
    return places[0] if len(places) == 1 else None


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) and all(map(is_number, value)) else [value]


def is_number(value: object) -> bool:
    if isinstance(value, str):
        return value.isdigit()
    return hasattr(value, "__float__") and not isinstance(value, bool) and not hasattr(
        value, "__len__")


vars(builtins)["grader_draw"] = Chance().draw
