"""The shipped network, and the distortions and the script that make it."""

import numpy as np
import pytest

import nnlib
from nnlib.data.digits import load_raw_digits, shrink
from nnlib.data.distortions import distort
from nnlib.data.framing import frame
from nnlib.data.recognizer import WEIGHTS
from nnlib.data.styles import restyle
from scripts import train_recognizer

IMAGES, Y = nnlib.subset(*load_raw_digits(), 300)
IMAGES = IMAGES / 255


def score(thetas, X, y):
    return nnlib.accuracy(nnlib.predict(thetas, X), y)


def test_the_recognizer_is_small_and_reads_the_test_digits():
    thetas = nnlib.load_recognizer()
    assert WEIGHTS.stat().st_size < 10**6
    assert [400, *map(len, thetas)] == list(train_recognizer.SIZES)
    assert score(thetas, *nnlib.load_test_digits()) >= 0.985


def test_framing_undoes_a_shift_and_an_enlargement():
    moved = np.pad(IMAGES.repeat(3, axis=1).repeat(3, axis=2), [(0, 0), (40, 0), (3, 17)])
    assert np.abs(frame(moved) - frame(IMAGES)).max() < 0.3
    assert np.abs(frame(IMAGES) - IMAGES).mean() < 0.03
    assert nnlib.center_of_mass(frame(moved)[0]) == pytest.approx((14, 14), abs=0.05)


def test_distortions_are_seeded_and_leave_their_input_alone():
    before = IMAGES.copy()
    first, again, other = (distort(IMAGES, np.random.default_rng(seed)) for seed in (0, 0, 1))
    assert np.array_equal(IMAGES, before)
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_stronger_distortions_change_more_but_keep_the_label():
    mild, usual = (distort(IMAGES, np.random.default_rng(0), strength) for strength in (0.2, 1))
    assert np.abs(mild - shrink(IMAGES)).mean() < 0.6 * np.abs(usual - shrink(IMAGES)).mean()
    assert score(nnlib.load_recognizer(), usual, Y) > 0.93


def test_restyled_digits_carry_the_right_labels():
    images, y = restyle(IMAGES, Y, np.random.default_rng(0))
    assert score(nnlib.load_recognizer(), shrink(frame(images)), y) > 0.93


def test_the_script_learns_and_repeats_itself(monkeypatch):
    monkeypatch.setattr(train_recognizer, "SIZES", (400, 40, 10))
    assert score(train_recognizer.train(IMAGES, Y, steps=250), shrink(IMAGES), Y) > 0.6
    first, again = (train_recognizer.train(IMAGES, Y, steps=3) for _ in range(2))
    assert all(map(np.array_equal, first, again))
