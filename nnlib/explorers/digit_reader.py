"""Draw a digit, and the network reads it."""

from os import PathLike

from nnlib.data.cleanup import Stages
from nnlib.data.photos import DRAWING
from nnlib.explorers.pad_explorer import PadExplorer, checked_recognizer, in_words
from nnlib.figures.reading import ReadingPicture
from nnlib.network import Array, forward


class DigitReader(PadExplorer):
    """Starts with the picture file at `path`, if given. `thetas` replaces the shipped network."""

    picture: ReadingPicture

    def __init__(
        self, path: str | PathLike[str] | None = None, thetas: list[Array] | None = None
    ) -> None:
        self.thetas = checked_recognizer(thetas)
        super().__init__(ReadingPicture(), path, DRAWING)

    def present(self, stages: Stages) -> str:
        outputs = forward(self.thetas, stages.x[None])[-1][0]
        self.picture.draw(stages.centered, outputs)
        return in_words(outputs)
