"""What lessons 0 and 9 claim without computing it, or compute for one seed only."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import nnlib
from nnlib.data.cleanup import clean_up
from nnlib.data.digits import load_raw_digits, shrink
from nnlib.data.distortions import distort
from nnlib.data.photos import simulated_photos

THETAS = nnlib.load_recognizer()


def score(thetas, X, y):
    return nnlib.accuracy(nnlib.predict(thetas, np.array(X)), y)


def outputs(*strokes):
    picture = Image.new("RGB", (166, 166), "white")
    for stroke in strokes:
        ImageDraw.Draw(picture).line(np.ravel(stroke).tolist(), "black", 7, joint="curve")
    return nnlib.forward(THETAS, clean_up(picture).x[None])[-1][0]


def arc(row, start, end):
    angles = np.radians(np.linspace(start, end, 40))
    return np.column_stack([83 + 30 * np.cos(angles), row + 28 * np.sin(angles)])


def test_the_number_of_weights():
    assert nnlib.unroll(THETAS).size == 423_910


def test_a_3_slides_into_an_8():
    closings = np.linspace(0, 120, 25)
    eights = [outputs(arc(55, -150, 90 + c), arc(111, -90 - c, 150))[8] for c in closings]
    assert eights[0] < 0.1 < 0.9 < eights[-1]
    assert any(0.2 < h < 0.8 for h in eights)


def test_the_network_is_often_sure_of_scribbles():
    scribbles = np.random.default_rng(0).uniform(20, 146, (20, 5, 2))
    scribbles[:, :2, 1] = 20, 146  # tall enough to pass for writing
    largest = np.array([outputs(scribble).max() for scribble in scribbles])
    assert (largest > 0.9).mean() >= 0.25
    assert largest.min() < 0.5


@pytest.mark.parametrize("seed", [1, 2])
def test_photos_fail_when_shrunk_and_are_read_when_cleaned(seed):
    photos, y = simulated_photos(20, seed)
    shrunk = [1 - np.ravel(photo.convert("L").resize((20, 20))) / 255 for photo in photos]
    assert score(THETAS, shrunk, y) <= 0.25
    assert score(THETAS, [clean_up(photo).x for photo in photos], y) >= 0.9


@pytest.mark.parametrize("seed", [1, 2])
def test_distortions_help_until_they_are_too_strong(seed):
    images, y = load_raw_digits()
    images, y, held_out, held_out_y = nnlib.split(images / 255, y, seed=seed)
    rng = np.random.default_rng(seed)

    def mistakes(X, y):
        thetas = nnlib.train(X, y, hidden=(50,), iterations=60, seed=seed).thetas
        return 1 - score(thetas, shrink(held_out), held_out_y)

    plain = mistakes(shrink(images[:1000]), y[:1000])
    usual, wild = (
        mistakes(distort(images[:1000].repeat(10, axis=0), rng, strength), y[:1000].repeat(10))
        for strength in (1, 4)
    )
    assert 0.09 < plain < 0.16
    assert 0.4 * plain < usual < 0.75 * plain
    assert wild > plain
