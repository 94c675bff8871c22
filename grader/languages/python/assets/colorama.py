"""The names of the colorama package. Colour never affects a mark, so each is empty text."""

_COLOURS = "BLACK RED GREEN YELLOW BLUE MAGENTA CYAN WHITE".split()


class _Codes:
    def __init__(self, *names: str) -> None:
        vars(self).update(dict.fromkeys(names, ""))


class Cursor:
    @staticmethod
    def POS(*places: int) -> str:
        return ""

    UP = DOWN = FORWARD = BACK = POS


def init(*arguments: object, **options: object) -> None:
    """Only a Windows console needs preparing."""


Fore = Back = _Codes("RESET", *_COLOURS, *(f"LIGHT{colour}_EX" for colour in _COLOURS))
Style = _Codes("BRIGHT", "DIM", "NORMAL", "RESET_ALL")
deinit = reinit = just_fix_windows_console = init
