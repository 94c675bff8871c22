"""Runs clang-tidy on all that build/ compiles, or on the units whose names hold an argument.

Most of its time goes to the standard library's headers, once for each unit. So folders whose
namespaces differ, and whose private names therefore cannot clash, are checked as one unit.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MOST_IN_A_BATCH = 10


@dataclass
class Batch:
    flags: list[str]
    units: list[str] = field(default_factory=list)
    namespaces: set[str] = field(default_factory=set)

    def has_room_for(self, flags: list[str], namespaces: set[str]) -> bool:
        return (flags == self.flags and len(self.units) < MOST_IN_A_BATCH
                and not any(one.startswith(other) or other.startswith(one)
                            for one in namespaces for other in self.namespaces))


def namespaces_of(unit: str) -> set[str]:
    """With none found, the one that clashes with all."""
    sources = re.findall(r'#include "(/.*)"', Path(unit).read_text(encoding="utf-8"))
    text = "".join(Path(source).read_text(encoding="utf-8") for source in sources)
    return set(re.findall(r"(?m)^namespace (grader\S*) \{", text)) or {""}


def batches(wanted: list[str]) -> list[Batch]:
    made: list[Batch] = []
    entries = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    for unit, command in sorted({entry["file"]: entry["command"] for entry in entries}.items(),
                                key=lambda entry: "unity_tests" not in entry[0]):
        if (re.search("/node_modules/|/generated/|/tests/main.cpp", unit)
                or wanted and not any(part in unit for part in wanted)):
            continue
        words = shlex.split(command)
        flags = [word for word in words[1:words.index("-o")] if not word.startswith("-O")]
        namespaces = namespaces_of(unit)
        fitting = [batch for batch in made if batch.has_room_for(flags, namespaces)]
        if not fitting:
            made.append(Batch(flags))
        batch = min(fitting or made[-1:], key=lambda one: len(one.units))
        batch.units.append(unit)
        batch.namespaces |= namespaces
    return made


def passes(batch: Batch) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=Path(batch.units[0]).suffix) as whole:
        print(*(f'#include "{unit}"' for unit in batch.units), sep="\n", file=whole, flush=True)
        done = subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy",
             whole.name if len(batch.units) > 1 else batch.units[0], "--", *batch.flags,
             "-Wno-unknown-warning-option"], capture_output=True, text=True, check=False)
    if "clang-diagnostic-" in done.stdout and len(batch.units) > 1:
        return all([passes(Batch(batch.flags, [unit])) for unit in batch.units])
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        sys.exit(0 if all(list(pool.map(passes, batches(sys.argv[1:])))) else 1)
