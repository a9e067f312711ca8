"""One file for each lesson, declaring its exercises."""

from nnlib.exercises.lessons import (
    alvinn,
    backpropagation,
    costs,
    digit_recognition,
    forward_propagation,
    gradient_check,
    handwriting,
    hidden_deltas,
    symmetry,
    unrolling,
)

_LESSONS = [
    costs, forward_propagation, hidden_deltas, backpropagation, unrolling, gradient_check, symmetry,
    digit_recognition, handwriting, alvinn,
]  # fmt: skip

EXERCISES = {exercise.name: exercise for lesson in _LESSONS for exercise in lesson.EXERCISES}
