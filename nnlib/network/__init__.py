"""The mathematics of the course. Arrays in, arrays out; no function changes its arguments.

These functions are the solutions that the notebooks reveal, so they stay plain: they keep their
input's dtype and call only numpy and each other.
"""

from nnlib.network.arrays import Array
from nnlib.network.backward_pass import (
    backprop,
    backprop_loop,
    deltas,
    hidden_delta,
    sigmoid_gradient,
    weight_gradient,
)
from nnlib.network.costs import cost, cross_entropy, cross_entropy_from_z, one_hot, penalty, targets
from nnlib.network.descent import gradient_descent, random_init
from nnlib.network.forward_pass import accuracy, forward, predict, sigmoid
from nnlib.network.gradient_check import numerical_gradient, relative_difference
from nnlib.network.unrolling import cost_and_gradient, reroll, unroll

__all__ = [
    "Array", "accuracy", "backprop", "backprop_loop", "cost", "cost_and_gradient", "cross_entropy",
    "cross_entropy_from_z", "deltas", "forward", "gradient_descent", "hidden_delta",
    "numerical_gradient", "one_hot", "penalty", "predict", "random_init", "relative_difference",
    "reroll", "sigmoid", "sigmoid_gradient", "targets", "unroll", "weight_gradient",
]  # fmt: skip
