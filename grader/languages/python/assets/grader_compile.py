"""Compiles program.py. Arguments: NAME TARGET. A syntax error goes to syntax_error.txt."""

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The importlib package gives the same number, but takes longer to load than all the rest.
MAGIC_NUMBER: bytes = sys.modules["_frozen_importlib_external"].MAGIC_NUMBER


def showing_last_values(source: str, name: str) -> "Any":
    """A notebook shows the value that ends a cell. `# In[1]:` starts each, as in an export."""
    import ast

    tree = ast.parse(source, name)
    lines = source.split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line.startswith("# In[")]
    for cell_end in starts + [len(lines) + 1]:
        last = ([None] + [one for one in tree.body if one.lineno < cell_end])[-1]
        if isinstance(last, ast.Expr):
            after = lines[(last.end_lineno or 1) - 1].encode()[last.end_col_offset:]
            if not after.lstrip().startswith(b";"):
                show = ast.Call(ast.Name("grader_show", ast.Load()), [last.value], [])
                last.value = ast.fix_missing_locations(ast.copy_location(show, last))
    return tree


def main(name: str, target: str) -> int:
    try:
        # Read as text, so that a coding line which named the file's former encoding is ignored.
        with open("program.py", encoding="utf-8", errors="replace") as text:
            source = text.read()
        is_notebook = "\n# In[" in "\n" + source
        tree = showing_last_values(source, name) if is_notebook else source
        code = compile(tree, name, "exec", dont_inherit=True)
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
