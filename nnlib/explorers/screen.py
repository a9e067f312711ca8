"""Where an explorer's picture appears. Alt text, clicks and visibility need the browser."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    """Sends the messages {"click": [x, y]}, in the picture's pixels, and {"watched": bool}."""

    _esm = (HERE / "screen.js").read_text(encoding="utf-8")
    _css = (HERE / "screen.css").read_text(encoding="utf-8")

    size = traitlets.List(traitlets.Int()).tag(sync=True)
    frame = traitlets.Bytes().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    caption = traitlets.Unicode().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
