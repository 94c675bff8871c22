"""Tells whether the calls of a function have left anything that a later call could see."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VALUES = (int, float, bool, str, type(None))
HARMLESS = {
    *"""abs all any bin bool chr dict divmod enumerate filter float format hex int isinstance len
    list map max min ord pow print range reversed round set sorted str sum tuple type zip Exception
    IndexError KeyError TypeError ValueError ZeroDivisionError
    ceil e factorial floor gcd inf isqrt log math pi sqrt""".split(),
    *(name for kind in (str, list, dict, set, float) for name in vars(kind) if name[0] != "_")}


def is_constant(value: object) -> bool:
    if type(value) is tuple:
        return all(map(is_constant, value))
    return type(value) in VALUES


class State:
    """A program's globals as they were before the first call."""

    def __init__(self, names: "dict[str, Any]") -> None:
        self.names = names
        self.before = dict(names)
        self.seen: set[object] = set()

    def is_untouched_by(self, function: object) -> bool:
        self.seen.clear()
        return (len(self.names) == len(self.before)
                and all(self.names.get(name) is value for name, value in self.before.items())
                and self.holds_nothing(function))

    def holds_nothing(self, value: "Any") -> bool:
        if type(value) is not type(is_constant):
            return is_constant(value) or value is sys.modules.get("math") or (
                type(value) is type(len) and value.__module__ == "math")
        if value in self.seen:
            return True
        self.seen.add(value)
        return (value.__globals__ is self.names and is_constant(value.__defaults__)
                and not (vars(value) or value.__closure__ or value.__kwdefaults__)
                and self.reaches_nothing(value.__code__))

    def reaches_nothing(self, code: "Any") -> bool:
        """Its names are those of the globals, members and modules that it uses."""
        return all(
            self.holds_nothing(self.names[name]) if name in self.names
            else name in HARMLESS and (name == "math" or name not in sys.modules)
            for name in code.co_names
        ) and all(self.reaches_nothing(one) for one in code.co_consts if hasattr(one, "co_names"))
