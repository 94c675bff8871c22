"""Times the grader and the baselines, on the same cores and with the same tools."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

HERE = Path(__file__).resolve().parent


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float  # The peak of the largest single process.

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f})"


def mean_of(costs: list[Cost]) -> Cost:
    return Cost(fmean(cost.wall for cost in costs), fmean(cost.cpu for cost in costs),
                max(cost.megabytes for cost in costs))


class Stopwatch:
    def __init__(self, grader: Path, scratch: Path) -> None:
        self.grader = grader
        self.scratch = scratch
        self.dotnet_root = ""  # With none, C# runs on Mono.
        self.cores = sorted(os.sched_getaffinity(0))[:2]

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def time(self, command: list[object], cores: int = 2, **settings: Path) -> Cost:
        # The grader prefers the tools in /usr/bin, so the baselines must too.
        environment = {**os.environ, "PATH": "/usr/bin:" + os.environ["PATH"],
                       "DOTNET_ROOT": self.dotnet_root}
        environment.update({name: str(value) for name, value in settings.items()})
        words = ["taskset", "-c", ",".join(map(str, self.cores[:cores])), *map(str, command)]
        with open(self.scratch / "output", "w") as output:
            start = time.monotonic()
            child = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output,
                                     env=environment)
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.monotonic() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode != 0:
            raise SystemExit(f"{' '.join(words)}: status {child.returncode}")
        return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def mark(self, rubric: Path, answers: Path, place: Path, cores: int = 2) -> Cost:
        """`place` holds the results and the cache, so a new one makes a cold run."""
        command: list[object] = [self.grader, "mark", rubric, answers, "-o", place / "results"]
        return self.time([*command, "-j", cores], cores, XDG_CACHE_HOME=place / "cache")

    def mark_right_answers(self, rubric: Path, answers: Path, place: Path, cores: int = 2) -> Cost:
        """The same, and stops if the speed came from failing to mark."""
        cost = self.mark(rubric, answers, place, cores)
        results = json.loads((place / "results/results.json").read_text())
        full = sum(one["total"] == results["rubric"]["max"] for one in results["students"])
        if full != len(list(answers.iterdir())):
            raise SystemExit(f"only {full} of the right answers in {answers} got full marks")
        return cost

    def try_answer(self, rubric: Path, answer: Path) -> Cost:
        """None of its builds is in the cache, but what a whole class would share is."""
        cache = self.scratch / "shared-cache"
        shutil.rmtree(cache / "grader/builds", ignore_errors=True)
        return self.time([self.grader, "try", rubric, answer], 1, XDG_CACHE_HOME=cache)

    def loop(self, command: list[object], answers: Path) -> Cost:
        """Runs the command on each source file, one a core. It names any that do not build."""
        place = self.new_folder()
        sources = sorted(path for path in answers.rglob("*") if path.is_file())
        (place / "list").write_text("".join(f"{path}\0" for path in sources))
        cost = self.time(["xargs", "-0", "-a", place / "list", "-n1", "-P2", *command],
                         SCRATCH=place)
        for source in (self.scratch / "output").read_text().splitlines():
            print(f"The bare loop could not compile {source}, and ran nothing for it.")
        return cost

    def bare_loop(self, inputs: Path, answers: Path) -> Cost:
        return self.loop([HERE / "bare_loop.sh", inputs], answers)

    def pytest_loop(self, tests: Path, answers: Path) -> Cost:
        return self.loop([HERE / "pytest_loop.sh", tests], answers)

    def pexpect_loop(self, inputs: Path, answers: Path) -> Cost:
        return self.loop(["python3", HERE / "pexpect_loop.py", inputs], answers)
