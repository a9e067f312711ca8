"""Time the public calls on their usual input and on ten times as much.

Usage: python benchmarks/calls.py
"""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from timeit import repeat

import numpy as np

import nnlib
from nnlib.data.digits import load_raw_digits
from nnlib.data.point_clouds import point_cloud
from nnlib.exercises import EXERCISES
from nnlib.network import Array


def milliseconds(call: Callable[[], object]) -> float:
    return 1000 * min(repeat(call, number=1, repeat=3))


def megabytes(call: Callable[[], object]) -> float:
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def calls_on(times: int) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(0)

    def enlarged(X: Array, y: Array) -> tuple[Array, Array]:
        X = np.tile(X, (times, 1))
        return X * rng.uniform(0.8, 1.2, X.shape), np.tile(y, times)

    X, y = enlarged(*nnlib.load_digits())
    images, labels = load_raw_digits()
    thetas, Y = nnlib.random_init([400, 25, 10], 0.12, rng), nnlib.one_hot(y, 10)
    unscaled = X * 10 ** rng.uniform(-2, 4, 400) + 1000
    return {
        "`train`, 5,000 digits": partial(nnlib.train, X, y),
        "`train`, 784 inputs from 0 to 255": partial(
            nnlib.train, *enlarged(images.reshape(-1, 784), labels)
        ),
        "`train`, unscaled inputs": partial(nnlib.train, unscaled, y),
        "`train`, 500 points of a spiral": partial(
            nnlib.train, *point_cloud("spiral", 500 * times), lam=0.01
        ),
        "`cost`": partial(nnlib.cost, thetas, X, Y, 1),
        "`backprop`": partial(nnlib.backprop, thetas, X, Y, 1),
        "`predict`": partial(nnlib.predict, thetas, X),
        "`split`": partial(nnlib.split, X, y),
    }


def main() -> None:
    print("| Call | Usual | Ten times the examples |\n|---|--:|--:|")
    usual, large = calls_on(1), calls_on(10)
    for name in usual:
        cells = [
            f"{milliseconds(c[name]):.0f} ms, {megabytes(c[name]):.0f} MB" for c in (usual, large)
        ]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    for load in nnlib.load_digits, nnlib.load_test_digits, nnlib.load_recognizer:
        print(f"| `{load.__name__}` | {milliseconds(load):.0f} ms | |")
    checks = [milliseconds(partial(nnlib.check, each.solution)) for each in EXERCISES.values()]
    print(f"| `check`, the slowest solution | {max(checks):.0f} ms | |")
    start = partial(subprocess.check_call, [sys.executable, "-c", "import nnlib"])
    print(f"| Starting Python and `import nnlib` | {milliseconds(start):.0f} ms | |")


if __name__ == "__main__":
    main()
