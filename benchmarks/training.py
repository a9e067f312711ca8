"""How much sooner `nnlib.train` reaches a given J than scikit-learn, PyTorch and exercise 4 do.

    python benchmarks/training.py [--seeds 3] [--first-seed 0]

It needs scikit-learn and PyTorch. Each seed picks a split of the course digits (4,000 to train on,
1,000 to validate) and the starting weights. A peer runs 100 iterations at its best thread count,
and then a whole `train` call is timed, with just enough iterations to reach that peer's J.
"""

import argparse
import os
import platform
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from pathlib import Path
from time import perf_counter
from timeit import repeat
from typing import NamedTuple

import numpy as np
import scipy
import sklearn
import torch
from threadpoolctl import threadpool_info, threadpool_limits
from training_peers import exercise_4, pytorch, scikit_learn

import nnlib
from nnlib.network import Array
from nnlib.training import Trainer, starting_weights
from nnlib.training.objective import Objective

Peer = Callable[..., list[Array]]
Hidden = tuple[int, ...]

NETWORKS: list[Hidden] = [(10,), (25,), (100,), (25, 25)]
LAMBDAS = [0.1, 1.0, 10.0]
PATIENCE = 2000  # iterations of train, or evaluations of exercise 4's recipe


class Result(NamedTuple):
    seconds: float
    J: float
    accuracy: float


class Race(NamedTuple):
    peer: Result
    ours: Result

    @property
    def speedup(self) -> float:
        return self.peer.seconds / self.ours.seconds


class Case:
    """One network, λ and seed."""

    def __init__(self, hidden: Hidden, lam: float, seed: int) -> None:
        self.hidden, self.lam, self.seed = hidden, lam, seed
        self.X, self.y, self.X_val, self.y_val = nnlib.split(*nnlib.load_digits(), seed=seed)
        self.Y = nnlib.one_hot(self.y, 10)

    def race(self, peer: Peer) -> Race:
        theirs = self.run_peer(peer, best_threads(peer, self.hidden), 100)
        return Race(theirs, self.run_train(theirs.J))

    def run_peer(self, peer: Peer, threads: int, *limits: float) -> Result:
        dtype = np.float64 if peer is exercise_4 else np.float32
        X, Y = self.X.astype(dtype), self.Y.astype(dtype)
        torch.set_num_threads(threads)
        with threadpool_limits(threads):
            return self._timed(partial(peer, X, Y, self.hidden, self.lam, self.seed, *limits))

    def run_train(self, J: float) -> Result:
        """A whole call that just reaches J. If it ends in a higher minimum, it takes forever."""
        start = starting_weights([400, *self.hidden, 10], self.seed)
        trial = Trainer(self.X, self.Y).fit(start, self.lam, PATIENCE, lambda r: r.costs[-1] <= J)
        settings = self.hidden, self.lam, len(trial.costs) - 1, self.seed
        result = self._timed(lambda: nnlib.train(self.X, self.y, *settings).thetas)
        return result if trial.costs[-1] <= J else result._replace(seconds=np.inf)

    def _timed(self, training: Callable[[], list[Array]]) -> Result:
        start = perf_counter()
        thetas = training()
        seconds = perf_counter() - start
        with threadpool_limits(1):  # idle BLAS threads spin, and would slow the next runner
            accuracy = nnlib.accuracy(nnlib.predict(thetas, self.X_val), self.y_val)
            return Result(seconds, nnlib.cost(thetas, self.X, self.Y, self.lam), accuracy)


@cache
def best_threads(peer: Peer, hidden: Hidden) -> int:
    """The thread count at which short runs are fastest. They also warm the peer up."""
    case, cores = Case(hidden, 1.0, 0), os.cpu_count() or 1
    counts = {min(count, cores) for count in (1, 2, 4, 8, 16)}
    return min(counts, key=lambda n: min(case.run_peer(peer, n, 15).seconds for _ in range(2)))


