"""The keyboard functions of Windows's msvcrt module."""

import posix
import sys
import termios


def getch() -> bytes:
    sys.stdout.flush()
    if not posix.isatty(0):
        return sys.stdin.read(1).encode().replace(b"\n", b"\r")
    before = termios.tcgetattr(0)
    modes = termios.tcgetattr(0)
    modes[3] &= ~termios.ICANON
    modes[6][termios.VMIN], modes[6][termios.VTIME] = 1, 0
    termios.tcsetattr(0, termios.TCSANOW, modes)
    try:
        return posix.read(0, 1).replace(b"\n", b"\r")
    finally:
        termios.tcsetattr(0, termios.TCSANOW, before)


def getwch() -> str:
    return getch().decode("latin-1")


def kbhit() -> bool:
    """Alternates, so that a loop ends whether it waits for a key or throws keys away."""
    global _pressed
    _pressed = not _pressed
    return _pressed


def putwch(character: str) -> None:
    sys.stdout.write(character)


def putch(character: bytes) -> None:
    putwch(character.decode("latin-1"))


_pressed = True
getche = getch
getwche = getwch
