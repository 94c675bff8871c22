"""Makes Windows console commands do nothing, and random numbers the same on every run."""

import posix
import sys

CONSOLE_COMMANDS = ("cls", "clear", "pause", "color", "title", "mode", "chcp", "timeout", "")
SEED = 1
real_system = posix.system


def is_console_command(command: object) -> bool:
    line = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
    words = line.lower().replace(">", " ").replace("|", " ").replace("&", " ").split()
    words = [word for word in words if word not in ("cmd", "cmd.exe", "/c")]
    return (words or [""])[0] in CONSOLE_COMMANDS


def system(command: str) -> int:
    return 0 if is_console_command(command) else real_system(command)


def adapt_random(names: dict[str, object]) -> None:
    def seed(a: object = None, version: int = 2) -> None:
        real_seed(SEED if a is None else a, version)  # type: ignore[operator]

    real_seed, names["seed"] = names["seed"], seed
    seed()


def adapt_subprocess(names: dict[str, object]) -> None:
    def start(self: object, args: object, *more: object, **options: object) -> None:
        real_start(self, ["true"] if is_console_command(args) else args, *more, **options)

    real_start = vars(names["Popen"])["__init__"]
    setattr(names["Popen"], "__init__", start)


class Adapter:
    """Adapts a module when it is first imported, so that a program pays only for what it uses."""

    def wait(self) -> None:
        self.waiting = {"random": adapt_random, "subprocess": adapt_subprocess}

    def find_spec(self, name: str, path: object, target: object = None) -> object:
        return type(posix.__spec__)(name, self) if name in self.waiting else None  # type: ignore

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, placeholder: object) -> None:
        name = vars(placeholder)["__name__"]
        adapt = self.waiting.pop(name)
        del sys.modules[name]
        # Our msvcrt would make subprocess believe that this is Windows.
        before = sys.modules.pop("msvcrt", None)
        sys.modules["msvcrt"] = None  # type: ignore[assignment]
        try:
            names = vars(__import__(name))
        finally:
            sys.modules.pop("msvcrt", None)
            if before is not None:
                sys.modules["msvcrt"] = before
        if not names["__file__"].startswith(sys.path[0] + "/"):
            adapt(names)


vars(posix)["system"] = system
ADAPTER = Adapter()
ADAPTER.wait()
sys.meta_path.insert(0, ADAPTER)  # type: ignore[arg-type]
