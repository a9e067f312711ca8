"""Lesson 05: from matrices to one vector and back. Either order is right, if it is kept to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, update_wrapper
from itertools import pairwise
from typing import Any

import numpy as np

from nnlib.exercises.crashes import Crash
from nnlib.exercises.exercise import Exercise, Function, Mistake, Probe, Steps
from nnlib.exercises.lessons.networks import ANY_NETWORK, Network, network_probes, network_workload
from nnlib.exercises.symptoms import TWO_MATRICES, crashes
from nnlib.exercises.trials import Trial
from nnlib.network import Array, backprop, cost, cost_and_gradient, penalty, reroll, unroll
from nnlib.network.unrolling import Order

EITHER_ORDER = (
    "Θ⁽¹⁾ comes first. Each matrix goes row by row, or each column by column: either will do, if "
    "it is the same throughout."
)


def _in_either_order(solution: Function, make: Callable[[Function, Order], Exercise]) -> Exercise:
    by_columns = make(update_wrapper(partial(solution, order="F"), solution), "F")
    alternative = replace(by_columns, convention="column by column")
    return replace(make(solution, "C"), convention="row by row", alternative=alternative)


def _counting(net: Network) -> Array:
    """0.1, −0.2, 0.3 …, so that the learner can see where each number went."""
    places = np.arange(1, unroll(net.thetas).size + 1)
    return np.where(places % 2, places, -places) / 10


def _one_for_each_size(arguments: Callable[[Network], tuple[Any, ...]]) -> list[Probe]:
    probes = {tuple(probe.sizes): probe for probe in network_probes(arguments, uses="")}
    return list(probes.values())


def _unroll(solution: Function, order: Order) -> Exercise:
    return Exercise(
        solution,
        lesson="05",
        contract="The result is a 1-D array of all the weights, biases included, for any number of "
        f"matrices. {EITHER_ORDER}",
        hints=[
            "Do it in two steps: flatten each matrix, then join the pieces end to end.",
            "`theta.ravel()` reads a matrix row by row into a 1-D array. `np.concatenate` takes a "
            "list of such arrays and joins them.",
        ],
        probes=_one_for_each_size(lambda net: (reroll(_counting(net), net.sizes),)),
        recipe=lambda do, thetas: unroll([do.kept(theta) for theta in do.layers(thetas)], order),
        steps={"layers": lambda thetas: thetas, "kept": lambda theta: theta},
        mistakes=[
            Mistake(
                "a column",
                "It returns a 2-D array with a single column or row. An optimizer needs a 1-D "
                "vector, of shape (n,): use `.ravel()`, not `.reshape(-1, 1)`.",
                then=[lambda vector, _: vector[:, None], lambda vector, _: vector[None]],
            ),
            Mistake(
                "bias column forgotten",
                "It leaves out the bias column of each Θ. The optimizer must adjust the biases "
                "too, so unroll the whole matrix.",
                kept=lambda theta: theta[:, 1:],
            ),
            Mistake(
                "layers reversed",
                "The matrices are joined in reverse order. Θ⁽¹⁾ comes first.",
                layers=lambda thetas: thetas[::-1],
            ),
            Mistake(
                "one matrix only",
                "The vector holds only one of the matrices. Collect them all, and `return` after "
                "the loop.",
                layers=[lambda thetas: thetas[:1], lambda thetas: thetas[-1:]],
            ),
            Mistake(
                "orders mixed",
                "Some matrices go row by row and others column by column. Use one order for all.",
                layers=lambda thetas: [thetas[0], *(theta.T for theta in thetas[1:])],
            ),
            TWO_MATRICES,
        ],
    )


def _reroll_recipe(do: Steps, vector: Array, sizes: Sequence[int], order: Order) -> list[Array]:
    thetas, start = [], 0
    for columns, rows in pairwise(sizes):
        shape = do.shape(rows, columns)
        count = shape[0] * shape[1]
        thetas.append(vector[start : start + count].reshape(shape, order=order))
        start = do.advance(start, count)
    return thetas


def _misfit(crash: Crash) -> tuple[int, int, int]:
    """How many numbers failed to fit how many rows and columns; zeros for any other crash."""
    found = re.search(r"reshape array of size (\d+) into shape \((\d+), ?(\w+)\)", crash.error)
    if not found:
        return 0, 0, 0
    count, rows = int(found[1]), int(found[2])
    return (
        count,
        rows,
        int(found[3]) if found[3].isdigit() else round(count / max(rows, 1)),
    )  # for a -1


def _off_by_one(crash: Crash, probe: Probe) -> bool:
    count, rows, columns = _misfit(crash)
    return 0 < abs(count - rows * columns) <= len(probe.sizes) - 2  # the slips can add up


def _no_room_for_biases(crash: Crash, probe: Probe) -> bool:
    count, rows, columns = _misfit(crash)
    layers = pairwise(probe.sizes)
    return any({count, rows * columns} == {b * a, b * (a + 1)} for a, b in layers)


def _reroll(solution: Function, order: Order) -> Exercise:
    return Exercise(
        solution,
        lesson="05",
        contract="The result is the list of matrices, each of shape (units out, units in + 1), for "
        f"any list or tuple of two or more `sizes`. {EITHER_ORDER}",
        hints=[
            "The vector does not remember the shapes, but `sizes` tells you: the matrix from layer "
            "i to the next has `sizes[i + 1]` rows and `sizes[i] + 1` columns.",
            "Keep a position `start`, at first 0. Each matrix takes the next rows × columns "
            "numbers.",
            "`vector[start:end]` stops just before `end`. So reshape that slice, and let the next "
            "one start at `end` itself.",
        ],
        probes=_one_for_each_size(lambda net: (_counting(net), net.sizes)),
        parts=["Θ⁽¹⁾", "Θ⁽²⁾", "Θ⁽³⁾", "Θ⁽⁴⁾"],
        weight_shaped=True,
        recipe=partial(_reroll_recipe, order=order),
        steps={
            "shape": lambda rows, columns: (rows, columns + 1),
            "advance": lambda start, count: start + count,
        },
        mistakes=[
            Mistake(
                "slice off by one",
                "A slice is off by one. `vector[start:end]` includes `start` and stops before "
                "`end`, so the first slice starts at 0, and each of the others exactly where the "
                "last ended.",
                crashes(_off_by_one),
                advance=lambda start, count: start + count - 1,
            ),
            Mistake(
                "bias column forgotten",
                "It forgets the bias column. A layer of n units sends out a Θ with n + 1 columns, "
                "both when you count its numbers and when you reshape them.",
                crashes(_no_room_for_biases),
                shape=lambda rows, columns: (rows, columns),
            ),
            Mistake(
                "start never moves",
                "Every matrix is cut from the start of the vector. Move the start on after each.",
                advance=lambda start, count: 0,
            ),
            Mistake(
                "start not accumulated",
                "The next slice starts at the size of the last matrix alone. It must start after "
                "all the matrices so far: add the sizes up.",
                advance=lambda start, count: count,
            ),
            Mistake(
                "shape transposed",
                "Rows and columns are swapped. Θ has a row for each unit of the next layer.",
                shape=lambda rows, columns: (columns + 1, rows),
            ),
            Mistake(
                "bias as a row",
                "The + 1 is on the wrong layer. The bias unit belongs to the layer that the "
                "weights leave, so the shape is (units out, units in + 1).",
                shape=[lambda r, c: (r + 1, c), lambda r, c: (c, r + 1)],
            ),
            TWO_MATRICES,
        ],
    )


def _objective_recipe(
    do: Steps, vector: Array, sizes: Sequence[int], X: Array, Y: Array, lam: float
) -> tuple[float, Any]:
    thetas = do.reroll(vector, sizes)
    return do.cost(thetas, X, Y, lam), do.unroll(do.backprop(thetas, X, Y, lam))


def _objective_arguments(net: Network) -> tuple[Any, ...]:
    return unroll(net.thetas), net.sizes, net.X, net.Y, net.lam


def _objective_terms(order: Order) -> dict[str, Function]:
    def in_cost(vector: Array, sizes: Sequence[int], X: Array, _: Array, lam: float) -> Any:
        return penalty(reroll(vector, sizes, order), lam, len(X)), 0 * vector

    def in_gradient(vector: Array, sizes: Sequence[int], X: Array, _: Array, lam: float) -> Any:
        weights = [np.insert(theta[:, 1:], 0, 0, axis=1) for theta in reroll(vector, sizes, order)]
        return 0.0, lam / len(X) * unroll(weights, order)

    return {"the penalty in J": in_cost, "the penalty's part of the gradient": in_gradient}


def _still_matrices(trials: list[Trial]) -> list[Trial]:
    def has_matrices(trial: Trial) -> bool:
        match trial.returned:
            case [_, [np.ndarray(ndim=2), *_]]:
                return True
        return False

    return trials * all(map(has_matrices, trials))


def _cost_and_gradient(solution: Function, order: Order) -> Exercise:
    other: Order = "F" if order == "C" else "C"
    return Exercise(
        solution,
        lesson="05",
        contract="The result is the pair `J, gradient`: a number, and a 1-D array in the same "
        f"order as the vector. Both include the penalty. {ANY_NETWORK}",
        hints=[
            "There is no new mathematics here. The optimizer speaks in vectors, `cost` and "
            "`backprop` speak in matrices, and this function translates between them.",
            "`reroll` the vector once. Give the matrices to `cost` and to `backprop`, with the "
            "same `X`, `Y` and `lam`. Return J, and the gradients after `unroll`.",
        ],
        probes=network_probes(_objective_arguments, uses="λmK", rtol=1e-4),
        terms=_objective_terms(order),
        parts=["J", "gradient"],
        workload=network_workload(_objective_arguments, lambda v, _, X, *__: len(X) * len(v)),
        omit=r', order(="C")?',  # the learner's own unroll and reroll take no order
        recipe=_objective_recipe,
        steps={
            "reroll": partial(reroll, order=order),
            "unroll": partial(unroll, order=order),
            "cost": cost,
            "backprop": backprop,
        },
        mistakes=[
            Mistake(
                "orders mixed",
                "The gradient holds the right numbers in the wrong order: the vector is read row "
                "by row and the gradient written column by column, or the reverse. Use one order.",
                unroll=partial(unroll, order=other),
            ),
            Mistake(
                "gradient not unrolled",
                "The gradient is still a list of matrices. `unroll` it into one vector.",
                _still_matrices,
            ),
            Mistake(
                "J without the penalty",
                "J lacks the penalty. It must be the regularized cost, with this `lam`.",
                cost=lambda thetas, X, Y, lam: cost(thetas, X, Y, 0),
            ),
            Mistake(
                "gradient without the penalty",
                "The gradient lacks the penalty's part. Give `backprop` this `lam`.",
                backprop=lambda thetas, X, Y, lam: backprop(thetas, X, Y, 0),
            ),
            Mistake(
                "weights for the gradient",
                "It returns the weights in place of their gradient. Unroll what `backprop` gives.",
                backprop=lambda thetas, *_: thetas,
            ),
            TWO_MATRICES,
        ],
    )


EXERCISES = [
    _in_either_order(unroll, _unroll),
    _in_either_order(reroll, _reroll),
    _in_either_order(cost_and_gradient, _cost_and_gradient),
]
