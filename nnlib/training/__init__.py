"""The fast trainer. It minimizes the very J of nnlib.network, on all the examples at once.

Start at trainer.py. `objective` gives J and its gradient, `curvature` estimates how J curves, and
`lbfgs` turns the two into steps.
"""

from nnlib.training.checks import checked_examples
from nnlib.training.runs import Run
from nnlib.training.starts import starting_weights
from nnlib.training.trainer import Trainer, train

__all__ = ["Run", "Trainer", "checked_examples", "starting_weights", "train"]
