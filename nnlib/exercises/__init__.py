"""The exercises, and a checker that says why an answer is wrong. See docs/exercises.md."""

from nnlib.exercises.checking import check, progress
from nnlib.exercises.lessons import EXERCISES
from nnlib.exercises.saved import saved_work
from nnlib.exercises.solutions import hints, solution_source
from nnlib.exercises.stand_ins import use

__all__ = ["EXERCISES", "check", "hints", "progress", "saved_work", "solution_source", "use"]
