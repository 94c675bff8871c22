"""Runs the `grader` commands that the README and the docs show, with $GRADER, on sample data."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GRADER = os.environ["GRADER"]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]

RUBRIC = """\
format: 1
id: counting
total: 10
sections:
  - id: all
    criteria:
      - {id: starts, marks: 8, dialogue: [number: 1]}
      - {id: loop, marks: 2, any: [stdout: 1 2 3, review: Read the loop]}
"""
RIGHT = "for n in 1, 2, 3:\n    print(n)\n"
WRONG = "print(1)\n"
GRADEBOOK = "ID,Mark\ns01,\ns02,\n"
TYPED = "2\ntea\n4\n"

# Each file that an example reads, under the name or the placeholder that the example gives it.
SAMPLES = {
    "rubric.yaml": RUBRIC,
    "RUBRIC/rubric.yaml": RUBRIC,
    "RUBRIC_FOLDER/rubric.yaml": RUBRIC,
    "check/rubric.yaml": RUBRIC,
    "answer.py": RIGHT,
    "my_program.py": RIGHT,
    "src/main.py": RIGHT,
    "test_stack.py": "def test_push():\n    assert [1].pop() == 1\n",
    "scheme.md": "| id | earned when | marks |\n|---|---|---|\n| A1 | it counts to three | 2 |\n",
    "solution.py": RIGHT,
    "given.py": WRONG,
    "PATH.../s01.py": RIGHT,
    "last-year/s09.py": RIGHT,
    "grades.csv": GRADEBOOK,
    "gradebook.csv": GRADEBOOK,
    "shopping.py": (ROOT / "rubrics/examples/shopping-list/shopping.py").read_text("utf-8"),
    "list.txt": "bread\nmilk\n",
    # No job is submitted, and no browser is opened.
    "bin/sbatch": "#!/bin/sh\necho 7\n",
    "bin/wslview": "#!/bin/sh\n",
}


def commands_on(page: Path) -> list[list[str]]:
    """The arguments of each line of a code block that starts with `grader`, in order."""
    text = page.read_text(encoding="utf-8")
    text = re.sub(
        r"(?ms)^```(\w*)\n(.*?)^```",
        lambda block: re.sub(r"(?m)^(\$ )?", "    ", block[2]) if block[1] != "yaml" else "",
        text,
    )
    return [shlex.split(line, comments=True) for line in re.findall(r"(?m)^    grader (.*)", text)]


def lay_out_samples(folder: Path) -> None:
    for name, content in SAMPLES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
        (folder / name).chmod(0o755)
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        archive.writestr("s01.py", RIGHT)
        archive.writestr("s02.py", WRONG)
    shutil.copy(folder / "class.zip", folder / "download.zip")


class CommandsTest(unittest.TestCase):
    def run_grader(self, arguments: list[str], folder: Path) -> str:
        with subprocess.Popen(
            [GRADER, *arguments],
            cwd=folder,
            env=os.environ
            | {
                "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
                "XDG_DATA_HOME": str(folder / "data"),
                "XDG_CACHE_HOME": str(Path(GRADER).parents[1] / "test-cache"),
            },
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            address = ""
            if arguments[0] == "serve" and "--help" not in arguments and process.stdout:
                address = process.stdout.readline()
                process.terminate()
            printed = address + process.communicate(TYPED)[0]
        self.assertEqual(process.returncode, 0, f"grader {shlex.join(arguments)}\n{printed}")
        return printed

    def run_page(self, commands: list[list[str]], folder: Path) -> None:
        lay_out_samples(folder)
        written = {after for one in commands for flag, after in zip(one, one[1:]) if flag == "-o"}
        named = {word for one in commands for word in one}
        for results in named & {"DIR", "results"} - (written - {"DIR"}):
            self.run_grader(["mark", "RUBRIC", "class.zip", "-o", results], folder)
        for arguments in commands:
            self.run_grader(arguments, folder)

    def test_each_page_s_commands_succeed_in_order(self) -> None:
        count = 0
        for page in PAGES:
            commands = commands_on(page)
            count += len(commands)
            with self.subTest(page=page.name), tempfile.TemporaryDirectory() as folder:
                self.run_page(commands, Path(folder))
        self.assertGreater(count, 20)

    def test_record_adds_the_criterion_that_is_shown(self) -> None:
        page = ROOT / "docs/writing-a-rubric.md"
        shown = page.read_text(encoding="utf-8").split("$ grader record")[1]
        shown = shown.split("```yaml\n")[1].split("```")[0]
        with tempfile.TemporaryDirectory() as folder:
            self.run_page(commands_on(page), Path(folder))
            rubric = Path(folder, "shopping/rubric.yaml").read_text(encoding="utf-8")
        self.assertIn(" ".join(shown.split()), " ".join(rubric.split()))

    def test_commands_in_the_prose_have_the_options_that_it_gives_them(self) -> None:
        prose = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        mentions = re.findall(r"`grader ([a-z]+)([^`]*)`", prose)
        self.assertGreater(len(mentions), 20)
        for command, rest in mentions:
            with self.subTest(mention=command + rest):
                usage = self.run_grader([command, "--help"], ROOT)
                self.assertIn(f"grader {command}", usage)
                for option in re.findall(r" (--?[a-z-]+)", rest):
                    self.assertRegex(usage, rf"[ ,]{option}\b")


if __name__ == "__main__":
    unittest.main()
