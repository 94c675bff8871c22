"""Makes the benchmark's work: a rubric, its inputs, and classes of distinct right answers."""

import json
import random
from pathlib import Path

NAMES = "total count value score result amount step size level number rest part mark width".split()

PYTHON = """\
{helpers}
{count} = int(input("How many numbers? "))
{total} = 0
for _ in range({count}):
    {total} = {total} + int(input("Number: "))
print("The sum is", {total})
"""

CPP = """\
#include <iostream>
#include <string>
using namespace std;
{helpers}
int main() {{
    int {count}, {total} = 0, typed;
    cout << "How many numbers? ";
    cin >> {count};
    for (int i = 0; i < {count}; i++) {{
        cout << "Number: ";
        cin >> typed;
        {total} = {total} + typed;
    }}
    cout << "The sum is " << {total} << endl;
}}
"""


def expression(chance: random.Random, names: list[str], depth: int) -> str:
    if depth == 0 or chance.random() < 0.25:
        return chance.choice([*names, str(chance.randrange(1000))])
    left, right = (expression(chance, names, depth - 1) for _ in range(2))
    return chance.choice(["{} {} {}", "({} {} {})"]).format(left, chance.choice("+-*"), right)


def helper(chance: random.Random, name: str, in_python: bool) -> str:
    """A function that is never called. It makes each answer differ in shape, as real ones do."""
    first, second = names = chance.sample(NAMES, 2)
    lines = []
    for _ in range(chance.randint(2, 5)):
        test = f"{expression(chance, names, 1)} {chance.choice(['<', '>', '==', '!='])} {first}"
        change = f"{chance.choice(names)} = {expression(chance, names, 3)}"
        word = chance.choice(["if", "while", ""])
        if in_python:
            lines.append(f"    {word} {test}:\n        {change}" if word else f"    {change}")
        else:
            lines.append(f"    {word} ({test}) {change};" if word else f"    {change};")
    body = "\n".join(lines)
    if in_python:
        return f"def {name}({first}, {second}):\n{body}\n    return {first}\n"
    return f"int {name}(int {first}, int {second}) {{\n{body}\n    return {first};\n}}\n"


def write_class(folder: Path, extension: str, size: int) -> None:
    folder.mkdir(parents=True)
    in_python = extension == ".py"
    for index in range(size):
        chance = random.Random(index)
        count, total = chance.sample(NAMES, 2)
        helpers = "\n".join(helper(chance, f"helper{n}", in_python) for n in range(3))
        source = (PYTHON if in_python else CPP).format(helpers=helpers, count=count, total=total)
        (folder / f"s{index:05}{extension}").write_text(source)


def write_rubric(folder: Path, dialogues: int) -> None:
    """Writes rubric.yaml, and the same lines as files in inputs/."""
    (folder / "inputs").mkdir(parents=True)
    criteria = []
    for index in range(dialogues):
        numbers = [index * 7 + 1, index - 5, 100 + index]
        steps: list[dict[str, object]] = [{"expect": "how many"}, {"send": "3"}]
        for number in numbers:
            steps += [{"expect": "number"}, {"send": str(number)}]
        steps += [{"expect": "the sum is"}, {"number": sum(numbers)}, {"exit": 0}]
        criteria.append({"id": f"c{index}", "title": f"Sum {index}", "marks": 1, "dialogue": steps})
        (folder / f"inputs/{index}.txt").write_text("".join(f"{n}\n" for n in [3, *numbers]))
    rubric = {"format": 1, "id": "sums", "title": "Sums", "total": dialogues,
              "sections": [{"id": "all", "title": "All", "criteria": criteria}]}
    (folder / "rubric.yaml").write_text(json.dumps(rubric, indent=1))


def write_games(folder: Path, games: int) -> None:
    """Games of the river puzzle: some moves of a solution, then its rest or a few by chance."""
    folder.mkdir(parents=True)
    solution = ["chicken", "farmer", "fox", "chicken", "grain", "farmer", "chicken"]
    chance = random.Random(1)
    for index in range(games):
        moves = solution[:index % 8]
        moves += chance.choices(["farmer", "fox", "chicken", "grain"], k=7 - len(moves))
        (folder / f"{index}.txt").write_text("\n".join(moves) + "\n")
