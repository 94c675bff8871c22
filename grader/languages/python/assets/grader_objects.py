"""Makes and uses a program's objects, as grader/languages/call/objects.hpp says. Usage: FILE...

Of each file's top level only the definitions are run, so a demonstration leaves no trace.
"""

from __future__ import annotations

import builtins
import posix
import sys

from grader_wire import own_classes, read, reply, report_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Iterator
    from typing import Any, NoReturn
else:
    import _ast as ast

FILES = sys.argv[1:]
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
ANY_NUMBER = 99
TAKES_ANY = 4
Module = type(sys)

modules: dict[str, Any] = {}
failures: list[BaseException] = []


class Abstract(Exception):
    """The class was not meant to be made."""


def walk(node: object) -> Iterator[Any]:
    if isinstance(node, ast.AST):
        yield node
        node = list(vars(node).values())
    for part in node if isinstance(node, list) else []:
        yield from walk(part)


def names_in(node: object, use: type) -> set[str]:
    return {one.id for one in walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, use)}


def globals_of_methods(tree: ast.Module) -> set[str]:
    used = set()
    for kind in (one for one in walk(tree) if isinstance(one, ast.ClassDef)):
        for method in kind.body:
            parameters = {one.arg for one in walk(method) if isinstance(one, ast.arg)}
            used |= names_in(method, ast.Load) - names_in(method, ast.Store) - parameters
    return used


def is_own(value: object) -> bool:
    return any(getattr(value, "__module__", "") == one.__name__ for one in modules.values())


def is_needed(statement: ast.stmt, names: dict[str, Any], used: set[str]) -> bool:
    if isinstance(statement, (ast.Assign, ast.AnnAssign)):
        for place in (one for one in walk(statement) if isinstance(one, ast.Attribute)):
            # A demonstration may change what a class began with.
            owner = names.get(getattr(place.value, "id", ""))
            if isinstance(place.ctx, ast.Store) and is_own(owner) and hasattr(owner, place.attr):
                return False
        called = [one.func for one in walk(statement) if isinstance(one, ast.Call)]
        runs_own_code = any(
            is_own(names.get(name)) or id(names.get(name)) in map(id, modules.values())
            for name in names_in(called, ast.Load))
        return not runs_own_code or bool(names_in(statement, ast.Store) & used)
    return isinstance(statement, DEFINITIONS)


def define(statements: list[Any], path: str, names: dict[str, Any], used: set[str]) -> None:
    for statement in statements:
        if isinstance(statement, (ast.If, ast.Try)):
            define(statement.body, path, names, used)
        elif is_needed(statement, names, used):
            flags = annotations.compiler_flag if names.get("annotations") is annotations else 0
            try:
                exec(compile(ast.Module([statement], []), path, "exec", flags, True), names)
            except BaseException as error:
                if isinstance(statement, DEFINITIONS):
                    failures.append(error)


def load(path: str, module: Any) -> None:
    modules[path] = module
    names = vars(module)
    names.update(__file__=f"{sys.path[0]}/{path}", __builtins__=builtins)
    with open(path, encoding="utf-8", errors="replace") as file:
        tree: Any = compile(file.read(), path, "exec", ast.PyCF_ONLY_AST, True)
    define(tree.body, path, names, globals_of_methods(tree))
    inner = [one for one in walk(tree) if isinstance(one, ast.ClassDef) and one.name not in names]
    define(inner, path, names, set())


class OwnModules:
    """Loads the program's modules without their demonstrations when one imports another."""

    def find_spec(self, name: str, *search: object) -> object:
        for path in FILES:
            if f"/{path.lower()}".endswith(f"/{name.lower().replace('.', '/')}.py"):
                if path not in modules and name not in sys.stdlib_module_names:
                    return sys.modules["_frozen_importlib"].ModuleSpec(name, self, origin=path)
        return None

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        load(module.__spec__.origin, module)


def refuse_input(*prompt: object) -> NoReturn:
    raise EOFError


def load_all() -> None:
    sys.meta_path.insert(0, OwnModules())  # type: ignore[arg-type]
    real_input, vars(builtins)["input"] = input, refuse_input
    for path in FILES:
        name = path[:-3].replace("/", ".")
        name = f"own_{name}" if name in sys.stdlib_module_names else name
        try:
            if path not in modules:
                sys.modules[name] = Module(name)
                load(path, sys.modules[name])
        except (SyntaxError, OSError) as error:
            failures.append(error)
    vars(builtins)["input"] = real_input


