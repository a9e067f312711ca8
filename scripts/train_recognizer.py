"""Train the shipped recognizer on the course digits and distortions of them.

python scripts/train_recognizer.py --validate   holds out 1,000 digits, and writes nothing
python scripts/train_recognizer.py              trains on all 5,000, and writes the weights
"""

import argparse
from collections.abc import Iterator

import numpy as np
from threadpoolctl import threadpool_limits

import nnlib
from nnlib.data.digits import load_raw_digits, shrink
from nnlib.data.distortions import distort
from nnlib.data.recognizer import WEIGHTS
from nnlib.data.styles import restyle
from nnlib.network import Array

SIZES = (400, 600, 300, 10)
STEPS = 12_000
BATCH = 128
RESTYLED = 24  # of each batch
ALPHA = 0.008
LAM = 0.001  # for one batch


def batches(images: Array, y: Array, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """X, Y without end. No digit is ever shown the same way twice."""
    restyled, restyled_y = restyle(images, y, rng)
    while True:
        plain, other = rng.choice(len(y), BATCH - RESTYLED), rng.choice(len(restyled), RESTYLED)
        X = distort(np.concatenate([images[plain], restyled[other]]), rng, rng.uniform(0.4, 1.2))
        Y = nnlib.one_hot(np.concatenate([y[plain], restyled_y[other]]), SIZES[-1])
        yield X.astype(np.float32), Y.astype(np.float32)


def train(images: Array, y: Array, steps: int = STEPS, seed: int = 0) -> list[Array]:
    """thetas, in half precision, from Adam: gradient descent with a step size for each weight."""
    rng = np.random.default_rng(seed)
    thetas = [theta.astype(np.float32) for theta in nnlib.random_init(SIZES, 0.12, rng)]
    means, squares = ([np.zeros_like(theta) for theta in thetas] for _ in range(2))
    for step, (X, Y) in zip(range(steps), batches(images, y, rng)):
        alpha = ALPHA * min(step / 200, 1 - step / steps)
        for theta, D, mean, square in zip(
            thetas, nnlib.backprop(thetas, X, Y, LAM), means, squares
        ):
            mean += 0.1 * (D - mean)
            square += 0.01 * (D**2 - square)
            theta -= alpha * mean / (np.sqrt(square) + 1e-8)
    return [theta.astype(np.float16) for theta in thetas]


def report(name: str, thetas: list[Array], X: Array, y: Array) -> None:
    print(f"{name}: {nnlib.accuracy(nnlib.predict(thetas, X), y):.2%} of {len(y):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the shipped recognizer.")
    parser.add_argument("--validate", action="store_true", help="hold out digits; write nothing")
    images, y = load_raw_digits()
    if parser.parse_args().validate:
        images, y, held_out, held_out_y = nnlib.split(images / 255, y)
        report("Validation digits", train(images, y), shrink(held_out), held_out_y)
    else:
        np.savez_compressed(WEIGHTS, *train(images / 255, y))
        report("Test digits", nnlib.load_recognizer(), *nnlib.load_test_digits())


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
