"""Calls one function of a program. Usage: FILE LINE CLASS FUNCTION (CLASS VARIABLE)...

The top level is run a statement at a time, so one that crashes, loops or asks for input costs
only itself. Of the library, only built-in modules are imported, as any other would take longer
than the calls do.
"""

from __future__ import annotations

import builtins
import io
import posix
import sys

from grader_state import State
from grader_wire import read, reply, report_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    import signal
    from collections.abc import Callable
    from typing import Any, NoReturn
else:
    import _ast as ast
    import _signal as signal

FILE, LINE, OWNER, NAME = sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4]
VARIABLES = list(zip(sys.argv[5::2], sys.argv[6::2]))
SECONDS = float(posix.environ[b"GRADER_SECONDS"])
WARY = posix.environ[b"GRADER_WARY"] == b"1"
WATCHED = b"GRADER_WATCH" in posix.environ
SEARCHING = ("grader_switch", "steps") in VARIABLES
MOST_PRINTED = 1 << 20
MOST_STOPS_IGNORED = 20
# A call that is only on offer is given up early, and made again in a run of its own.
SECONDS_ON_OFFER = min(0.02, SECONDS / 10)
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Stop(BaseException):
    """Ends a statement of the top level. It is no Exception, so that few programs catch it."""


class Unable(Exception):
    """The function cannot be reached, which may be no fault of the program's."""


class Screen(io.StringIO):
    """Counts what is printed, and keeps none of it."""

    def __init__(self) -> None:
        super().__init__()
        self.printed = 0
        self.on_flood: Callable[[], None] = lambda: None

    def write(self, text: str) -> int:
        self.printed += len(text)
        if self.printed > MOST_PRINTED:
            self.on_flood()
        return len(text)

    def reconfigure(self, **settings: object) -> None:
        pass


def holds_callee(statement: ast.stmt) -> bool:
    return statement.lineno <= LINE <= (statement.end_lineno or 0)


def names_in(node: object) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.AST):
        node = list(vars(node).values())
    return set().union(*map(names_in, node)) if isinstance(node, list) else set()


