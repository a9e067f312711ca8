"""A small driving simulator, and ALVINN, the network that learns to steer in it."""

from nnlib.driving.alvinn import Alvinn
from nnlib.driving.camera import photograph
from nnlib.driving.car import Cars
from nnlib.driving.pursuit import teacher
from nnlib.driving.road import Roads
from nnlib.driving.steering import decode_steering, steering_target
from nnlib.driving.training import demonstration, train_alvinn
from nnlib.driving.trips import Trips, drive, straight_ahead
from nnlib.driving.views import shift

__all__ = [
    "Alvinn", "Cars", "Roads", "Trips", "decode_steering", "demonstration", "drive",
    "photograph", "shift", "steering_target", "straight_ahead", "teacher", "train_alvinn",
]  # fmt: skip
