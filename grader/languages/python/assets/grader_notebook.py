"""What a notebook has built in, and the names of IPython.display. Output is plain text."""

import builtins
import sys


class Shell:
    """Takes the magics of an exported notebook, and does nothing."""

    def __getattr__(self, name: str) -> object:
        return ignore


def ignore(*arguments: object, **options: object) -> None:
    """There is no page to clear or to draw on."""


def display(*values: object, **options: object) -> None:
    for value in values:
        print(repr(value))


def show_last_value(value: object) -> None:
    if value is not None:
        display(value)


class Markup:
    def __init__(self, data: object = "", **options: object) -> None:
        self.data = data

    def __repr__(self) -> str:
        return str(self.data)


clear_output = ignore
HTML = Markdown = Latex = Math = Markup
get_ipython = Shell

vars(builtins).update(display=display, get_ipython=get_ipython, grader_show=show_last_value)
package = sys.modules["IPython"] = type(sys)("IPython")
vars(package).update(display=sys.modules[__name__], get_ipython=get_ipython, __path__=[])
sys.modules["IPython.display"] = sys.modules[__name__]
