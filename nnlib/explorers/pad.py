"""The pad: draw with a mouse, a pen or a finger, or upload a picture."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from PIL import Image

from nnlib.data.pictures import open_picture

HERE = Path(__file__).parent


@dataclass(eq=False)  # the same file, given twice, is a change
class Received:
    file: bytes
    drawn: bool  # on the pad, which therefore shows it already


class Pad(anywidget.AnyWidget, widgets.ValueWidget):
    """Its value is the latest picture file, which the browser sends in parts."""

    _esm = (HERE / "pad.js").read_text(encoding="utf-8")
    _css = (HERE / "pad.css").read_text(encoding="utf-8")

    max_bytes = traitlets.Int(50 * 10**6).tag(sync=True)
    preview = traitlets.Bytes().tag(sync=True)

    def __init__(self, picture: Image.Image) -> None:
        super().__init__()
        self._parts = bytearray()
        self.on_msg(self._receive)
        self.put(picture)

    def put(self, picture: Image.Image) -> None:
        """Lay this picture on the pad, as an upload would."""
        self.value = Received(_png(picture), drawn=False)

    def picture_in(self, received: Received) -> Image.Image:
        """The picture in a value of the pad. The pad shows it, which browsers cannot for HEIC."""
        self.preview = b""
        if len(received.file) > self.max_bytes:
            raise ValueError(f"The file is over {self.max_bytes / 1e6:g} MB. Scale it down.")
        picture = open_picture(io.BytesIO(received.file))
        if not received.drawn:
            self.preview = _png(picture)
        return picture

    def _receive(self, _pad: "Pad", message: dict[str, Any], buffers: list[bytes]) -> None:
        self._parts[message["start"] :] = b"".join(buffers)
        if message["done"]:
            self.value = Received(bytes(self._parts), message["drawn"])


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "png", compress_level=1)
    return file.getvalue()
