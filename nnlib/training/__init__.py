"""The fast trainer. It minimizes the very J of nnlib.network, on all the examples at once."""

from nnlib.training.checks import checked_examples
from nnlib.training.trainer import Run, Trainer, starting_weights, train

__all__ = ["Run", "Trainer", "checked_examples", "starting_weights", "train"]
