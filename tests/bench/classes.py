"""Makes the benchmark's work: a rubric, its inputs, and classes of distinct right answers."""

import json
import math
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

JAVA = """\
import java.util.Scanner;
class {name} {{
{helpers}
public static void main(String[] args) {{
    Scanner input = new Scanner(System.in);
    System.out.print("How many numbers? ");
    int {count} = input.nextInt(), {total} = 0;
    for (int i = 0; i < {count}; i++) {{
        System.out.print("Number: ");
        {total} = {total} + input.nextInt();
    }}
    System.out.println("The sum is " + {total});
}}
}}
"""

CSHARP = """\
using System;
class {name} {{
{helpers}
static void Main() {{
    Console.Write("How many numbers? ");
    int {count} = int.Parse(Console.ReadLine()), {total} = 0;
    for (int i = 0; i < {count}; i++) {{
        Console.Write("Number: ");
        {total} = {total} + int.Parse(Console.ReadLine());
    }}
    Console.WriteLine("The sum is " + {total});
}}
}}
"""

JAVASCRIPT = """\
const input = require("readline").createInterface({{ input: process.stdin }});
const lines = input[Symbol.asyncIterator]();
{helpers}
async function ask(question) {{
    process.stdout.write(question);
    return Number((await lines.next()).value);
}}
async function main() {{
    let {count} = await ask("How many numbers? "), {total} = 0;
    for (let i = 0; i < {count}; i++) {{
        {total} = {total} + await ask("Number: ");
    }}
    console.log("The sum is", {total});
    input.close();
}}
main();
"""

GCD = """\
{helpers}
def gcd({count}, {total}):
    while {total}:
        {count}, {total} = {total}, {count} % {total}
    return {count}
"""

# For each kind of answer: its file's extension, its program, and the head of a function.
TYPED_HEAD = "static int {}(int {}, int {}) {{"
KINDS = {
    "Python": (".py", PYTHON, "def {}({}, {}):"),
    "C++": (".cpp", CPP, TYPED_HEAD),
    "Java": (".java", JAVA, TYPED_HEAD),
    "C#": (".cs", CSHARP, TYPED_HEAD),
    "JavaScript": (".js", JAVASCRIPT, "function {}({}, {}) {{"),
    "function": (".py", GCD, "def {}({}, {}):"),
}


def expression(chance: random.Random, names: list[str], depth: int) -> str:
    if depth == 0 or chance.random() < 0.25:
        # With larger numbers a product could overflow, which C# refuses to compile.
        return chance.choice([*names, str(chance.randrange(10))])
    left, right = (expression(chance, names, depth - 1) for _ in range(2))
    return chance.choice(["{} {} {}", "({} {} {})"]).format(left, chance.choice("+-*"), right)


def helper(chance: random.Random, name: str, head: str) -> str:
    """A function that is never called. It makes each answer differ in shape, as real ones do."""
    in_python = head.endswith(":")
    first, second = names = chance.sample(NAMES, 2)
    lines = [head.format(name, first, second)]
    for _ in range(chance.randint(2, 5)):
        test = f"{expression(chance, names, 1)} {chance.choice(['<', '>', '==', '!='])} {first}"
        change = f"{chance.choice(names)} = {expression(chance, names, 3)}"
        word = chance.choice(["if", "while", ""])
        if in_python:
            lines.append(f"    {word} {test}:\n        {change}" if word else f"    {change}")
        else:
            lines.append(f"    {word} ({test}) {change};" if word else f"    {change};")
    return "\n".join(lines) + f"\n    return {first}" + ("\n" if in_python else ";\n}\n")


def write_class(folder: Path, kind: str, size: int) -> None:
    folder.mkdir(parents=True)
    extension, program, head = KINDS[kind]
    for index in range(size):
        chance = random.Random(index)
        count, total = chance.sample(NAMES, 2)
        helpers = "\n".join(helper(chance, f"helper{n}", head) for n in range(3))
        name = f"s{index:05}"
        source = program.format(name=name, helpers=helpers, count=count, total=total)
        (folder / f"{name}{extension}").write_text(source)


def write_criteria(folder: Path, criteria: list[dict[str, object]]) -> None:
    rubric = {"format": 1, "id": "sums", "title": "Sums", "total": len(criteria),
              "sections": [{"id": "all", "title": "All", "criteria": criteria}]}
    (folder / "rubric.yaml").write_text(json.dumps(rubric, indent=1))


def write_rubric(folder: Path, dialogues: int) -> None:
    """Writes rubric.yaml, and the same lines as files in inputs/."""
    (folder / "inputs").mkdir(parents=True)
    criteria: list[dict[str, object]] = []
    for index in range(dialogues):
        numbers = [index * 7 + 1, index - 5, 100 + index]
        steps: list[dict[str, object]] = [{"expect": "how many"}, {"send": "3"}]
        for number in numbers:
            steps += [{"expect": "number"}, {"send": str(number)}]
        steps += [{"expect": "the sum is"}, {"number": sum(numbers)}, {"exit": 0}]
        criteria.append({"id": f"c{index}", "title": f"Sum {index}", "marks": 1, "dialogue": steps})
        (folder / f"inputs/{index}.txt").write_text("".join(f"{n}\n" for n in [3, *numbers]))
    write_criteria(folder, criteria)


def write_table(folder: Path, calls: int) -> None:
    """Writes rubric.yaml, and the same calls as test_gcd.py."""
    folder.mkdir(parents=True)
    table = {f"gcd({6 * n + 6}, {4 * n + 8})": math.gcd(6 * n + 6, 4 * n + 8) for n in range(calls)}
    write_criteria(folder, [{"id": "gcd", "title": "gcd", "marks": 1, "call": table}])
    tests = [f"def test_{number}():\n    assert {call} == {value}\n"
             for number, (call, value) in enumerate(table.items())]
    (folder / "test_gcd.py").write_text("\n".join(["from answer import gcd", *tests]))


def write_games(folder: Path, games: int) -> None:
    """Games of the river puzzle: some moves of a solution, then its rest or a few by chance."""
    folder.mkdir(parents=True)
    solution = ["chicken", "farmer", "fox", "chicken", "grain", "farmer", "chicken"]
    chance = random.Random(1)
    for index in range(games):
        moves = solution[:index % 8]
        moves += chance.choices(["farmer", "fox", "chicken", "grain"], k=7 - len(moves))
        (folder / f"{index}.txt").write_text("\n".join(moves) + "\n")
