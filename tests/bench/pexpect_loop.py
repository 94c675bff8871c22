"""The baseline for one answer with pexpect, as it comes. Arguments: INPUTS SOURCE."""

import sys
from pathlib import Path

import pexpect  # type: ignore

for case in Path(sys.argv[1]).iterdir():
    count, *numbers = case.read_text().split()
    child = pexpect.spawn("python3", [sys.argv[2]])
    child.expect("How many")
    child.sendline(count)
    for number in numbers:
        child.expect("Number")
        child.sendline(number)
    child.expect(f"The sum is {sum(map(int, numbers))}")
    child.expect(pexpect.EOF)
    child.close()
