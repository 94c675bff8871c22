"""Runs a student's program under a trace function that reads and sets its variables.

The orders and events are those of grader/program/probe/signals.hpp. The launcher calls `run`, and
grader_plan.json gives the slots and the calls. Annotations are quoted, to import nothing.
"""

import builtins
import posix
import sys

TYPE_CHECKING = False  # Loading `typing` would take longer than the student's program.
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import CodeType, FrameType
    from typing import Any

MOST_EVENTS = 4000
MOST_SEARCHES = 1000
LINES_OF_A_DELAY = 1000
PLAIN_TYPES = {int, bool, str}
IS_FUNCTION = 1  # CO_OPTIMIZED


def encode(value: object) -> str:
    if value is None:
        return "n"
    if isinstance(value, bool):
        return f"b{int(value)}"
    if isinstance(value, int):
        return f"i{int(value)}"
    text = value if isinstance(value, str) else getattr(value, "_name_", type(value).__name__)
    return "s" + str(text)[:100].encode(errors="replace").hex()


def verdict_in(result: object) -> object:
    """A test may return its one truth value along with other things, such as its message."""
    truths = [part for part in result if isinstance(part, bool)] if type(result) is tuple else []
    return truths[0] if len(truths) == 1 else result


def decode(word: str, old: object = None) -> "Any":
    if word[0] != "s":
        return int(word[1:]) if word[0] == "i" else None if word == "n" else word == "b1"
    text = bytes.fromhex(word[1:]).decode()
    return getattr(type(old), text, old) if hasattr(type(old), "__members__") else text


def inner_place(thing: object) -> "tuple[Any, Any] | None":
    """For an object that stands for one thing: its one attribute that is not its name."""
    if not hasattr(thing, "__dict__") or hasattr(type(thing), "__members__") or callable(thing):
        return None
    names = [name for name in vars(thing) if "name" not in name]
    return (vars(thing), names[0]) if names else None


def entries_of(holder: "Any") -> "list[tuple[Any, Any]]":
    """Since Python 3.13, a function's variables are a mapping but no dictionary."""
    return list(enumerate(holder) if isinstance(holder, list) else holder.items())


def holders_in(scope: "Any", depth: int = 2) -> "Iterator[Any]":
    """A scope, and the attributes, dictionaries and short lists that can be reached from it."""
    yield scope
    for name, thing in entries_of(scope) if depth and len(scope) < 200 else ():
        if str(name).startswith("__") or callable(thing) or isinstance(thing, type(sys)):
            continue
        inner = getattr(thing, "__dict__", thing)
        if isinstance(inner, (dict, list)):
            yield from holders_in(inner, depth - 1)


def name_of(member: object) -> str:
    return str(getattr(member, "name", member)).lower()


class Members:
    """Two collections that share out some names. Maps each name to the collection that holds it."""

    def __init__(self, holder: "Any", keys: "list[Any]") -> None:
        self.holder = holder
        self.keys = {key if isinstance(key, str) else f"list {key}": key for key in keys}

    @staticmethod
    def find(holder: "Any", names: list[str]) -> "Members | None":
        """A collection of just these names, and the empty one that is made nearest to it."""
        kept = [(at, key, thing) for at, (key, thing) in enumerate(entries_of(holder))
                if isinstance(thing, (list, set))]
        options = [
            (abs(other_at - at), other_at < at, at, [key, other_key])
            for at, key, full in kept if sorted(map(name_of, full)) == sorted(names)
            for other_at, other_key, empty in kept if not empty and type(empty) is type(full)
        ]
        return Members(holder, min(options, key=lambda one: one[:3])[3]) if options else None

    def __getitem__(self, name: str) -> str:
        """Raises LookupError for a name that is on its way from one to the other."""
        holding = [label for label, key in self.keys.items()
                   if name in map(name_of, self.holder[key])]
        if len(holding) != 1:
            raise LookupError(name)
        return holding[0]

    def __setitem__(self, name: str, label: str) -> None:
        old, new = self.holder[self.keys[self[name]]], self.holder[self.keys[label]]
        if old is not new:
            member = next(one for one in old if name_of(one) == name)
            old.remove(member)
            (new.append if isinstance(new, list) else new.add)(member)


