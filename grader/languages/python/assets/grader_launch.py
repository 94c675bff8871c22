"""Runs the student's program as __main__, and reports an uncaught exception on descriptor 3.

Python is started without its `site` module, and nothing is imported that it has not loaded
already: either would take longer than most programs do.
"""

import builtins
import marshal
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUPPORT = sys.path[0]


class Quitter:
    def __call__(self, code: object = None) -> None:
        raise SystemExit(code)


def show_help(*topics: object) -> None:
    __import__("pydoc").help(*topics)


class Readline:
    """Stands for the module of that name, whose line editing would look like a wait for one key."""

    __spec__ = None

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        result = 0 if name.endswith(("length", "idx")) else ""
        return lambda *arguments: result


class InstalledPackages:
    """The last place where a module is sought: it adds the folders that `site` would have."""

    def find_spec(self, name: str, path: object, target: object = None) -> object:
        # Python's own modules try for Windows's and Jython's as a matter of course.
        if path is not None or name in ("nt", "org", "winreg") or name.startswith("_"):
            return None
        sys.meta_path.remove(self)  # type: ignore[arg-type]
        import site
        from importlib.machinery import PathFinder

        chosen = posix.environ.get(b"GRADER_PACKAGES")
        for folder in ([chosen.decode()] if chosen else []) + site.getsitepackages():
            site.addsitedir(folder)
        return PathFinder.find_spec(name)


def report(error: BaseException) -> None:
    try:
        sys.stdout.flush()
    except (OSError, ValueError, AttributeError):
        pass
    error.__cause__ = None
    if "grader_screen" in sys.modules:
        sys.modules["grader_screen"].save()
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
    support_files = posix.listdir(SUPPORT)
    for name in ("grader_habits.pyc", "grader_notebook.py", "grader_chance.pyc"):
        if name in support_files:
            __import__(name.partition(".")[0])
    sys.modules["readline"] = Readline()  # type: ignore[assignment]
    sys.path[0] = posix.getcwd()
    sys.path.append(SUPPORT)
    sys.meta_path.append(InstalledPackages())  # type: ignore[arg-type]
    if "grader_screen.py" in support_files:
        __import__("grader_screen").prepare()
    vars(builtins).update(exit=Quitter(), quit=Quitter(), help=show_help)
    program = type(sys)("__main__")
    vars(program).update(__file__=f"{sys.path[0]}/{sys.argv[0]}", __builtins__=builtins)
    sys.modules["grader_launch"] = sys.modules["__main__"]
    sys.modules["__main__"] = program
    return vars(program)


class WarmStart:
    """Making one returns only in a copy of this process, with a run's streams and arguments.

    grader/sandbox/warm/order.hpp describes the exchange.
    """

    def __init__(self) -> None:
        self.collector = __import__("gc")
        del sys.modules["gc"]
        compile("", "", "exec")  # The first call is slow, and calls make one in every run.
        before = set(sys.modules)
        if b"GRADER_RANDOM" in posix.environ:
            __import__("grader_habits")
            __import__("random")
            del sys.path_importer_cache[SUPPORT]
        loaded_early = set(sys.modules) - before - {"grader_habits"}
        self.collector.freeze()  # So a copy's collector sees only what the run has made.
        spec = sys.modules["_frozen_importlib"].ModuleSpec("warm", None, origin="/warm.so")
        try:
            sys.modules["_imp"].create_dynamic(spec)
        except SystemError:
            arguments = posix.read(4, 32768).decode(errors="surrogateescape").split("\0")[:-1]
            posix.close(4)
            sys.argv += arguments
            getattr(sys, "orig_argv", []).extend(arguments)
        if loaded_early:
            self.renew_random(loaded_early)

    def renew_random(self, modules: set[str]) -> None:
        """A fork seeds it anew. And a student's file, such as random.py, comes before it."""
        sys.modules["random"].seed()
        if any(name.partition(".")[0].lower() in modules for name in posix.listdir()):
            for name in modules:
                del sys.modules[name]
            sys.modules["grader_habits"].ADAPTER.wait()

    def shutdown_could_show(self) -> bool:
        """Whether a thread, an exit handler, a destructor or an unwritten buffer may be left."""
        if not sys.modules.keys().isdisjoint(("atexit", "ctypes", "gc", "site", "threading")):
            return True
        if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
            return True
        made = self.collector.get_objects()
        reference = sys.modules["_weakref"].ref
        return bool(
            sys.modules["_thread"]._count()
            or any(hasattr(kind, "__del__") for kind in set(map(type, made)))
            or any(one.__callback__ for one in made if type(one) is reference))

    def end_early(self, status: object) -> None:
        """Python's shutdown takes longer than most programs, so it is skipped if it cannot show."""
        try:
            if type(status) is int and 0 <= status < 256 and not self.shutdown_could_show():
                sys.stdout.flush()
                sys.stderr.flush()
                posix._exit(status)
        except Exception:
            return


def load(name: str) -> "Any":
    descriptor = posix.open(f"{SUPPORT}/{name}", posix.O_RDONLY)
    compiled = posix.pread(descriptor, posix.lseek(descriptor, 0, 2), 16)  # Past the header.
    posix.close(descriptor)
    return marshal.loads(compiled)


def runner() -> "Any":
    """`exec`, or the `run` that a helper named grader_wrapper.py offers in its place."""
    if not posix.access(SUPPORT + "/grader_wrapper.pyc", posix.R_OK):
        return exec
    wrapper: dict[str, object] = {"__name__": "grader_wrapper"}
    exec(load("grader_wrapper.pyc"), wrapper)
    return wrapper["run"]


def main() -> None:
    warm = WarmStart() if len(sys.argv) == 1 else None
    code = load("grader_program.pyc")
    run = runner()
    variables = prepare()
    try:
        run(code, variables)
    except SystemExit as ending:
        if warm:
            warm.end_early(0 if ending.code is None else ending.code)
        raise
    except BaseException as error:
        report(error)
    if warm:
        warm.end_early(0)


main()