def defined() -> dict[str, Any]:
    """The program's classes and functions. The main file's come before others of their names."""
    found: dict[str, Any] = {}
    for module in modules.values():
        for name, value in vars(module).items():
            if is_own(value) and (isinstance(value, type) or hasattr(value, "__code__")):
                found.setdefault(value.__name__ if isinstance(value, type) else name, value)
    return found


def described(name: str, member: Any, in_class: bool) -> list[object] | None:
    hidden = "h" if name.startswith("_") and not name.endswith("__") else ""
    if type(member).__name__.endswith("property"):
        return ["p" + hidden, name, [], 0, 0]
    function = getattr(member, "__func__", member)
    function = getattr(function, "__wrapped__", function)
    code = getattr(function, "__code__", None)
    if code is None:
        return None
    names = list(code.co_varnames[:code.co_argcount])
    takes_self = in_class and not isinstance(member, staticmethod)
    # A method that has forgotten `self` is called all the same, and shows its own error.
    spare = takes_self and names[:1] not in (["self"], ["cls"])
    names = names[takes_self:]
    most = ANY_NUMBER if code.co_flags & TAKES_ANY else len(names) + spare
    kind = "c" if name in ("__init__", "__new__") else "m"
    static = "s" if not takes_self or isinstance(member, classmethod) else ""
    fewest = len(names) - len(function.__defaults__ or ())
    return [kind + static + hidden, name, names, fewest, most]


def class_described(kind: type) -> list[object]:
    members: dict[str, Any] = {}
    for ancestor in kind.__mro__:
        for name, member in vars(ancestor).items():
            if is_own(ancestor) or (name == "__new__" and hasattr(ancestor, "_fields")):
                members.setdefault(name, member)
    listed = [described(name, member, True) for name, member in members.items()]
    listed += [["w", name, [name], 1, 1] for name in members if getattr(members[name], "fset", 0)]
    # One with no parameters at all works through its class, though not through an object.
    listed += [
        ["ms", name, [], 0, 0] for name, member in members.items()
        if getattr(getattr(member, "__code__", None), "co_argcount", 1) == 0]
    if not members.keys() & {"__init__", "__new__"}:
        listed.append(["c", "", [], 0, 0])
    return [kind.__name__, [one.__name__ for one in kind.__mro__[1:]], list(filter(None, listed))]


def fields_of(target: Any) -> dict[str, object]:
    if not isinstance(target, type):
        slots = [name for one in type(target).__mro__ for name in getattr(one, "__slots__", ())]
        names = [*getattr(target, "__dict__", ()), *getattr(target, "_fields", ()), *slots]
        return {name: getattr(target, name) for name in names if hasattr(target, name)}
    return {
        name: value for one in reversed(target.__mro__) if is_own(one)
        for name, value in vars(one).items()
        if not (name.endswith("__") or name == "_abc_impl" or hasattr(value, "__get__"))}


def obey(things: dict[str, Any], verb: str, target: Any = "", name: str = "", *given: Any) -> Any:
    if verb == "classes":
        plain = [described(key, f, False) for key, f in things.items() if not isinstance(f, type)]
        classes = [class_described(kind) for kind in own_classes] + [["", [], plain]]
        return [classes, report_of(failures[0]) if failures else ""]
    if target is None or isinstance(target, str):
        target = things[target] if target else None
    if verb == "fields":
        return [fields_of(target)]
    if verb == "set":
        setattr(target, name, given[0])
        return [None]
    if verb == "make":
        if vars(target).keys() & getattr(target, "__abstractmethods__", ()):
            raise Abstract
        return [target(*given), *given]
    action = things[name] if target is None else getattr(target, name)
    is_property = type(getattr(type(target), name, None)).__name__.endswith("property")
    result = action if is_property else action(*given)
    if name == "__str__" and not isinstance(result, (str, type(None))):
        result = str(target)
    return [False if result is NotImplemented else result, *given]


def main() -> None:
    sys.argv[:] = FILES[:1]
    load_all()
    things = defined()
    own_classes.extend(
        one for one in things.values()
        if isinstance(one, type) and type(one).__module__ != "enum")
    sys.stdout.flush()
    while line := posix.read(0, 1 << 16):
        try:
            kind, values = "=", obey(things, *read(iter(line.decode().split())))
        except Abstract:
            kind, values = "?", ["its class is abstract"]
        except Exception as error:
            # A name may be missing only because its module is not installed here.
            lacking = [one for one in failures if isinstance(one, ImportError)]
            cause = lacking[0] if lacking and isinstance(error, NameError) else error
            kind, values = "!", [[one.__name__ for one in type(cause).__mro__], report_of(cause)]
        sys.stdout.flush()
        reply(kind, values)


main()