class Probe:
    def __init__(self, code: "CodeType", names: "dict[str, Any]",
                 slots: "list[tuple[str, Any]]", calls: dict[str, str]) -> None:
        self.code = code
        self.file = code.co_filename
        self.folder = posix.getcwd() + "/"
        self.source = ""
        self.names = names
        self.slots = slots
        self.calls = calls
        self.modules = [names]
        self.holders: dict[int, Any] = {}
        self.searches = 0
        self.last: list[str] | None = None
        self.events = 0
        self.idle_lines = 0
        self.delay_lines: set[int] = set()
        self.holding = False
        self.was_set = False
        self.order_file = posix.open("../grader-order", posix.O_RDONLY)
        self.idle_look: tuple[bytes, list[object], list[type]] | None = None

    def order(self) -> list[str]:
        """The mode, the subprogram's word, and those of the values."""
        head, *words = posix.pread(self.order_file, 8192, 0).decode().split()
        return [head[0], *words]

    def tell(self, kind: str, *words: str) -> None:
        self.events += 1
        if self.events <= MOST_EVENTS:
            posix.write(3, f"{kind}l{len(words)} {' '.join(words)} \n".encode())

    def search(self, own: "dict[str, Any]") -> "Iterator[Any]":
        self.searches += 1
        for scope in [own, *self.modules] if self.searches < MOST_SEARCHES else ():
            yield from holders_in(scope)

    def find_members(self, own: "dict[str, Any]") -> Members:
        names = [key for name, key in self.slots if not name]
        for holder in self.search(own):
            if members := Members.find(holder, names):
                return members
        raise LookupError

    def places(self, own: "dict[str, Any]", unbound: tuple[str, ...]) -> "list[tuple[Any, Any]]":
        """Each slot as a holder and a key. Raises LookupError until they all exist."""
        found = []
        for index, (name, key) in enumerate(self.slots):
            scope = own
            if name not in own and name not in unbound:
                scope = next((one for one in self.modules if name in one), self.names)
            if key is None:
                found.append(inner_place(scope[name]) or (scope, name))
                continue
            if not name:
                self.holders[-1] = self.holders.get(-1) or self.find_members(own)
                found.append((self.holders[-1], key))
                continue
            # A collection is still the same one in a function that cannot see its name.
            holder: Any = scope.get(name)
            holder = getattr(holder, "__dict__", holder)
            if isinstance(holder, (list, tuple)) or (isinstance(holder, dict) and key in holder):
                self.holders[index] = holder
            elif index not in self.holders:
                for inner in self.search(own):
                    if isinstance(inner, list):
                        continue
                    if name in inner:
                        self.holders[index] = inner[name]
                    elif name == "self" and key in inner:
                        self.holders[index] = inner
            found.append(inner_place(self.holders[index][key]) or (self.holders[index], key))
        return found

    def look(self, own: "dict[str, Any]", unbound: tuple[str, ...] = ()) -> bool:
        try:
            places = self.places(own, unbound)
            held = [holder[key] for holder, key in places]
            # Most lines change nothing, and a look that did nothing need not be made again.
            kinds = list(map(type, held))
            sight = (posix.pread(self.order_file, 8192, 0), held, kinds)
            plain = PLAIN_TYPES.issuperset(kinds)
            if plain and self.last is not None and sight == self.idle_look:
                self.idle_lines += 1
                return True
            self.idle_lines = 0
            values = found = list(map(encode, held))
            mode, _, *wanted = self.order()
            changed = self.last is not None and values != self.last
            self.holding = mode == "a" and (self.holding or changed)
            once = self.last is None or (mode == "s" and not self.was_set)
            self.was_set = mode == "s"
            if wanted and (mode in "hc" or self.holding or once):
                for (holder, key), word in zip(places, wanted):
                    holder[key] = decode(word, holder[key])
                values = wanted
        except (LookupError, TypeError):
            return False
        self.idle_look = sight if plain and found == values == self.last else None
        if values != self.last:
            self.tell("v", *values)
        self.last = values
        return True

    def is_students(self, file: str) -> bool:
        return file == self.file or file.startswith(self.folder)

    def trace(self, frame: "FrameType", event: str, result: object) -> "Any":
        code = frame.f_code
        if not self.is_students(code.co_filename) or code.co_name.endswith(("comp>", "expr>")):
            return None
        if event == "call" and not any(frame.f_globals is one for one in self.modules):
            self.modules.append(frame.f_globals)
        watched = code.co_name in self.calls
        if event == "call" and watched:
            self.tell("e", encode(code.co_name))
        elif event != "call" and self.slots:
            is_function = code.co_flags & IS_FUNCTION
            self.look(frame.f_locals, code.co_varnames if is_function else ())
            if self.idle_lines >= LINES_OF_A_DELAY and event == "line":
                return self.doze(frame)
        # A function that ends the program "returns" too, but not by a return instruction.
        if event == "return" and watched and code.co_code[frame.f_lasti] in RETURNS:
            self.tell("r", encode(code.co_name), encode(verdict_in(result)))
        return self.trace

    def doze(self, frame: "FrameType") -> "Any":
        """Looking makes a counting loop a hundred times slower. Once some lines have long changed
        nothing, this gives a trace function that looks again only when the program leaves them."""
        lines = self.delay_lines
        if self.idle_lines == LINES_OF_A_DELAY:
            lines.clear()
        lines.add(frame.f_lineno)

        def dozing(frame: "FrameType", event: str, result: object) -> "Any":
            if frame.f_lineno in lines and event == "line":
                return dozing
            self.idle_lines = 0
            return self.trace(frame, event, result)

        return dozing if self.idle_lines >= 2 * LINES_OF_A_DELAY else self.trace

    def define_the_rest(self) -> None:
        """Defines the functions that the program has not come to, or has put inside others."""
        import ast

        names = self.names
        for node in ast.walk(ast.parse(self.source)):
            if isinstance(node, ast.FunctionDef) and not callable(names.get(node.name)):
                try:
                    exec(compile(ast.Module([node], []), self.file, "exec"), names)
                except Exception:
                    continue

    def serve_calls(self, own: "dict[str, Any]") -> None:
        names = self.names
        # A nested function is defined again at the top, where it needs its outer one's variables.
        names.update({name: thing for name, thing in own.items() if not callable(thing)})
        # A method is called on the first object that has it.
        for scope in (own, *self.modules):
            for thing in list(scope.values()):
                for name in self.calls:
                    if not isinstance(thing, type) and callable(getattr(thing, name, None)):
                        names.setdefault(name, getattr(thing, name))
        if not all(callable(names.get(name)) for name in self.calls):
            self.define_the_rest()
        builtins.input = lambda prompt="": ""
        sys.settrace(self.trace)
        while sys.stdout.flush() or posix.read(0, 100):
            self.events = 0
            self.last = None
            self.look(names)
            eval(self.calls[decode(self.order()[1])], names)
        posix._exit(0)

    def run(self) -> None:
        if self.order()[0] != "c":
            sys.settrace(self.trace)
            exec(self.code, self.names)
            return
        with open(self.file, encoding="utf-8", errors="replace") as text:
            self.source = text.read()
        # For calls, the program runs only until it has made its variables and first asks.
        own: dict[str, Any] = {}
        answers = ["y", "1", "y", "", "y"]

        def ask(prompt: object = "") -> str:
            frame: "FrameType | None" = sys._getframe(1)
            while frame and self.is_students(frame.f_code.co_filename):
                own.update({**frame.f_locals, **own})
                self.modules.append(frame.f_globals)
                frame = frame.f_back
            if self.look(own) or not answers:
                self.serve_calls(own)
            return answers.pop()

        builtins.input = ask
        try:
            exec(self.code, self.names)
        except (Exception, SystemExit):
            if self.last is not None:
                raise
        self.serve_calls(own)


def return_instructions() -> set[int]:
    """How this version of Python spells `return`, without loading `dis` to ask."""
    examples = (lambda: None, lambda value: value)
    return {example.__code__.co_code[-2] for example in examples}


RETURNS = return_instructions()


def run(code: "CodeType", names: "dict[str, Any]") -> None:
    with open("../grader/grader_plan.json", "rb", buffering=0) as plan:
        slots, calls = eval(plan.read(), {"null": None})  # `json` is slow to load.
    Probe(code, names, slots, calls).run()
