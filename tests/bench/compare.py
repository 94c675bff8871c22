#!/usr/bin/env python3
"""Measures the grader beside other ways of doing the same work. See docs/performance.md."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from classes import write_class, write_games, write_rubric, write_table
from faulty import Work, all_work
from stopwatch import Cost, Stopwatch, mean_of

CHECKOUT = Path(__file__).resolve().parents[2]


def show(work: str, ours: list[Cost], against: str, theirs: list[Cost], most: float | None) -> None:
    """Takes a cost for each round. `most` is the target: the largest ratio of mean wall times."""
    our, their = mean_of(ours), mean_of(theirs)
    share = our.wall / their.wall
    shares = [first.wall / second.wall for first, second in zip(ours, theirs)]
    spread = f"{min(shares):.3g} to {max(shares):.3g}" if len(shares) > 1 else ""
    target = "" if most is None else f"{most:.3g}: {'met' if share <= most else 'MISSED'}"
    print(f"| {work} | {our} | {against} | {their} | {share:.3f} ({our.cpu / their.cpu:.3f}) "
          f"| {len(shares)} | {spread} | {target} |", flush=True)


def in_turns(rounds: int, *sides: Callable[[], Cost]) -> list[list[Cost]]:
    """Each side's costs. Every other round runs backwards, so a drift in speed favours none."""
    costs: list[list[Cost]] = [[] for _ in sides]
    for number in range(rounds):
        for side, own in list(zip(sides, costs))[::-1 if number % 2 else 1]:
            own.append(side())
    return costs


