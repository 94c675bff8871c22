"""Lets a suite import an answer whose file has another name, or that lacks some of its names."""

import ast
import builtins
import importlib.util
import os
import shutil
import sys
from collections.abc import Callable
from typing import Any


def parsed(path: str) -> ast.Module:
    try:
        with open(path, "rb") as file:
            return ast.parse(file.read())
    except (SyntaxError, ValueError, OSError, RecursionError):
        return ast.Module([], [])


def names_taken(suite: ast.Module) -> dict[str, set[str]]:
    """Each module that the suite imports, with the names that it takes from it."""
    taken: dict[str, set[str]] = {}
    nodes = list(ast.walk(suite))
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names = {alias.name for alias in node.names}
            if "*" in names:
                names = {one.id for one in nodes if isinstance(one, ast.Name)}
            taken.setdefault(node.module, set()).update(names)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                taken.setdefault(alias.name, set()).update(
                    one.attr for one in nodes if isinstance(one, ast.Attribute)
                    and ast.unparse(one.value) == (alias.asname or alias.name))
    return taken


def names_defined(path: str) -> set[str]:
    """Read line by line, since the file may have a syntax error."""
    with open(path, encoding="utf-8", errors="replace") as file:
        lines = [line.replace("(", " ").replace(":", " ").split() for line in file
                 if line.startswith(("def ", "class "))]
    return {words[1] for words in lines if len(words) > 1}


def names_used(code: Any) -> set[str]:
    inner = [names_used(one) for one in code.co_consts if hasattr(one, "co_names")]
    return set(code.co_names).union(*inner)


class Imports:
    def __init__(self, work: str, suite: str, tell: Callable[..., None]) -> None:
        self.work, self.suite, self.tell = work, suite, tell
        self.taken = names_taken(parsed(suite))
        self.copies: dict[str, str] = {}
        self.absent: set[str] = set()
        self.used: list[str] = []  # The absent names that the running test has touched.
        self.real_import = builtins.__import__
        with open(os.path.join(os.path.dirname(__file__), "own_modules.txt")) as listed:
            self.own = [path for path in listed.read().splitlines() if os.path.exists(path)]

    def install(self) -> None:
        for module, names in self.taken.items():
            if not self.can_import(module):
                self.stand_in_for(module, names)
        sys.path.insert(0, self.work)
        builtins.__import__ = self.lenient_import

    def can_import(self, module: str) -> bool:
        path, top = module.replace(".", "/"), module.split(".")[0]
        return (os.path.exists(path + ".py") or os.path.isdir(path) or top in sys.modules
                or importlib.util.find_spec(top) is not None)

    def stand_in_for(self, module: str, names: set[str]) -> None:
        def merit(path: str) -> tuple[bool, int]:
            stem = os.path.splitext(os.path.basename(path))[0]
            return stem.lower() == module.split(".")[-1].lower(), len(names & names_defined(path))

        best = max(self.own, key=merit, default=None)
        if best and any(merit(best)):
            copy = module.replace(".", "/") + ".py"
            os.makedirs(os.path.dirname(copy) or ".", exist_ok=True)
            shutil.copyfile(best, copy)
            self.copies[copy] = best
            self.tell("renamed", name=best, message=copy)

    def with_own_names(self, trace: str) -> str:
        for copy, own in self.copies.items():
            trace = trace.replace(f'File "{self.work}/{copy}"', f'File "{self.work}/{own}"')
        return trace

    def absent_module(self, error: BaseException | None) -> str:
        while error and not isinstance(error, ModuleNotFoundError):
            error = error.__context__
        name = getattr(error, "name", None) or ""
        return next((one for one in self.taken if f"{one}.".startswith(f"{name}.")), "")

    def lenient_import(self, name: str, globals: Any = None, locals: Any = None,
                       fromlist: Any = (), level: int = 0) -> Any:
        module = self.real_import(name, globals, locals, fromlist, level)
        if not fromlist or not str((globals or {}).get("__file__")).endswith("/" + self.suite):
            return module
        absent = [one for one in fromlist if one != "*" and not hasattr(module, one)]
        if not absent or not str(getattr(module, "__file__", "")).startswith(self.work):
            return module
        self.absent.update(absent)
        copy = type(sys)(name)
        vars(copy).update(vars(module), **{one: self.placeholder(one) for one in absent})
        return copy

    def placeholder(self, name: str) -> object:
        def refuse(*arguments: object, **options: object) -> None:
            self.used.append(name)
            raise NameError(f"name '{name}' is not defined")

        def look_up(self: object, member: str) -> None:
            if member.startswith("_") or "pytest" in member:
                raise AttributeError(member)  # A framework is looking for tests.
            refuse()

        methods = {"__call__": refuse, "__getattr__": look_up, "__eq__": refuse, "__ne__": refuse,
                   "__hash__": object.__hash__}
        return type("Absent", (), methods)()

    def absent_name(self, test: object) -> str:
        """One that the test names, or touched: the error may have been caught and expected."""
        while hasattr(test, "__wrapped__"):
            test = getattr(test, "__wrapped__")
        code = getattr(test, "__code__", None)
        return min(self.absent & names_used(code) if code else [], default="") or "".join(
            self.used[:1])
