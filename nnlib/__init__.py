"""The helper library of the backpropagation course. docs/reference.md describes these names."""

from importlib import import_module
from typing import Any

from nnlib import network
from nnlib.network import *  # noqa: F403

# These load on first use, so that `import nnlib` costs no more than numpy does.
_HOMES = {
    "train": "training",
    "load_digits": "data.digits",
    "load_test_digits": "data.digits",
    "split": "data.splits",
    "subset": "data.splits",
    "center_of_mass": "data.centering",
    "load_recognizer": "data.recognizer",
    "read_picture": "data.pictures",
    "read_digits": "data.digit_files",
    "read_ex4_weights": "data.ex4",
    "steering_target": "driving.steering",
    "decode_steering": "driving.steering",
    "check": "exercises",
    "use": "exercises",
    "hints": "exercises",
    "progress": "exercises",
    "saved_work": "exercises",
}

__all__ = [*network.__all__, *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nnlib' has no attribute {name!r}")
    return getattr(import_module(f"nnlib.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
