"""Compiles program.py. Arguments: NAME TARGET. A syntax error goes to syntax_error.txt."""

import marshal
import sys

# The importlib package gives the same number, but takes longer to load than all the rest.
MAGIC_NUMBER: bytes = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER


def main(name: str, target: str) -> int:
    try:
        # Read as text, so that a coding line which named the file's former encoding is ignored.
        with open("program.py", encoding="utf-8", errors="replace") as text:
            code = compile(text.read(), name, "exec", dont_inherit=True)
    except SyntaxError as error:
        with open("syntax_error.txt", "w", encoding="utf-8", errors="replace") as report:
            report.write(f'  File "{name}", line {error.lineno or 1}\n')
            report.write(f"{type(error).__name__}: {error.msg}\n")
        return 0
    except RecursionError:
        print("out of memory for nesting", file=sys.stderr)
        return 1
    with open(target, "wb") as compiled:
        compiled.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    return 0


sys.exit(main(*sys.argv[1:]))
