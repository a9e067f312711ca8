"""The small networks that the probes are made from, and a large one to judge speed by."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Mistake, Probe, Workload
from nnlib.network import Array, random_init, targets


@dataclass(frozen=True)
class Network:
    sizes: Sequence[int]
    thetas: list[Array]
    X: Array
    Y: Array
    lam: float


def numbers(shape: int | tuple[int, ...], rng: np.random.Generator) -> Array:
    """Easy to read, never 0, and large enough that a sigmoid is far from a straight line."""
    return rng.choice([-1, 1], shape) * rng.integers(2, 16, shape) / 10


def _network(sizes: Sequence[int], m: int, lam: float) -> Network:
    rng = np.random.default_rng([*sizes, m])
    thetas = [numbers((rows, columns + 1), rng) for columns, rows in pairwise(sizes)]
    classes = max(sizes[-1], 2)
    Y = np.eye(classes)[rng.permutation(np.arange(m) % classes)][:, -sizes[-1] :]
    return Network(sizes, thetas, numbers((m, sizes[0]), rng), Y, lam)


# No matrix is square, so a transpose always shows. Each of λ = 0, m = 1 and the depths comes both
# with the others and alone, so that a failure can be traced to it.
NETWORKS = [
    _network((3, 2), 1, 0.0),
    _network((2, 4, 3), 1, 0.0),
    _network((2, 4, 3), 1, 2.5),
    _network((3, 2), 5, 2.5),
    _network((2, 4, 1), 6, 0.7),
    _network((2, 4, 3), 6, 0.0),
    _network((2, 4, 3), 7, 3.0),
    _network([4, 6, 2], 9, 0.3),
    _network((3, 5, 2, 4), 1, 0.7),
    _network([3, 5, 2, 4], 7, 0.0),
    _network((3, 5, 2, 4), 11, 1.7),
    _network((2, 4, 6, 3, 1), 8, 4.0),
]

ANY_NETWORK = "It works for any number of layers, from two up, of any sizes, and any m from 1 up."


def network_probes(
    arguments: Callable[[Network], tuple[Any, ...]], uses: str, **tolerances: Any
) -> list[Probe]:
    """A probe for each network. `uses` says which of m, K and λ matter to the exercise."""
    probes = []
    for net in NETWORKS:
        m, K, hidden = len(net.X), net.sizes[-1], len(net.sizes) - 2
        traits = {
            "λ": "at λ = 0" if net.lam == 0 else "with λ > 0",
            "m": "for one example" if m == 1 else "for more than one example",
            "K": "with one output unit" if K == 1 else "with several output units",
        }
        depth = ["with no hidden layer", "with one hidden layer", "in deeper networks"][
            min(hidden, 2)
        ]
        quantities = {"m": m, "K": K, "λ": net.lam, "L": len(net.sizes)}
        probe = Probe(
            arguments(net),
            [traits[key] for key in uses]
            + [depth]
            + ["once there is a hidden layer"] * (hidden > 0),
            {key: quantities[key] for key in uses + "L"},
            net.sizes,
            telling=hidden > 0 and m > 1 and K > 1,
            **tolerances,
        )
        probes.append(probe)
    return probes


@cache
def _digit_network(m: int) -> Network:
    rng, sizes = np.random.default_rng(0), (400, 25, 10)
    Y = targets(np.arange(m), 10)
    return Network(sizes, random_init(sizes, 0.12, rng), rng.random((m, 400)), Y, 1.0)


def network_workload(
    arguments: Callable[[Network], tuple[Any, ...]],
    size: Callable[..., int] = lambda thetas, X, *_: len(X) * sum(map(np.size, thetas)),
) -> Workload:
    return Workload(lambda m: arguments(_digit_network(m)), size)


def _divided_each_time(m: int) -> Array:
    """What remains of each example's share, if the running total is divided by m after each."""
    return float(m) ** np.arange(1 - m, 1)


# For any sum over the examples, whose step `shares` gives each example's weight in it.
EXAMPLE_MISTAKES = [
    Mistake(
        "= for +=",
        "Only the last example counts. Each example must add to the total: look for `=` where `+=` "
        "belongs, or for a total that is reset inside the loop or updated after it.",
        shares=lambda m: np.arange(m) == m - 1,
    ),
    Mistake(
        "first example only",
        "Only the first example counts. Is the `return` inside the loop over the examples?",
        shares=lambda m: np.arange(m) == 0,
    ),
    Mistake(
        "an example skipped",
        "One example, at the start or the end, is left out. The loop runs over `range(m)`.",
        shares=[lambda m: np.arange(m) > 0, lambda m: np.arange(m) < m - 1],
    ),
    Mistake(
        "division inside the loop",
        "The running total is divided by m again with every example, so the early ones fade away. "
        "Divide once, after the loop.",
        shares=[_divided_each_time, lambda m: _divided_each_time(m) / m],
    ),
]

ELEMENTWISE = Workload(lambda m: (np.ones((m, 4000)),), np.size)
