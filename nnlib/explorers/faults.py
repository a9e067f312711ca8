"""Backprop as five lines, and the faults that the bug hunt hides in them, one line each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nnlib.network import Array, forward, sigmoid_gradient


class Line(NamedTuple):
    """A line of backprop, as mathematics and as code. The code takes all examples at once."""

    formula: str
    code: Callable[..., Array]


def _with_bias(A: Array, value: float) -> Array:
    return np.insert(A, 0, value, axis=1)


RIGHT = {
    "output δ": Line(r"\delta^{(4)} = a^{(4)} - y", lambda H, Y: H - Y),
    "hidden δ": Line(
        r"\delta^{(l)} = (\tilde\Theta^{(l)})^T \delta^{(l+1)} \odot g'(z^{(l)})",
        lambda theta, delta, A: delta @ theta[:, 1:] * A * (1 - A),
    ),
    "accumulate": Line(
        r"\Delta^{(l)} \leftarrow \Delta^{(l)} + \delta^{(l+1)} (a^{(l)})^T",
        lambda delta, A: delta.T @ _with_bias(A, 1),
    ),
    "average": Line(r"D^{(l)} = \Delta^{(l)} / m", lambda Delta, m: Delta / m),
    "penalize": Line(
        r"\tilde D^{(l)} \leftarrow \tilde D^{(l)} + (\lambda / m)\,\tilde\Theta^{(l)}",
        lambda theta, lam, m: _with_bias(lam / m * theta[:, 1:], 0),
    ),
}


@dataclass(frozen=True)
class Fault:
    """A wrong line in place of a right one. `trace` says what it leaves on the map, and why."""

    name: str
    replaces: str
    line: Line
    trace: str

    def backprop(self, thetas: list[Array], X: Array, Y: Array, lam: float) -> list[Array]:
        code = {step: line.code for step, line in (RIGHT | {self.replaces: self.line}).items()}
        *activations, H = forward(thetas, X)
        deltas = [code["output δ"](H, Y)]
        for theta, A in zip(thetas[:0:-1], activations[:0:-1]):
            deltas.insert(0, code["hidden δ"](theta, deltas[0], A))
        return [
            code["average"](code["accumulate"](delta, A), len(X))
            + code["penalize"](theta, lam, len(X))
            for theta, A, delta in zip(thetas, activations, deltas)
        ]


FAULTS = {
    "extra_slope": Fault(
        "the output δ is multiplied by g′",
        "output δ",
        Line(r"\delta^{(4)} = (a^{(4)} - y) \odot g'(z^{(4)})", lambda H, Y: (H - Y) * H * (1 - H)),
        "Every δ is built from the output δ, so all three matrices are off, even at m = 1.",
    ),
    "no_slope": Fault(
        "the hidden δs lack g′",
        "hidden δ",
        Line(
            r"\delta^{(l)} = (\tilde\Theta^{(l)})^T \delta^{(l+1)}",
            lambda theta, delta, A: delta @ theta[:, 1:],
        ),
        "Θ⁽³⁾ uses no hidden δ and is right. As g′ ≤ ¼, the ratios in Θ⁽²⁾ are 4 or more "
        "at λ = 0, m = 1.",
    ),
    "slope_of_a": Fault(
        "the hidden δs use g′(a) for g′(z)",
        "hidden δ",
        Line(
            r"\delta^{(l)} = (\tilde\Theta^{(l)})^T \delta^{(l+1)} \odot g'(a^{(l)})",
            lambda theta, delta, A: delta @ theta[:, 1:] * sigmoid_gradient(A),
        ),
        "Θ⁽³⁾ uses no hidden δ and is right. g′(a) is close to g′(z), so the ratios in Θ⁽²⁾ are "
        "near 1 at λ = 0, m = 1.",
    ),
    "wrong_column": Fault(
        "the hidden δs drop Θ’s last column, not its first",
        "hidden δ",
        Line(
            r"\delta^{(l)} = (\Theta^{(l)}_\text{all but last})^T \delta^{(l+1)} \odot g'(z^{(l)})",
            lambda theta, delta, A: delta @ theta[:, :-1] * A * (1 - A),
        ),
        "Θ⁽³⁾ uses no hidden δ and is right. Each unit gets its neighbor’s weights, so some "
        "other ratios are negative.",
    ),
    "overwritten": Fault(
        "Δ is overwritten, not added to",
        "accumulate",
        Line(
            r"\Delta^{(l)} \leftarrow \delta^{(l+1)} (a^{(l)})^T",
            lambda delta, A: delta[-1:].T @ _with_bias(A[-1:], 1),
        ),
        "Only the last example counts. That is right at m = 1; with more, everything is off, "
        "by no common ratio.",
    ),
    "no_bias_unit": Fault(
        "Δ leaves out the bias units",
        "accumulate",
        Line(
            r"\tilde\Delta^{(l)} \leftarrow \tilde\Delta^{(l)} + \delta^{(l+1)} (\tilde a^{(l)})^T",
            lambda delta, A: delta.T @ _with_bias(A, 0),
        ),
        "Nothing is ever added to the bias columns, so their ratios are 0, whatever λ and m are.",
    ),
    "no_average": Fault(
        "Δ is not divided by m",
        "average",
        Line(r"D^{(l)} = \Delta^{(l)}", lambda Delta, m: Delta),
        "Dividing by 1 changes nothing, so m = 1 passes. With more examples and λ = 0, "
        "every ratio is exactly m.",
    ),
    "penalty_without_m": Fault(
        "the penalty adds λΘ, not (λ/m)Θ",
        "penalize",
        Line(
            r"\tilde D^{(l)} \leftarrow \tilde D^{(l)} + \lambda\,\tilde\Theta^{(l)}",
            lambda theta, lam, m: _with_bias(lam * theta[:, 1:], 0),
        ),
        "λ and λ/m are equal unless both λ > 0 and m > 1. Then all but the bias columns are off.",
    ),
    "no_penalty": Fault(
        "the penalty is left out",
        "penalize",
        Line(r"\text{no such line}", lambda theta, lam, m: np.zeros_like(theta)),
        "The missing term is 0 at λ = 0. With λ > 0 all but the bias columns are off, "
        "even at m = 1.",
    ),
    "penalized_biases": Fault(
        "the biases are penalized too",
        "penalize",
        Line(
            r"D^{(l)} \leftarrow D^{(l)} + (\lambda / m)\,\Theta^{(l)}",
            lambda theta, lam, m: lam / m * theta,
        ),
        "The extra term is λ/m times a bias, so only the bias columns are off, "
        "and only when λ > 0.",
    ),
}
