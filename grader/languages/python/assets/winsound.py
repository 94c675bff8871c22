"""Windows's winsound module, in silence."""

SND_FILENAME = SND_ALIAS = SND_ASYNC = SND_LOOP = SND_PURGE = SND_NOSTOP = 0
MB_OK = MB_ICONHAND = MB_ICONASTERISK = MB_ICONEXCLAMATION = MB_ICONQUESTION = 0


def Beep(*arguments: object, **options: object) -> None:
    """There is no speaker."""


PlaySound = MessageBeep = Beep
