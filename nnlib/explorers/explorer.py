"""What all explorers share: rows of controls over a picture, kept current by the live loop."""

import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import ipywidgets as widgets

from nnlib.explorers.cells import close_with_cell
from nnlib.explorers.loop import Loop
from nnlib.explorers.screen import Screen
from nnlib.figures.picture import Picture
from nnlib.saving import WIDGET_VIEW


class Explorer:
    """A live figure. A subclass makes its controls, calls `__init__` last, and writes `update`.

    `update`, `clicked` and the buttons' actions all run on the explorer's own thread, one at a
    time, so they can share state freely, and other cells stay usable.
    """

    def __init__(self, picture: Picture, *rows: Sequence[widgets.Widget]) -> None:
        self.picture = picture
        self.error: Exception | None = None
        self.screen = Screen(size=[picture.width, picture.height], alt=picture.alt)
        self.screen.on_msg(self._heard)
        boxes = [widgets.HBox(list(row)).add_class("nnlib-controls") for row in rows]
        self.view = widgets.VBox([*boxes, self.screen]).add_class("nnlib-explorer")
        self.loop = Loop(self.update, self._report)
        for control in family(self.view):
            if isinstance(control, widgets.ValueWidget):
                control.observe(lambda _: self.loop.request(), "value")
        close_with_cell(self.close)
        self.loop.request()

    def update(self) -> None:
        """Read the controls, draw a frame and `show` it; for a longer job, many times over."""
        raise NotImplementedError

    def clicked(self, x: float, y: float) -> None:
        """The picture was clicked here, in page pixels. An update follows."""

    def button(self, label: str, action: Callable[[], object], icon: str = "") -> widgets.Button:
        """A button that runs the action, and then an update."""
        button = widgets.Button(description=label, icon=icon, layout={"width": "auto"})
        button.on_click(lambda _: self.loop.request(action))
        return button

    def show(self, caption: str = "") -> None:
        """Send the frame and up to two lines of text. Ends the update if a newer one is wanted."""
        self.error = None
        with self.screen.hold_sync():
            self.screen.frame = self.picture.jpeg()
            self.screen.alt, self.screen.caption = self.picture.alt, caption
            self.screen.problem = ""
        self.loop.checkpoint()

    def wait(self, timeout: float | None = None) -> Self:
        """Block until the picture matches the controls, and raise whatever went wrong."""
        if not self.loop.wait(timeout):
            raise TimeoutError("The explorer is still at work. If it is playing, pause it.")
        if self.error:
            raise self.error
        return self

    def still(self) -> Picture:
        """Just the picture, for where widgets do not work."""
        self.loop.wait(or_animating=True)
        if self.error:
            raise self.error
        return self.picture

    def close(self) -> None:
        """Stop all work, and let go of the widgets."""
        self.loop.close()
        for widget in list(family(self.view)):
            widget.unobserve_all("value")
            widget.close()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live view, and the still picture for any reader that cannot show it."""
        self.loop.wait(or_animating=True)
        data, metadata = self.picture._repr_mimebundle_()
        data[WIDGET_VIEW] = self.view._repr_mimebundle_()[WIDGET_VIEW]
        if self.error:
            data["text/plain"] = self.screen.problem
        return data, metadata

    def _heard(self, _screen: Screen, message: dict[str, Any], _buffers: object) -> None:
        if "click" in message:
            self.loop.request(lambda: self.clicked(*message["click"]))
        else:
            self.loop.set_watched(message["watched"])

    def _report(self, error: Exception) -> None:
        self.error = error
        frames = traceback.extract_tb(error.__traceback__)
        in_cells = [frame for frame in frames if not os.path.exists(frame.filename)]
        where = (in_cells or frames)[-1]  # the learner's own line, if one is involved
        self.screen.problem = (
            f"The explorer stopped at an error in {where.name}:\n\n    {where.line}\n\n"
            f"{type(error).__name__}: {error}\n\nChange a control, or run the cell again."
        )


def family(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """The widget and all that it owns: children, layouts and styles."""
    yield widget
    owned = [getattr(widget, name, None) for name in ("layout", "style")]
    for member in [*getattr(widget, "children", ()), *owned]:
        if isinstance(member, widgets.Widget):
            yield from family(member)