def gmean(values: list[float]) -> float:
    """The geometric mean over the runs that reached their J. The tables count the others."""
    reached = [value for value in values if 0 < value < np.inf]
    return scipy.stats.gmean(reached) if reached else np.nan


def worst(races: list[Race]) -> str:
    speedups = [race.speedup for race in races]
    least, missed = min(filter(None, speedups), default=np.nan), speedups.count(0)
    return f"{least:.1f}×" + (f", and {missed} never reached the peer's J" if missed else "")


def compare_training(seeds: range) -> None:
    print("| Hidden units | λ | `train`, ms | scikit-learn | PyTorch | Worst seed | Exercise 4 |")
    print("|---|---|---|---|---|---|---|")
    closest: list[Race] = []
    over_recipe = []
    for hidden, lam in product(NETWORKS, LAMBDAS):
        cases = [Case(hidden, lam, seed) for seed in seeds]
        races = [(case.race(scikit_learn), case.race(pytorch)) for case in cases]
        closer = [min(pair, key=lambda race: race.speedup) for pair in races]
        closest += closer
        first = races[0][0]  # the recipe is slow, so it runs once: to scikit-learn's first J
        threads = best_threads(exercise_4, hidden)
        recipe = cases[0].run_peer(exercise_4, threads, PATIENCE, first.peer.J)
        over_recipe.append(Race(recipe, first.ours).speedup)
        cells = [
            "+".join(map(str, hidden)),
            f"{lam:g}",
            f"{1000 * gmean([race.ours.seconds for race in closer]):.0f}",
            *[f"{gmean([race.speedup for race in column]):.1f}×" for column in zip(*races)],
            worst(closer),
            f"{'over ' * (recipe.J > first.peer.J)}{over_recipe[-1]:.0f}×",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)

    speedups = [race.speedup for race in closest]
    ours, theirs = np.mean([(race.ours.accuracy, race.peer.accuracy) for race in closest], axis=0)
    print("\n| What | Measured | Target |\n|---|---|---|")
    print(f"| Against the closer peer, geometric mean | {gmean(speedups):.1f}× | 3× |")
    print(f"| The same, worst of {len(speedups)} runs | {worst(closest)} | 2× |")
    print(f"| Validation accuracy | {ours:.2%} | the peer's {theirs:.2%} |")
    print(f"| Against exercise 4's recipe, geometric mean | {gmean(over_recipe):.0f}× | 15× |")


def compare_one_evaluation() -> None:
    case, sizes = Case((25,), 1.0, 0), [400, 25, 10]
    objective = Objective(case.X, case.Y, origin=np.zeros(400))
    vector = nnlib.unroll(nnlib.train(case.X, case.y).thetas).astype(np.float32)
    theta, inputs = nnlib.reroll(vector, sizes)[0], objective.inputs
    delta = theta @ inputs
    rivals = [lambda: objective(vector, sizes, 1.0), lambda: (theta @ inputs, inputs @ delta.T)]
    with threadpool_limits(1):
        rounds = [[min(repeat(rival, number=1, repeat=5)) for rival in rivals] for _ in range(100)]
    whole, products = 1000 * np.median(rounds, axis=0)
    print(
        f"| One cost and gradient ({whole:.2f} ms) against its two large products "
        f"({products:.2f} ms) | {whole / products:.2f}× | 1.3× at most |"
    )


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text(encoding="utf-8").splitlines() if cpuinfo.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    blas = {
        f"{pool['internal_api']} {pool['version']} ({pool.get('architecture', 'own')} kernel)"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return (
        f"{next(names, platform.processor())}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, numpy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}, PyTorch {torch.__version__}; "
        f"{', '.join(sorted(blas))}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=3, help="how many seeds for each setting")
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    print(machine(), end="\n\n")
    compare_training(range(arguments.first_seed, arguments.first_seed + arguments.seeds))
    compare_one_evaluation()