class Benchmark:
    """Each part is a method, which takes the number of rounds."""

    def __init__(self, watch: Stopwatch, scale: float, earlier: Path | None) -> None:
        self.watch = watch
        self.earlier = earlier
        self.scale = scale

    def scaled(self, size: int) -> int:
        return max(2, round(size * self.scale))

    def sums(self, kind: str, size: int, dialogues: int) -> tuple[Path, Path]:
        folder = self.watch.new_folder()
        write_rubric(folder / "rubric", dialogues)
        write_class(folder / "class", kind, size)
        return folder / "rubric", folder / "class"

    def cold(self, rubric: Path, answers: Path, cores: int = 2) -> Cost:
        return self.watch.mark_right_answers(rubric, answers, self.watch.new_folder(), cores)

    def python(self, rounds: int) -> None:
        size = self.scaled(200)
        rubric, answers = self.sums("Python", size, 20)
        bare, ours, one_core = in_turns(
            rounds, lambda: self.watch.bare_loop(rubric / "inputs", answers),
            lambda: self.cold(rubric, answers), lambda: self.cold(rubric, answers, 1))
        show(f"{size} Python answers, 20 dialogues each", ours, "bare loop", bare, 1 / 5)
        show("the same, on two cores", ours, "one core", one_core, 1 / 1.8)

    def pexpect(self, rounds: int) -> None:
        size = self.scaled(10)  # It waits for seconds on each, so a few are enough.
        rubric, answers = self.sums("Python", size, 20)
        ours, theirs = in_turns(rounds, lambda: self.cold(rubric, answers),
                                lambda: self.watch.pexpect_loop(rubric / "inputs", answers))
        show(f"{size} Python answers, 20 dialogues each", ours, "pexpect", theirs, None)

    def beside_bare_loop(self, rounds: int, kind: str, times: float, runtime: str = "") -> None:
        size = self.scaled(50)
        rubric, answers = self.sums(kind, size, 20)
        ours, bare = in_turns(rounds, lambda: self.cold(rubric, answers),
                              lambda: self.watch.bare_loop(rubric / "inputs", answers))
        show(f"{size} {kind} answers{runtime}, 20 dialogues each", ours, "bare loop", bare,
             1 / times)

    def cpp(self, rounds: int) -> None:
        self.beside_bare_loop(rounds, "C++", 2)

    def java(self, rounds: int) -> None:
        self.beside_bare_loop(rounds, "Java", 3)

    def javascript(self, rounds: int) -> None:
        self.beside_bare_loop(rounds, "JavaScript", 3)

    def mono(self, rounds: int) -> None:
        self.beside_bare_loop(rounds, "C#", 2, " on Mono")

    def dotnet(self, rounds: int) -> None:
        root = self.watch.grader.parents[1] / "dotnet/lib/dotnet"
        if not root.exists():
            print(f"There is no .NET SDK in {root}, so it is not measured.")
            return
        self.watch.dotnet_root = str(root)
        self.beside_bare_loop(rounds, "C#", 2, " on .NET")
        self.watch.dotnet_root = ""

    def calls(self, rounds: int) -> None:
        size = self.scaled(200)
        rubric, answers = (self.watch.new_folder() / name for name in ("rubric", "class"))
        write_table(rubric, 20)
        write_class(answers, "function", size)
        ours, theirs = in_turns(rounds, lambda: self.cold(rubric, answers),
                                lambda: self.watch.pytest_loop(rubric / "test_gcd.py", answers))
        show(f"{size} Python answers, a table of 20 calls", ours, "pytest", theirs, 1 / 10)

    def fox(self, rounds: int) -> None:
        costs = [self.fox_round() for _ in range(rounds)]
        first, unchanged, edited, bare = ([one[side] for one in costs] for side in range(4))
        show("the sample fox class", first, "bare loop, 36 games each", bare, 1)
        show("the same, unchanged", unchanged, "first run", first, 0.05)
        show("the same, one criterion edited", edited, "first run", first, 0.1)

    def fox_round(self) -> tuple[Cost, Cost, Cost, Cost]:
        place = self.watch.new_folder()
        for part in ("rubrics/fox-chicken-grain", "reference/fox-chicken-grain"):
            shutil.copytree(CHECKOUT / part, place / part)
        rubric = place / "rubrics/fox-chicken-grain/rubric.yaml"
        answers = CHECKOUT / "fixtures/fox-chicken-grain/class"
        write_games(place / "games", 36)
        first = self.watch.mark(rubric, answers, place)
        unchanged = self.watch.mark(rubric, answers, place)
        before, after = "from: farmer == 0 or fox == 0", "from: farmer == 0 and fox == 0"
        if rubric.read_text().count(before) != 1:
            raise SystemExit(f"{rubric} no longer has one `{before}` to edit")
        rubric.write_text(rubric.read_text().replace(before, after))
        edited = self.watch.mark(rubric, answers, place)
        return first, unchanged, edited, self.watch.bare_loop(place / "games", answers)

    def release(self, rounds: int) -> None:
        if self.earlier is None:
            print("No --release was given, so it is not measured.")
            return
        answers = CHECKOUT / "fixtures/fox-chicken-grain/class"
        earlier = Stopwatch(self.earlier, self.watch.scratch)
        rubric = Path("fox-chicken-grain")  # Each marks by the one that it ships with.
        ours, theirs = in_turns(rounds,
                                lambda: self.watch.mark(rubric, answers, self.watch.new_folder()),
                                lambda: earlier.mark(rubric, answers, earlier.new_folder()))
        show("the sample fox class", ours, "the release", theirs, 1 / 2)

    def repair(self, rounds: int) -> None:
        for work in all_work(self.watch.new_folder()):
            self.price_search(work, rounds)

    def price_search(self, work: Work, rounds: int) -> None:
        """Each answer is marked alone, so that the dearest can be told from the mean."""
        added: list[float] = []
        searching: list[Cost] = []
        plain: list[Cost] = []
        self.watch.try_answer(work.plain, work.answers[0])  # Precompiles what a class would share.
        for answer in work.answers:
            ours, theirs = in_turns(rounds, lambda: self.watch.try_answer(work.searching, answer),
                                    lambda: self.watch.try_answer(work.plain, answer))
            searching.append(mean_of(ours))
            plain.append(mean_of(theirs))
            added.append(searching[-1].cpu - plain[-1].cpu)
        aim = "nothing" if work.most is None else f"about {work.most:g} s"
        show(f"{len(added)} {work.title}; the search adds {min(added):.2f} to {max(added):.2f} s "
             f"of CPU each, and should add {aim}", [mean_of(searching)], "no search",
             [mean_of(plain)], None)

    def growth(self, rounds: int) -> None:
        few = self.scaled(1000)
        classes = {size: self.sums("Python", size, 2) for size in (few, 10 * few)}
        marked: dict[int, Path] = {}

        def mark(size: int) -> Cost:
            marked[size] = self.watch.new_folder()
            return self.watch.mark_right_answers(*classes[size], marked[size])

        def compare(size: int) -> Cost:
            return self.watch.time([self.watch.grader, "similar", marked[size] / "results"])

        def large_and_small(job: Callable[[int], Cost]) -> tuple[list[Cost], list[Cost]]:
            """A short run feels the drift more, so there is one on each side of the long one."""
            before, large, after = in_turns(rounds, lambda: job(few), lambda: job(10 * few),
                                            lambda: job(few))
            return large, [mean_of(list(both)) for both in zip(before, after)]

        large, small = large_and_small(mark)
        show(f"{10 * few} Python answers, 2 dialogues each; peak {mean_of(large).megabytes:.0f} MB",
             large, f"{few} answers", small, 11)
        large, small = large_and_small(compare)
        show(f"similarity of {10 * few} answers", large, f"{few} answers", small, 15)


def main() -> None:
    # More rounds for the parts that lie closer to their targets.
    parts = {"python": 6, "pexpect": 1, "calls": 2, "cpp": 4, "java": 2, "javascript": 2,
             "mono": 2, "dotnet": 1, "fox": 1, "release": 2, "repair": 2, "growth": 3}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grader", type=Path, default=CHECKOUT / "build/bin/grader")
    parser.add_argument("--release", type=Path, help="an earlier grader to compare with")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each generated class")
    parser.add_argument("--rounds", type=int, help="in place of each part's own number")
    parser.add_argument("--only", action="append", choices=parts)
    options = parser.parse_args()
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    print(f"Load average before: {os.getloadavg()[0]:.1f}. Times are mean wall (CPU).\n")
    print("| work | grader | against | its time | ratio | rounds | their ratios | target |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory(prefix="grader-bench-") as scratch:
        benchmark = Benchmark(Stopwatch(options.grader.resolve(), Path(scratch)), options.scale,
                              options.release and options.release.resolve())
        for part in options.only or parts:
            getattr(benchmark, part)(options.rounds or parts[part])


if __name__ == "__main__":
    main()
