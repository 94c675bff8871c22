"""Marks one sample class, and holds it to its pinned verdicts and its model-labelled marks.

usage: classes_test.py FOLDER [--pin]

FOLDER is fixtures/RUBRIC or fixtures/RUBRIC/NAME, and holds class/, marks.csv and verdicts.txt.
exceptions.csv names each section whose label is out of reach, and why.
--pin rewrites verdicts.txt: do that only for a fault that you have corrected.
"""

import csv
import difflib
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"


def mark(folder):
    """The students of results.json, and each criterion's same-fault link from marks.db."""
    rubric = folder.relative_to(FIXTURES).parts[0]
    with tempfile.TemporaryDirectory() as out:
        command = [os.environ["GRADER"], "mark", rubric, folder / "class", "-o", out]
        # The lines at fault are not pinned, so they are sought only where marks depend on them.
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL,
                       env={"GRADER_NO_LINES": "1", **os.environ})
        results = json.loads(Path(out, "results.json").read_text(encoding="utf-8"))
        with closing(sqlite3.connect(Path(out, "marks.db"))) as record:
            rows = record.execute("SELECT student, criterion, same_fault_as FROM verdicts")
            return results["students"], {(who, what): cause for who, what, cause in rows}


def verdict_lines(student, links):
    """A line for the student, and one for each criterion that was not simply earned."""
    yield f"{student['id']} {student['status']} {student['total']}+{student['pending']}?\n"
    for section in student["sections"]:
        for line in section["criteria"]:
            if line["verdict"] == "earned" and not line["message"]:
                continue
            cause = links.get((student["id"], line["id"]))
            link = f" (as {cause})" if cause else ""
            message = line["message"].replace("\n", "\\n")
            yield f"{student['id']} {line['id']} {line['verdict']}{link}: {message}\n"


def rows_of(path):
    if not path.exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def out_of_reach(students, labels):
    """The sections whose label is below what was earned, or above what review could give."""
    assert sorted(labels) == sorted(student["id"] for student in students)
    return {
        (student["id"], section["id"])
        for student in students
        for section in student["sections"]
        if not 0 <= float(labels[student["id"]][section["id"]]) - section["earned"]
        <= section["pending"]
    }


def main():
    folder = Path(sys.argv[1]).resolve()
    students, links = mark(folder)
    got = [line for student in students for line in verdict_lines(student, links)]
    pinned = folder / "verdicts.txt"
    if "--pin" in sys.argv:
        pinned.write_text("".join(got), encoding="utf-8")
    expected = pinned.read_text(encoding="utf-8").splitlines(keepends=True)
    faults = list(difflib.unified_diff(expected, got, str(pinned), "now", n=0))

    differing = out_of_reach(students, {r["student"]: r for r in rows_of(folder / "marks.csv")})
    named = {(row["student"], row["section"]) for row in rows_of(folder / "exceptions.csv")}
    faults += [f"{who} {where}: the label is out of reach\n" for who, where in differing - named]
    faults += [f"{who} {where}: no longer an exception\n" for who, where in named - differing]
    sys.stdout.writelines(faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
