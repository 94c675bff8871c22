"""Copies a program from standard input to standard output, without the parts that do not compile.

A part is a function, a method, or a statement of the top level. Each is reported on descriptor 3
as LINE FUNCTION MESSAGE. Every line that is kept keeps its number.
"""

import re
import sys
import warnings

CARRIES_ON = re.compile(r"\s*(?:(?:else|elif|except|finally)\b|[)\]}])")
HOLDS_PARTS = re.compile(r"\s*(?:class\s|if\s+__name__\b)")
FUNCTION = re.compile(r"\s*(?:async\s+)?[Dd]ef\s+(\w+)|\s*(\w+)\s*=\s*lambda\b")
UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")
MOST_JOINED = 200
# A call to a function that is left out does nothing, so that it does not stop all that follows.
DOES_NOTHING = "vars().setdefault({!r}, lambda *values, **named: None)"


def indent_of(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())


class Program:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.reports: list[str] = []

    def code_lines(self, start: int, end: int) -> list[int]:
        return [at for at in range(start, end) if self.lines[at].strip()[:1] not in ("", "#")]

    def error_in(self, start: int, end: int, nested: bool) -> SyntaxError | None:
        try:
            header = "if True:\n" if nested else "\n"
            compile(header + "\n".join(self.lines[start:end]) + "\n", "", "exec", dont_inherit=True)
        except SyntaxError as error:
            error.lineno = min(max(start + (error.lineno or 0) - 1, start + 1), end)
            error.msg = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
            return error
        return None

    def salvage(self, start: int, end: int, nested: bool) -> None:
        code = self.code_lines(start, end)
        depth = indent_of(self.lines[code[0]]) if nested and code else 0
        edges = code[:1] + [
            at for at in code[1:]
            if indent_of(self.lines[at]) <= depth and not CARRIES_ON.match(self.lines[at])
        ] + [end]
        index = 0
        while index + 1 < len(edges):
            sound = self.sound_parts(edges[index:index + MOST_JOINED], nested)
            if not sound:
                self.leave_out(edges[index], edges[index + 1], nested)
            index += max(sound, 1)

    def sound_parts(self, edges: list[int], nested: bool) -> int:
        """How many parts make one statement that compiles: a string or bracket may span several."""
        for count in range(1, len(edges)):
            error = self.error_in(edges[0], edges[count], nested)
            if error is None:
                return count
            if not UNFINISHED.search(error.msg) and "@" not in self.lines[edges[count - 1]]:
                break
        return 0

    def leave_out(self, start: int, end: int, nested: bool) -> None:
        error = self.error_in(start, end, nested)
        if error is None or error.lineno is None:
            return
        if HOLDS_PARTS.match(self.lines[start]) and error.lineno > start + 1:
            self.salvage(start + 1, end, nested=True)
            if self.error_in(start, end, nested) is None:
                return
        line = self.lines[start]
        margin = line[:len(line) - len(line.lstrip())] if nested else ""
        if isinstance(error, IndentationError) and self.is_stray(start, error.lineno - 1, nested):
            start = error.lineno - 1
        named = FUNCTION.match(self.lines[start])
        name = named[1] or named[2] if named else ""
        self.reports.append(f"{error.lineno} {name} {error.msg}")
        filler = margin + (DOES_NOTHING.format(name) if name else "pass")
        self.lines[start:end] = [filler] + [""] * (end - start - 1)

    def is_stray(self, start: int, at: int, nested: bool) -> bool:
        """Whether a wrongly indented line starts a new part, and so spoils nothing above it."""
        above = self.code_lines(start, at)
        if not above or self.error_in(start, at, nested) is not None:
            return False
        own, body = (indent_of(self.lines[line]) for line in (start, above[:2][-1]))
        belongs_inside = re.match(r"\s*(return|if|elif|else)\b", self.lines[at])
        return own == body or (2 * indent_of(self.lines[at]) <= own + body and not belongs_inside)


def main() -> None:
    warnings.simplefilter("ignore")
    program = Program(sys.stdin.read())
    program.salvage(0, len(program.lines), nested=False)
    sys.stdout.write("\n".join(program.lines))
    with open(3, "w", encoding="utf-8") as channel:
        print(*program.reports, sep="\n", file=channel)


main()
