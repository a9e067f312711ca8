"""Patches of ink, and the measurements that tell a pen's stroke from the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from nnlib.data.cleanup.ink import InkMap
from nnlib.data.cleanup.masks import grown, rim, stroke_width
from nnlib.network import Array


@dataclass
class Mark:
    """A connected patch of an ink map: the pixels of the box that are set in the mask."""

    page: InkMap
    level: float
    box: tuple[slice, slice]
    mask: Array

    @cached_property
    def area(self) -> int:
        return int(self.mask.sum())

    @cached_property
    def size(self) -> int:
        return max(self.mask.shape)

    @cached_property
    def pen(self) -> float:
        return stroke_width(self.mask)

    @cached_property
    def breadth(self) -> float:
        """The pen's width as a share of the page's."""
        return self.pen / max(self.page.ink.shape)

    @cached_property
    def ink(self) -> Array:
        return self.page.ink[self.box][self.mask]

    @cached_property
    def contrast(self) -> float:
        return float(np.quantile(self.ink, 0.75))

    @cached_property
    def placed(self) -> Array:
        """The mask, on a page as large as the ink map."""
        whole = np.zeros(self.page.ink.shape, bool)
        whole[self.box] = self.mask
        return whole

    @cached_property
    def at_edge(self) -> bool:
        return any(s.start == 0 or s.stop == n for s, n in zip(self.box, self.page.ink.shape))

    @cached_property
    def offset(self) -> Array:
        """Down and across from the middle of the page, where 1 is its edge."""
        return np.array([s.start + s.stop for s in self.box]) / self.page.ink.shape - 1

    @cached_property
    def straight(self) -> bool:
        across, along = np.linalg.eigvalsh(np.cov(np.nonzero(self.mask)))
        return bool(across < max(0.02 * along, self.pen**2 / 3))

    @cached_property
    def clutter(self) -> float:
        """The contrast that the paper's grain reaches around the mark."""
        return self._reached_nearby(self.page.ink)

    @cached_property
    def ruling(self) -> float:
        """The same, counting the lines that were taken out."""
        return self._reached_nearby(self.page.ruled)

    @cached_property
    def outlined(self) -> float:
        """The share of its outline at which the picture steps sharply from paper to ink."""
        region = self._surroundings(3)
        outline = grown(self.placed[region], 2) & ~grown(self.placed[region], 1)
        tones = self.page.tones[:, *region]
        steps = (tones - scipy.ndimage.minimum_filter(tones, (1, 9, 9))).max(axis=0)
        steps /= scipy.ndimage.maximum_filter(self.page.light[region], 9)
        # A far greater step is the edge of something else, with noise beside it.
        sharp = (max(0.04, 0.5 * self.ink.mean()) < steps) & (steps < 4 * self.contrast)
        return float(sharp[outline].mean()) if outline.any() else 0.0

    @cached_property
    def trails_off(self) -> bool:
        """Whether it reaches the page's edge: faintly, or through ruling as strong as itself."""
        onward = (self.page.ink > self.contrast / 3) | (self.page.ruled > 0.7 * self.contrast)
        labels, _ = scipy.ndimage.label(onward, np.ones((3, 3)))
        return bool(np.intersect1d(rim(labels), labels[self.placed]).any())

    def _reached_nearby(self, ink: Array) -> float:
        region = self._surroundings(self.size // 2)
        around = ink[region][~grown(self.placed[region], 1 + self.pen / 2)]
        return float(np.quantile(around, 0.9)) if around.size else 0.0

    def _surroundings(self, margin: int) -> tuple[slice, ...]:
        return tuple(slice(max(0, s.start - margin), s.stop + margin) for s in self.box)


def marks(page: InkMap, level: float, most: int = 30) -> Iterator[Mark]:
    """The patches in which the ink passes the level, largest first."""
    inked = page.ink > level
    if inked.any():
        labels, _ = scipy.ndimage.label(inked, np.ones((3, 3)))
        boxes = scipy.ndimage.find_objects(labels)
        for i in np.argsort(-np.bincount(labels[inked])[1:], kind="stable")[:most]:
            yield Mark(page, level, boxes[i], labels[boxes[i]] == i + 1)
