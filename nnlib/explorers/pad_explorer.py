"""What the two handwriting explorers share: a pad beside the picture, and its clean-up."""

from collections.abc import Iterator, Sequence
from itertools import count
from os import PathLike

import ipywidgets as widgets
import numpy as np
from PIL import Image

from nnlib.data.cleanup import NoDigitError, Stages, clean_up
from nnlib.data.digits import load_raw_digits
from nnlib.data.photos import Scene, photograph
from nnlib.data.pictures import load_picture
from nnlib.data.recognizer import load_recognizer
from nnlib.explorers.explorer import Explorer
from nnlib.explorers.pad import Pad, Received
from nnlib.figures.picture import WIDTH, Picture
from nnlib.network import Array

GAP = 12


class PadExplorer(Explorer):
    """The pad starts with the picture at `path`, or else with a simulated photo of a 3."""

    def __init__(
        self,
        picture: Picture,
        path: str | PathLike[str] | None,
        scene: Scene,
        *rows: Sequence[widgets.Widget],
    ) -> None:
        self._examples = _examples(scene)
        self.pad = Pad(next(self._examples) if path is None else load_picture(path))
        self._received: Received | None = None
        self.stages: Stages | None = None
        self._trouble = ""
        self.example_button = self.button(
            "Try an example", lambda: self.pad.put(next(self._examples))
        )
        super().__init__(picture, [self.pad], [self.example_button], *rows)
        *controls, screen = self.view.children
        self.pad.layout.width = self.example_button.layout.width = "100%"
        side = widgets.VBox(controls, layout={"flex": f"0 0 {WIDTH - picture.width - GAP}px"})
        self.view.children = [widgets.HBox([side, screen], layout={"grid_gap": f"{GAP}px"})]

    def present(self, stages: Stages) -> str:
        """Draw a frame for this digit, and return its caption."""
        raise NotImplementedError

    def update(self) -> None:
        self.read_pad()
        if self.stages is None:
            with self.picture.frame():  # an empty one
                pass
        self.show(self._trouble if self.stages is None else self.present(self.stages))

    def read_pad(self) -> None:
        """Bring `stages` up to date. It is None where there is no digit."""
        received = self.pad.value
        if received is self._received:
            return
        try:
            self.stages = clean_up(self.pad.picture_in(received))
        except ValueError as error:
            unfinished = received.drawn and isinstance(error, NoDigitError)
            self.stages = None
            self._trouble = "Draw one digit on the pad." if unfinished else str(error)
        self._received = received


def checked_recognizer(thetas: list[Array] | None) -> list[Array]:
    """These weights, or the shipped ones for None."""
    if thetas is None:
        return load_recognizer()
    inputs, outputs = thetas[0].shape[1] - 1, len(thetas[-1])
    if (inputs, outputs) != (400, 10):
        raise ValueError(
            f"This network has {inputs} inputs and {outputs} outputs. To read the pad it needs "
            "400 and 10: train it on nnlib.load_digits()."
        )
    return thetas


def in_words(outputs: Array) -> str:
    second, first = outputs.argsort()[-2:]
    verdict = f"It reads {first}, with an output of {outputs[first]:.2f}."
    if outputs[second] > 0.1:
        return f"{verdict} Next comes {second}, at {outputs[second]:.2f}."
    return verdict if outputs[first] > 0.5 else f"{verdict} That is only the best of ten poor fits."


def _examples(scene: Scene) -> Iterator[Image.Image]:
    """Course digits, written again in the scene: 3, 4, 5 and so on, round and round."""
    images, _ = load_raw_digits()
    rng = np.random.default_rng(0)
    for n in count(3):
        yield photograph(images[n % 10 * 500 + (2 + n // 10) % 500] / 255, scene, rng)
