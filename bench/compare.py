#!/usr/bin/env python3
"""Measures the grader beside other ways of doing the same work. See docs/performance.md."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from classes import write_class, write_games, write_rubric
from stopwatch import Cost, Stopwatch

CHECKOUT = Path(__file__).resolve().parent.parent


def show(work: str, ours: Cost, against: str, theirs: Cost, most: float | None) -> None:
    """`most` is the target: the largest share of the other's wall time that we may take."""
    share = ours.wall / theirs.wall
    target = "" if most is None else f"{most:.3g}: {'met' if share <= most else 'MISSED'}"
    print(f"| {work} | {ours} | {against} | {theirs} | {share:.3f} ({ours.cpu / theirs.cpu:.3f}) "
          f"| {target} |", flush=True)


class Benchmark:
    def __init__(self, watch: Stopwatch, scale: float) -> None:
        self.watch = watch
        self.scale = scale

    def scaled(self, size: int) -> int:
        return max(2, round(size * self.scale))

    def sums(self, extension: str, size: int, dialogues: int) -> tuple[Path, Path]:
        folder = self.watch.new_folder()
        write_rubric(folder / "rubric", dialogues)
        write_class(folder / "class", extension, size)
        return folder / "rubric", folder / "class"

    def cold(self, rubric: Path, answers: Path, cores: int = 2) -> Cost:
        return self.watch.mark_right_answers(rubric, answers, self.watch.new_folder(), cores)

    def python(self) -> None:
        size = self.scaled(200)
        rubric, answers = self.sums(".py", size, 20)
        work = f"{size} Python answers, 20 dialogues each"
        ours = self.cold(rubric, answers)
        bare = self.watch.bare_loop(rubric / "inputs", answers)
        show(work, ours, "bare loop", bare, 1 / 3)
        show("the same, on two cores", ours, "one core", self.cold(rubric, answers, 1), 1 / 1.8)
        show("the bare loop itself, on two cores", bare, "one core",
             self.watch.bare_loop(rubric / "inputs", answers, 1), None)

    def pexpect(self) -> None:
        size = self.scaled(10)  # It waits for seconds on each, so a few are enough.
        rubric, answers = self.sums(".py", size, 20)
        show(f"{size} Python answers, 20 dialogues each", self.cold(rubric, answers), "pexpect",
             self.watch.pexpect_loop(rubric / "inputs", answers), None)

    def cpp(self) -> None:
        size = self.scaled(50)
        rubric, answers = self.sums(".cpp", size, 20)
        show(f"{size} C++ answers, 20 dialogues each", self.cold(rubric, answers), "bare loop",
             self.watch.bare_loop(rubric / "inputs", answers), 1 / 1.5)

    def fox(self) -> None:
        place = self.watch.new_folder()
        for part in ("rubrics/fox-chicken-grain", "reference/fox-chicken-grain"):
            shutil.copytree(CHECKOUT / part, place / part)
        rubric = place / "rubrics/fox-chicken-grain/rubric.yaml"
        answers = CHECKOUT / "fixtures/fox-chicken-grain/class"
        write_games(place / "games", 36)
        first = self.watch.mark(rubric, answers, place)
        show("the sample fox class", first, "bare loop, 36 games each",
             self.watch.bare_loop(place / "games", answers), 1)
        show("the same, unchanged", self.watch.mark(rubric, answers, place), "first run", first,
             0.05)
        before, after = "from: farmer == 0 or fox == 0", "from: farmer == 0 and fox == 0"
        if rubric.read_text().count(before) != 1:
            raise SystemExit(f"{rubric} no longer has one `{before}` to edit")
        rubric.write_text(rubric.read_text().replace(before, after))
        show("the same, one criterion edited", self.watch.mark(rubric, answers, place), "first run",
             first, 0.25)

    def growth(self) -> None:
        small = self.scaled(1000)
        marking, comparing = [], []
        for size in (small, 10 * small):
            place = self.watch.new_folder()
            marking.append(self.watch.mark_right_answers(*self.sums(".py", size, 2), place))
            comparing.append(self.watch.time([self.watch.grader, "similar", place / "results"]))
        show(f"{10 * small} Python answers, 2 dialogues each; peak {marking[1].megabytes:.0f} MB",
             marking[1], f"{small} answers", marking[0], 11)
        show(f"similarity of {10 * small} answers", comparing[1], f"{small} answers", comparing[0],
             15)


def main() -> None:
    parts = ["python", "pexpect", "cpp", "fox", "growth"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grader", type=Path, default=CHECKOUT / "build/bin/grader")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each generated class")
    parser.add_argument("--only", action="append", choices=parts)
    options = parser.parse_args()
    print(f"Load average before: {os.getloadavg()[0]:.1f}. Times are wall (CPU).\n")
    print("| work | grader | against | its time | ratio | target |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(prefix="grader-bench-") as scratch:
        benchmark = Benchmark(Stopwatch(options.grader.resolve(), Path(scratch)), options.scale)
        for part in options.only or parts:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
