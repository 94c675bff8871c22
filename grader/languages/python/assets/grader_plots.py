"""Makes matplotlib draw into memory, and keeps each figure as it was when shown or closed."""

import io
import os
from importlib import import_module
from typing import Any

os.environ["MPLBACKEND"] = "agg"
os.environ["MPLCONFIGDIR"] = os.path.dirname(__file__)
matplotlib: Any = import_module("matplotlib")
pyplot: Any = import_module("matplotlib.pyplot")

MOST_KEPT = 4
put_away: list[Any] = []
real_close = pyplot.close


def open_figures() -> list[Any]:
    return [each.canvas.figure for each in matplotlib._pylab_helpers.Gcf.get_all_fig_managers()]


def close(fig: object = None) -> None:
    before = open_figures()
    real_close(fig)
    put_away.extend(figure for figure in before if figure not in open_figures())
    del put_away[MOST_KEPT:]


def show(*_: object, block: object = None) -> None:
    """At home the program goes on when its windows have been closed."""
    if block is not False and not matplotlib.is_interactive():
        close("all")


def pictures() -> list[tuple[str, bytes]]:
    made = []
    for figure in [one for one in put_away + open_figures() if one.axes][:MOST_KEPT]:
        content = io.BytesIO()
        figure.savefig(content, format="png", dpi=720 / max(figure.get_size_inches()))
        made.append(("image/png", content.getvalue()))
    return made


def ignore(*_: object, **__: object) -> None:
    pass


matplotlib.use = matplotlib.figure.Figure.show = pyplot.pause = ignore
pyplot.close, pyplot.show = close, show