class Program:
    def __init__(self, first_settings: list[object]) -> None:
        module = type(sys)("__main__")
        sys.modules["grader_call"], sys.modules["__main__"] = sys.modules["__main__"], module
        self.names = vars(module)
        self.names.update(__file__=f"{sys.path[0]}/{FILE}", __builtins__=builtins)
        self.first_settings = first_settings
        self.callee: Any = None
        self.failure: BaseException | None = None
        self.own_functions: set[str] = set()
        self.flags = 0
        self.wary = WARY
        self.stops = 0
        self.screen = sys.stdout = sys.stderr = Screen()

    def stop(self, *reason: object) -> NoReturn:
        self.stops += 1
        if self.stops > MOST_STOPS_IGNORED:
            posix._exit(1)
        raise Stop

    def run_out_of_time(self, *signal_and_frame: object) -> None:
        self.wary = True
        self.stop()

    def load(self) -> None:
        with open(FILE, encoding="utf-8", errors="replace") as file:
            tree: Any = compile(file.read(), FILE, "exec", ast.PyCF_ONLY_AST, True)
        real_input = builtins.input
        vars(builtins)["input"] = self.screen.on_flood = self.stop
        signal.signal(signal.SIGPROF, self.run_out_of_time)
        signal.setitimer(signal.ITIMER_PROF, SECONDS, 0.02)
        self.run_each(tree.body)
        signal.setitimer(signal.ITIMER_PROF, 0)
        vars(builtins)["input"] = real_input
        self.screen.on_flood = lambda: None

    def run_each(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
                self.run_each(statement.body)
            elif not self.wary or self.is_harmless(statement):
                self.run(statement)
            if holds_callee(statement) and self.callee is None:
                self.take_callee(statement)

    def is_harmless(self, statement: ast.stmt) -> bool:
        if isinstance(statement, (ast.Assign, ast.AnnAssign)):
            used = names_in(statement.value)
            return isinstance(statement.value, ast.Lambda) or not used & self.own_functions
        return isinstance(statement, DEFINITIONS)

    def run(self, statement: ast.stmt) -> None:
        self.stops = self.screen.printed = 0
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            self.own_functions.add(statement.name)
        try:
            code = compile(ast.Module([statement], []), FILE, "exec", self.flags, True)
            self.flags |= code.co_flags & annotations.compiler_flag
            exec(code, self.names)
        except BaseException as error:
            if holds_callee(statement) or isinstance(error, ModuleNotFoundError):
                self.failure = self.failure or error
            # The statement may have been asking for one of them.
            for (owner, name), value in zip(VARIABLES, self.first_settings):
                if not owner:
                    self.names.setdefault(name, value)
        if self.wary:
            signal.setitimer(signal.ITIMER_PROF, SECONDS / 4, 0.02)

    def take_callee(self, statement: ast.stmt) -> None:
        """Keeps it as soon as it is defined, since its name may later be used for its result."""
        if getattr(statement, "name", "") == (OWNER or NAME) or not hasattr(statement, "body"):
            self.callee = self.names.get(OWNER or NAME)
        else:
            # It lies inside a function or a block, whose definitions will do as globals.
            was_wary, self.wary = self.wary, True
            self.run_each(getattr(statement, "body") + getattr(statement, "orelse", []))
            self.wary = was_wary

    def function(self) -> Any:
        if self.callee is None:
            if isinstance(self.failure, Exception) and not isinstance(self.failure, SyntaxError):
                raise self.failure
            raise Unable("it cannot be reached from outside the code around it")
        if not OWNER:
            return self.callee
        plain = getattr(self.callee, NAME)
        code = getattr(vars(self.callee).get(NAME), "__code__", None)
        if code is None or (code.co_argcount == 1 and code.co_varnames[0] != "self"):
            return plain
        for value in self.names.values():
            if isinstance(value, self.callee):
                return getattr(value, NAME)
        try:
            return getattr(self.callee(), NAME)
        except Exception:
            raise Unable(f"it needs a `{OWNER}`, and making one needs more than its name")

    def call(self, arguments: list[object], settings: list[object]) -> None:
        self.screen.printed = 0
        if WATCHED:
            sys.stdout = open(1, "w", 1, "utf-8", closefd=False)
        try:
            function = self.function()
            for (owner, name), value in zip(VARIABLES, settings):
                if not owner:
                    self.names[name] = value
                elif owner in self.names:
                    setattr(self.names[owner], name, value)
            result = function(*arguments)
            reply("+" if self.screen.printed else "=", result)
            if WATCHED:
                reply("=", arguments)
        except Unable as reason:
            reply("?", str(reason))
        except SystemExit:
            reply(".")
        except BaseException as error:
            # A name may be missing only because its module is not installed here.
            lacking = isinstance(error, NameError) and isinstance(self.failure, ImportError)
            cause = self.failure if self.failure and lacking else error
            # A search for a repair makes thousands of calls, and needs no traceback.
            reply("!", f"{type(cause).__name__}: {cause}" if SEARCHING else report_of(cause))


def give_up(*signal_and_frame: object) -> None:
    reply("~")
    posix._exit(0)


def calls_needed(calls: int) -> int:
    """See `offer_calls` in grader/languages/call/harness.hpp."""
    if not posix.access("../grader/needed.txt", posix.R_OK):
        return calls
    with open("../grader/needed.txt", "rb") as file:
        return int(file.read())


def main() -> None:
    with open("../grader/calls.txt", encoding="ascii") as file:
        calls = [(read(words), read(words)) for words in (iter(line.split()) for line in file)]
    needed = calls_needed(len(calls))
    sys.argv[:] = [FILE]
    program = Program(calls[0][1])
    program.load()
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    posix.write(3, b"ready\n")
    if SEARCHING:  # Many edits recurse for ever, so depth is rationed as the loops' steps are.
        sys.setrecursionlimit(min(sys.getrecursionlimit(), calls[0][1][-1] // 2))
    signal.signal(signal.SIGPROF, give_up)
    state = State(program.names)
    for number, (arguments, settings) in enumerate(calls):
        if number >= needed and not state.is_untouched_by(program.callee):
            break
        signal.setitimer(signal.ITIMER_PROF, SECONDS if number < needed else SECONDS_ON_OFFER)
        program.call(arguments, settings)
    sys.stdout.flush()
    posix._exit(0)


main()
