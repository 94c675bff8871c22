"""Makes the work that prices the search for a repair: rubrics, and answers that fail them."""

import json
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from classes import write_class, write_rubric, write_table

CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass
class Work:
    title: str
    searching: Path  # A rubric with the usual effort.
    plain: Path  # The same, with `repair: false`.
    answers: list[Path]
    most: float | None  # The CPU seconds that the search may add to one answer.


def both_ways(rubric: Path) -> tuple[Path, Path]:
    text = rubric.read_text()
    plain = rubric.with_name("plain.yaml")
    if text.startswith("{"):
        plain.write_text(json.dumps({**json.loads(text), "repair": False}))
    else:
        text = re.sub(r"(?m)^repair:.*\n", "", text)
        rubric.write_text(text)
        plain.write_text(text + "repair: false\n")
    return rubric, plain


def generated(place: Path, kind: str, pattern: str, faults: list[str]) -> list[Path]:
    """An answer for each fault, which stands where the pattern last matches."""
    write_class(place, kind, len(faults))
    answers = sorted(place.iterdir())
    for answer, fault in zip(answers, faults):
        text = answer.read_text()
        found = list(re.finditer(pattern, text))[-1]
        answer.write_text(text[:found.start()] + found.expand(fault) + text[found.end():])
    return answers


def sample(place: Path, name: str, students: str) -> tuple[Path, Path, list[Path]]:
    for part in ("rubrics", "reference"):
        shutil.copytree(CHECKOUT / part / name, place / part / name, dirs_exist_ok=True)
    answers = [CHECKOUT / "fixtures" / name / "class" / one for one in students.split()]
    return *both_ways(place / "rubrics" / name / "rubric.yaml"), answers


def all_work(place: Path) -> Iterator[Work]:
    """Of two generated answers, one needs a small fix and the other is beyond repair."""
    write_table(place / "table", 20)
    table = both_ways(place / "table/rubric.yaml")
    write_rubric(place / "sums", 20)
    sums = both_ways(place / "sums/rubric.yaml")
    yield Work("right Python answers", *sums,
               generated(place / "right", "Python", "print", ["print"] * 2), None)
    yield Work("Python functions", *table,
               generated(place / "functions", "function", r"return (\w+)",
                         [r"return \1 + 1", r"return hash(str(\1)) % 7 * \1 + 1000"]), 1)
    for kind in ("Python", "JavaScript", "C++", "Java", "C#"):
        faults = [r"\1 = \1 - ", r"\1 = (\1 * 3 + 7) * (\1 % 5 + 11) % 1000 * 13 + 9 * "]
        yield Work(f"{kind} dialogues", *sums,
                   generated(place / kind, kind, r"(\w+) = \1 \+ ", faults),
                   1 if kind == "Python" else 5)
    yield Work("Python conversations", *sample(place, "cinema-tickets", "s03 s04 s13 s14"), 1)
    yield Work("Python games of chance", *sample(place, "number-guess", "s02 s06 s12 s14"), 1)
    yield Work("Python classes", *sample(place, "bank-account", "s03 s05 s10 s12"), 1)
    yield Work("Java and C++ conversations", *sample(place, "cinema-tickets", "s05 s10"), 5)
    yield Work("C# and Java games of chance", *sample(place, "number-guess", "s04 s08"), 5)
    yield Work("Java and C# classes", *sample(place, "bank-account", "s02 s11 s13"), 5)
