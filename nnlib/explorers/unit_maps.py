"""Set the nine weights of a 2-2-1 network by hand, and see what each unit makes of the plane."""

from collections.abc import Callable, Sequence

import numpy as np

from nnlib import network
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.explorers.given_weights import checked_thetas
from nnlib.figures.gates import CORNERS, GATES, PLANE, UnitMapsPicture
from nnlib.network import Array

XOR = (np.array([[-5, 10, 10], [-15, 10, 10]]), np.array([[-5, 10, -10]]))
NAMES = [
    ["unit 1: bias", "x₁ → 1", "x₂ → 1"],
    ["unit 2: bias", "x₁ → 2", "x₂ → 2"],
    ["output: bias", "a₁ → h", "a₂ → h"],
]


class UnitMaps(Explorer):
    """Each row of sliders is one unit's row of Θ. `gate` sets the targets at the four corners."""

    picture: UnitMapsPicture

    def __init__(
        self,
        forward: Callable[..., list[Array]] = network.forward,
        predict: Callable[..., Array] = network.predict,
        thetas: Sequence[Array] = XOR,
        gate: str = "XOR",
    ) -> None:
        thetas, sizes = checked_thetas(thetas)
        if sizes != (2, 2, 1):
            raise ValueError(f"thetas has sizes {list(sizes)}. Give a network of sizes [2, 2, 1].")
        self.forward, self.predict, self.start = forward, predict, np.vstack(thetas)
        step = 0.1 if np.any(self.start % 1) else 1.0
        self.sliders = [
            [
                controls.slider(name, weight, -20, 20, step, width)
                for name, weight, width in zip(names, row.tolist(), [235, 205, 205])
            ]
            for names, row in zip(NAMES, self.start)
        ]
        self.gate = controls.choice("targets", gate, list(GATES), 130)
        first, second, output = self.sliders
        rows = [*first, self.gate], [*second, self.button("Reset", self.reset, "undo")], output
        super().__init__(UnitMapsPicture(), *rows)

    @property
    def thetas(self) -> list[Array]:
        weights = np.array([[slider.value for slider in row] for row in self.sliders])
        return [weights[:2], weights[2:]]

    def reset(self) -> None:
        for (i, j), weight in np.ndenumerate(self.start):
            self.sliders[i][j].value = weight

    def update(self) -> None:
        thetas, gate = self.thetas, self.gate.value
        _, hidden, H = self.forward(thetas, CORNERS)
        right = np.sum(self.predict(thetas, CORNERS) == GATES[gate])
        self.picture.draw(self.forward(thetas, PLANE.points), hidden, thetas[1], gate)
        outputs = ", ".join(f"h({x1:g}, {x2:g}) = {h:.2f}" for (x1, x2), (h,) in zip(CORNERS, H))
        self.show(
            f"{outputs}: {right} of 4 right for {gate}.\n"
            "White is 0, green is 1, and the black line is 0.5. The corners show their targets."
        )
