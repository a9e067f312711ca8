"""The exercises and their checker."""

from nnlib.exercises.catalog import EXERCISES
from nnlib.exercises.checking import check, hints, progress, saved_work, solution_source, use

__all__ = ["EXERCISES", "check", "hints", "progress", "saved_work", "solution_source", "use"]
