"""Follow a weight into the unrolled vector and out again."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from nnlib import network
from nnlib.data.point_clouds import point_cloud
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.unrolling import ORDER_NAMES, UnrollerPicture, Weight
from nnlib.network import Array
from nnlib.training import starting_weights

SIZES = (2, 3, 3, 1)
WEIGHTS = [
    (layer, i + 1, j)
    for layer in range(1, len(SIZES))
    for i, j in np.ndindex(SIZES[layer], SIZES[layer - 1] + 1)
]
ORDERS = {"the notebook's": "given"} | {name: order for order, name in ORDER_NAMES.items()}
X, y = point_cloud("circles", 120)


class Unroller(Explorer):
    """`weight` is (l, i, j). An order is "C", "F", or "given" to run the function passed in."""

    picture: UnrollerPicture

    def __init__(
        self,
        unroll: Callable[..., Array] = network.unroll,
        reroll: Callable[..., list[Array]] = network.reroll,
        weight: Weight = (2, 1, 2),
        unroll_order: str = "given",
        reroll_order: str = "given",
    ) -> None:
        self.unroll, self.reroll = unroll, reroll
        self.weight = controls.choice("weight", weight, {_name(w): w for w in WEIGHTS}, width=250)
        self.unroll_order = controls.choice("unroll", unroll_order, ORDERS, width=220)
        self.reroll_order = controls.choice("reroll", reroll_order, ORDERS, width=220)
        self.thetas = _trained()
        row = [self.weight, self.unroll_order, self.reroll_order]
        super().__init__(UnrollerPicture(self.thetas, X, y), row)

    def clicked(self, x: float, y: float) -> None:
        centers = [
            (
                self.picture.before.center(weight),
                self.picture.center(place),
                self.picture.after.center(landing),
            )
            for weight, (place, landing) in self._routes().items()
        ]
        distances = np.linalg.norm(np.subtract(centers, (x, y)), axis=2).min(axis=1)
        if distances.min() < 26:
            self.weight.value = WEIGHTS[distances.argmin()]

    def update(self) -> None:
        vector, rerolled = self._round_trip(self.thetas)
        routes, weight = self._routes(), self.weight.value
        place, landing = routes[weight]
        self.picture.draw(vector, rerolled, weight, place, landing)
        moved = sum(start != end for start, (_, end) in routes.items())
        before, after = (
            network.accuracy(network.predict(thetas, X), y) for thetas in (self.thetas, rerolled)
        )
        self.show(
            f"{_name(weight)} goes to vector[{place}] and comes back "
            f"{'in place' if landing == weight else f'as {_name(landing)}'}.\n"
            f"{moved} of {len(WEIGHTS)} weights have moved. "
            f"Accuracy {before:.0%} before, {after:.0%} after."
        )

    def _round_trip(self, thetas: list[Array]) -> tuple[Array, list[Array]]:
        there, back = self.unroll_order.value, self.reroll_order.value
        unroll = self.unroll if there == "given" else partial(network.unroll, order=there)
        reroll = self.reroll if back == "given" else partial(network.reroll, order=back)
        vector = unroll(thetas)
        return vector, reroll(vector, SIZES)

    def _routes(self) -> dict[Weight, tuple[int, Weight]]:
        """Each weight's place in the vector and where it lands, found by sending numbered tags."""
        vector, rerolled = self._round_trip(network.reroll(np.arange(float(len(WEIGHTS))), SIZES))
        places, landings = np.argsort(vector), np.argsort(network.unroll(rerolled))
        return {w: (int(place), WEIGHTS[k]) for w, place, k in zip(WEIGHTS, places, landings)}


def _name(weight: Weight) -> str:
    layer, i, j = weight
    return f"Θ⁽{'⁰¹²³'[layer]}⁾ row {i}, column {j}"


@cache
def _trained() -> list[Array]:
    Y = network.targets(y, 2)
    objective = partial(network.cost_and_gradient, sizes=SIZES, X=X, Y=Y, lam=0.02)
    start = network.unroll(starting_weights(SIZES, seed=0))
    return network.reroll(network.gradient_descent(objective, start, 2, 800), SIZES)
