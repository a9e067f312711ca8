"""The cost of one example, taken apart."""

from collections.abc import Callable, Sequence

import numpy as np

from nnlib import network
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.costs import CostPicture
from nnlib.figures.style import number

OTHER_ROWS = [[-1.0, 0.5, 1.0], [0.5, -1.0, 0.0]]


class CostTerms(Explorer):
    """Drag three outputs, a weight, a bias and λ, and see each term of J."""

    picture: CostPicture

    def __init__(
        self,
        cross_entropy: Callable[..., float] = network.cross_entropy,
        penalty: Callable[..., float] = network.penalty,
        outputs: Sequence[float] = (0.2, 0.7, 0.4),
        label: int = 1,
        weight: float = 1.5,
        bias: float = 2.0,
        lam: float = 0.4,
    ) -> None:
        if len(outputs) != 3:
            raise ValueError(f"outputs has {len(outputs)} values. Give one for each of 3 units.")
        self.cross_entropy, self.penalty = cross_entropy, penalty
        self.outputs = [
            controls.slider(name, h, 0.01, 0.99, 0.01, width=215)
            for name, h in zip(["h₁", "h₂", "h₃"], outputs)
        ]
        labels = {f"{k} (output {k + 1})": k for k in range(3)}
        self.label = controls.choice("label", label, labels, width=165)
        self.bias = controls.slider("bias", bias, -3, 3, 0.1, width=215)
        self.weight = controls.slider("weight", weight, -3, 3, 0.1, width=215)
        self.lam = controls.slider("λ", lam, 0, 1, 0.1, width=215)
        rows = [*self.outputs, self.label], [self.bias, self.weight, self.lam]
        super().__init__(CostPicture(), *rows)

    def update(self) -> None:
        H = np.array([[output.value for output in self.outputs]])
        Y = network.one_hot(np.array([self.label.value]), 3)
        theta = np.array([[self.bias.value, self.weight.value, -0.5], *OTHER_ROWS])
        losses = [self.cross_entropy(H[:, [k]], Y[:, [k]]) for k in range(3)]
        penalty = self.penalty([theta], self.lam.value, 1)
        self.picture.draw(H[0], Y[0], losses, theta, penalty)
        terms = " + ".join(number(term) for term in [*losses, penalty])
        self.show(
            f"J = {terms} = {number(sum(losses) + penalty)}, for one example (m = 1). "
            "The bias and weight sliders set the first two entries of Θ."
        )
