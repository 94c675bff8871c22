"""Runs a student's file under a trace function that reads and sets its variables.

The orders and events are those of grader/program/probe/signals.hpp. The launcher calls `run`, and
grader_plan.txt gives the slots and the calls. Annotations are quoted, to import nothing.
"""

import builtins
import posix
import sys

TYPE_CHECKING = False  # Loading `typing` would take longer than the student's program.
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

MOST_EVENTS = 4000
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
    return "s" + " ".join(str(text)[:100].split("\n")).replace("\t", " ")


def decode(text: str, old: object) -> object:
    if hasattr(type(old), "__members__") and text[0] == "s":
        return getattr(type(old), text[1:], old)
    if text[0] in "ib":
        return int(text[1:]) if text[0] == "i" else text == "b1"
    return text[1:]


def inner_place(thing: object) -> "tuple[Any, Any] | None":
    """For an object that stands for one thing: its one attribute that is not its name."""
    if not hasattr(thing, "__dict__") or hasattr(type(thing), "__members__") or callable(thing):
        return None
    names = [name for name in vars(thing) if "name" not in name]
    return (vars(thing), names[0]) if names else None


class Probe:
    def __init__(self, code: "CodeType", names: "dict[str, Any]",
                 slots: "list[tuple[str, Any]]", calls: dict[str, str]) -> None:
        self.code = code
        self.file = code.co_filename
        self.source = ""
        self.names = names
        self.slots = slots
        self.calls = calls
        self.holders: dict[int, Any] = {}
        self.last: list[str] | None = None
        self.events = 0
        self.idle_lines = 0
        self.delay_lines: set[int] = set()
        self.holding = False
        self.was_set = False
        self.order_file = posix.open("../grader-order", posix.O_RDONLY)
        self.idle_look: tuple[bytes, list[object], list[type]] | None = None

    def order(self) -> list[str]:
        return posix.pread(self.order_file, 4096, 0).decode().split("\t")

    def tell(self, *parts: str) -> None:
        self.events += 1
        if self.events <= MOST_EVENTS:
            posix.write(3, ("\t".join(parts) + "\n").encode(errors="replace"))

    def places(self, own: "dict[str, Any]", unbound: tuple[str, ...]) -> "list[tuple[Any, Any]]":
        """Each slot as a holder and a key. Raises LookupError until they all exist."""
        found = []
        for index, (name, key) in enumerate(self.slots):
            scope = own if name in own or name in unbound else self.names
            if key is None:
                found.append(inner_place(scope[name]) or (scope, name))
                continue
            # A collection is still the same one in a function that cannot see its name.
            holder: Any = scope.get(name)
            holder = getattr(holder, "__dict__", holder)
            if isinstance(holder, (list, tuple)) or (isinstance(holder, dict) and key in holder):
                self.holders[index] = holder
            found.append((self.holders[index], key))
        return found

    def look(self, own: "dict[str, Any]", unbound: tuple[str, ...] = ()) -> bool:
        try:
            places = self.places(own, unbound)
            held = [holder[key] for holder, key in places]
            # Most lines change nothing, and a look that did nothing need not be made again.
            kinds = list(map(type, held))
            sight = (posix.pread(self.order_file, 4096, 0), held, kinds)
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
                for (holder, key), text in zip(places, wanted):
                    holder[key] = decode(text, holder[key])
                values = wanted
        except (LookupError, TypeError):
            return False
        self.idle_look = sight if plain and found == values == self.last else None
        if values != self.last:
            self.tell("v", "", *values)
        self.last = values
        return True

    def trace(self, frame: "FrameType", event: str, result: object) -> "Any":
        code = frame.f_code
        if code.co_filename != self.file or code.co_name.endswith(("comp>", "expr>")):
            return None
        watched = code.co_name in self.calls
        if event == "call" and watched:
            self.tell("e", code.co_name)
        elif event != "call" and self.slots:
            is_function = code.co_flags & IS_FUNCTION
            self.look(frame.f_locals, code.co_varnames if is_function else ())
            if self.idle_lines >= LINES_OF_A_DELAY and event == "line":
                return self.doze(frame)
        # A function that ends the program "returns" too, but not by a return instruction.
        if event == "return" and watched and code.co_code[frame.f_lasti] in RETURNS:
            self.tell("r", code.co_name, encode(result))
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
        names.update({name: own[name] for name, _ in self.slots if name in own})
        if not all(callable(names.get(name)) for name in self.calls):
            self.define_the_rest()
        builtins.input = lambda prompt="": ""
        sys.settrace(self.trace)
        while sys.stdout.flush() or posix.read(0, 100):
            self.events = 0
            self.last = None
            self.look(names)
            eval(self.calls[self.order()[1]], names)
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
        answers = ["y", "", "y"]

        def ask(prompt: object = "") -> str:
            own.update(sys._getframe(1).f_locals)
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
    with open("../grader/grader_plan.txt", "rb", buffering=0) as plan:
        slots, calls = eval(plan.read())
    Probe(code, names, slots, calls).run()
