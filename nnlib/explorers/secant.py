"""Secants against the tangent: how good a slope two values of J give, at each ε."""

from collections.abc import Callable

import numpy as np

from nnlib import network
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.secants import SecantPicture
from nnlib.figures.style import number
from nnlib.network import Array

EPSILONS = [2, 1, 0.5, 0.2, *(float(f"1e-{n}") for n in range(1, 17))]
X = Y = np.ones((1, 1))


def thetas_at(theta: float) -> list[Array]:
    """A 1-1-1 network with θ as its first weight."""
    return [np.array([[0.0, theta]]), np.array([[-2.0, 4.0]])]


class Secant(Explorer):
    """J along one weight, its two secants, and their errors against ε."""

    picture: SecantPicture

    def __init__(
        self,
        numerical_gradient: Callable[..., Array] = network.numerical_gradient,
        epsilon: float = 1,
        theta: float = 1,
        floats: str = "float64",
    ) -> None:
        self.numerical_gradient = numerical_gradient
        self.epsilon = controls.ladder("ε", epsilon, EPSILONS, width=380)
        self.theta = controls.slider("θ", theta, -2, 2, 0.1)
        self.floats = controls.choice("floats", floats, ["float64", "float32"])
        self.epsilons = [value for _, value in self.epsilon.options]
        self.errors: dict[tuple[float, str], Array] = {}
        super().__init__(SecantPicture(cost_at), [self.epsilon, self.theta, self.floats])

    def update(self) -> None:
        epsilon, theta, floats = self.epsilon.value, self.theta.value, self.floats.value
        slope = network.backprop(thetas_at(theta), X, Y, 0)[0][0, 1]
        if (theta, floats) not in self.errors:
            estimates = np.array([self.estimates(theta, each, floats) for each in self.epsilons])
            self.errors[theta, floats] = abs(estimates - slope)
        one_sided, two_sided = self.estimates(theta, epsilon, floats)
        with self.picture.frame():
            self.picture.draw_secants(theta, epsilon, slope, one_sided, two_sided)
            self.picture.draw_errors(self.epsilons, self.errors[theta, floats], epsilon)
        self.show(
            f"Backprop gives the tangent’s slope, {number(slope, '.8f')}.\n"
            f"One-sided: {_report(one_sided, slope)}. Two-sided: {_report(two_sided, slope)}."
        )

    def estimates(self, theta: float, epsilon: float, floats: str) -> tuple[float, float]:
        """The one-sided and the two-sided slope."""

        def J(vector: Array) -> float:
            return cost_at(vector[0], floats)

        one_sided = (cost_at(theta + epsilon, floats) - cost_at(theta, floats)) / epsilon
        return one_sided, self.numerical_gradient(J, np.array([theta]), epsilon)[0]


def cost_at(theta: float, floats: str = "float64") -> float:
    thetas = [matrix.astype(floats) for matrix in thetas_at(theta)]
    return network.cost(thetas, X.astype(floats), Y.astype(floats), 0)


def _report(estimate: float, slope: float) -> str:
    return f"{number(estimate, '.8f')}, off by {number(abs(estimate - slope), '.1e')}"
