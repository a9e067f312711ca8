"""Learning on the fly: after each frame of the teacher's drive, a few steps downhill."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from nnlib.driving.alvinn import SIZES, Alvinn, inputs
from nnlib.driving.buffer import Buffer
from nnlib.driving.camera import photograph
from nnlib.driving.car import SPEED, TICK, Cars
from nnlib.driving.pursuit import teacher
from nnlib.driving.road import Roads, check_seed
from nnlib.driving.steering import steering_target
from nnlib.driving.views import with_shifts
from nnlib.network import Array, backprop, random_init
from nnlib.training.threads import one_blas_thread

FRAMES = 300  # one a second, for five minutes
STEPS_PER_FRAME = 5
MOMENTUM = 0.8
# α for each layer. The 960 weights into a hidden unit all push its z the same way at once: at a
# larger α they saturate it, and it learns no more.
ALPHAS = (0.0002, 1.0)
EPSILON = 0.005

Target = Callable[[float, int], Array]


@lru_cache(maxsize=4)
def demonstration(seed: int) -> tuple[Cars, ...]:
    """The teacher's car on the road of this seed, once a second."""
    cars, frames = Cars.at_start(Roads([seed], length=FRAMES * SPEED)), []
    for _frame in range(FRAMES):
        for _tick in range(round(1 / TICK)):
            cars = cars.driven(teacher(cars), SPEED)
        frames.append(cars)
    return tuple(frames)


def learning(
    shifted_views: bool, buffer: bool, seed: int, target: Target = steering_target
) -> Iterator[tuple[Cars, list[Array]]]:
    """Each frame's car, and the weights after it. With no buffer, old frames are not used again."""
    check_seed(seed)
    rng = np.random.default_rng([seed, 1])  # a stream apart from the road's
    thetas = [theta.astype(np.float32) for theta in random_init(SIZES, EPSILON, rng)]
    steps = [np.zeros_like(theta) for theta in thetas]
    memory = Buffer(SIZES[0], SIZES[-1])
    for cars in demonstration(seed):
        retinas, directions = photograph(cars), teacher(cars)
        if shifted_views:
            retinas, directions = with_shifts(retinas[0], directions[0], rng)
        X = inputs(retinas)
        Y = np.array([target(direction, SIZES[-1]) for direction in directions], np.float32)
        if buffer:
            X, Y = memory.add(X, Y, directions)
        with one_blas_thread():
            for _ in range(STEPS_PER_FRAME):
                gradients = backprop(thetas, X, Y, lam=0.0)
                steps = [MOMENTUM * last - a * D for last, a, D in zip(steps, ALPHAS, gradients)]
                thetas = [theta + step for theta, step in zip(thetas, steps)]
        yield cars, thetas


def train_alvinn(shifted_views: bool = True, buffer: bool = True, seed: int = 0) -> Alvinn:
    """The network that has watched the teacher drive the road of this seed."""
    [(_, thetas)] = deque(learning(shifted_views, buffer, seed), maxlen=1)
    return Alvinn(thetas)
