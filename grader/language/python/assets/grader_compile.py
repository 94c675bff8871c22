"""Compiles the student's main file and the launcher. A syntax error goes to standard output."""

import marshal
import sys

# The importlib package gives the same number, but takes longer to load than all the rest.
MAGIC_NUMBER: bytes = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER


def translate(source: str, shown_as: str, target: str) -> None:
    # Read as text, so that a coding line which named the file's former encoding is ignored.
    with open(source, encoding="utf-8", errors="replace") as text:
        code = compile(text.read(), shown_as, "exec", dont_inherit=True)
    with open(target, "wb") as compiled:
        compiled.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))


def main() -> int:
    try:
        translate("program.py", sys.argv[1], "grader_program.pyc")
    except SyntaxError as error:
        print(f'  File "{sys.argv[1]}", line {error.lineno or 1}')
        print(f"{type(error).__name__}: {error.msg}")
        return 1
    except RecursionError:
        print("out of memory for nesting", file=sys.stderr)
        return 1
    translate(sys.path[0] + "/grader_launch.py", "<launcher>", "grader_launch.pyc")
    return 0


sys.exit(main())
