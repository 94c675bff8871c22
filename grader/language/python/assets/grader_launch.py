"""Runs the student's program as __main__, and reports an uncaught exception on descriptor 3.

Python is started without its `site` module, and nothing is imported that it has not loaded
already: either would take longer than most programs do.
"""

import builtins
import marshal
import posix
import sys

SUPPORT = sys.path[0]


class Quitter:
    def __call__(self, code: object = None) -> None:
        raise SystemExit(code)


def show_help(*topics: object) -> None:
    __import__("pydoc").help(*topics)


class InstalledPackages:
    """The last place where a module is sought: it adds the folders that `site` would have."""

    def find_spec(self, name: str, path: object, target: object = None) -> object:
        # Python's own modules try for Windows's and Jython's as a matter of course.
        if path is not None or name in ("nt", "org", "winreg") or name.startswith("_"):
            return None
        sys.meta_path.remove(self)  # type: ignore[arg-type]
        import site
        from importlib.machinery import PathFinder

        for folder in site.getsitepackages():
            site.addsitedir(folder)
        return PathFinder.find_spec(name)


def report(error: BaseException) -> None:
    try:
        sys.stdout.flush()
    except (OSError, ValueError, AttributeError):
        pass
    error.__cause__ = None
    sys.stderr = open(3, "w", encoding="utf-8", errors="replace", closefd=False)
    sys.stderr.write("\x1ecrash\n")
    # A traceback keeps only its innermost calls, which matter most.
    sys.tracebacklimit = 50
    sys.__excepthook__(type(error), error, error.__traceback__)
    sys.stderr.flush()
    posix._exit(1)


def prepare() -> dict[str, object]:
    """Makes the interpreter look as it would under `python3 FILE`; returns its globals."""
    del sys.argv[0]
    if "grader_habits.py" in posix.listdir(SUPPORT):
        __import__("grader_habits")
    sys.path[0] = posix.getcwd()
    sys.path.append(SUPPORT)
    sys.meta_path.append(InstalledPackages())  # type: ignore[arg-type]
    vars(builtins).update(exit=Quitter(), quit=Quitter(), help=show_help)
    program = type(sys)("__main__")
    vars(program).update(__file__=f"{sys.path[0]}/{sys.argv[0]}", __builtins__=builtins)
    sys.modules["grader_launch"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    return vars(program)


def fork_for_each_run() -> None:
    """Returns only in a copy of this process, with a run's streams and arguments.

    grader/sandbox/forker/order.hpp describes the exchange.
    """
    spec = sys.modules["_frozen_importlib"].ModuleSpec("forker", None, origin="/forker.so")
    try:
        sys.modules["_imp"].create_dynamic(spec)
    except SystemError:
        arguments = posix.read(4, 32768).decode(errors="surrogateescape").split("\0")[:-1]
        posix.close(4)
        sys.argv += arguments
        getattr(sys, "orig_argv", []).extend(arguments)


def main() -> None:
    if len(sys.argv) == 1:
        fork_for_each_run()
    with open(SUPPORT + "/grader_program.pyc", "rb") as compiled:
        code = marshal.loads(compiled.read()[16:])
    variables = prepare()
    try:
        exec(code, variables)
    except SystemExit:
        raise
    except BaseException as error:
        report(error)


main()
