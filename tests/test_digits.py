"""The shipped digits, and seeded subsets of them."""

import hashlib
import struct

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from PIL import Image

import nnlib
from nnlib.data.digits import load_raw_digits, shrink

X, y = nnlib.load_digits()
NUMBERS = np.arange(len(y))[:, None]  # stands in for X, to show which examples were chosen


def test_the_course_digits_are_500_of_each_in_order():
    assert (X.shape, X.dtype) == ((5000, 400), np.float64)
    assert_array_equal(y, np.repeat(range(10), 500))


def test_paper_is_zero_and_the_overshoot_beside_strokes_is_kept():
    assert np.median(X) == 0
    assert_allclose([X.min(), X.max()], [-0.132, 1.128], atol=5e-4)


def test_digits_are_upright():
    one, seven = (X[y == digit].mean(axis=0).reshape(20, 20) for digit in (1, 7))
    assert one[:, 9:11].sum() > 2 * one[9:11].sum()
    assert seven[:10].sum() > seven[10:].sum()


def test_the_test_digits_are_mnists_byte_for_byte():
    def idx_hash(array):
        header = struct.pack(f">{1 + array.ndim}I", 0x800 + array.ndim, *array.shape)
        return hashlib.sha256(header + array.astype(np.uint8).tobytes()).hexdigest()[:16]

    images, labels = load_raw_digits("test_digits.npz")
    assert (idx_hash(images), idx_hash(labels)) == ("0fa7898d509279e4", "ff7bcfd416de3373")
    assert_equal(nnlib.load_test_digits(), (shrink(images / 255), labels))


def test_shrinking_matches_pillows_bicubic_away_from_the_edges():
    image = np.random.default_rng(0).random((28, 28), np.float32)
    expected = np.array(Image.fromarray(image).resize((20, 20), Image.Resampling.BICUBIC))
    assert_allclose(shrink(image).reshape(20, 20)[2:-2, 2:-2], expected[2:-2, 2:-2], atol=1e-5)
    assert_allclose(shrink(np.ones((28, 28))), 1)


def test_changing_loaded_digits_does_not_change_the_next_load():
    for array in nnlib.load_digits():
        array[:] = 0
    assert_equal(nnlib.load_digits(), (X, y))
    assert X.any()


def test_a_split_uses_each_example_once_and_keeps_the_classes_even():
    train, y_train, val, y_val = nnlib.split(NUMBERS, y)
    assert_array_equal(np.sort(np.vstack([train, val]), axis=0), NUMBERS)
    assert_equal((y[train[:, 0]], y[val[:, 0]]), (y_train, y_val))
    assert np.bincount(y_val).tolist() == [100] * 10


@pytest.mark.parametrize("m", [1, 10, 37, 500, 5000])
def test_a_subset_of_any_size_keeps_the_classes_even(m):
    chosen, labels = nnlib.subset(NUMBERS, y, m)
    assert len(np.unique(chosen)) == m
    assert_array_equal(y[chosen[:, 0]], labels)
    assert np.ptp(np.bincount(labels, minlength=10)) <= 1


def test_uneven_classes_keep_their_shares():
    uneven = np.repeat([0, 3, 7], [4000, 900, 100])
    _, labels = nnlib.subset(NUMBERS, uneven, 100)
    assert np.bincount(labels)[[0, 3, 7]].tolist() == [80, 18, 2]


@pytest.mark.parametrize(("choose", "size"), [(nnlib.split, 0.2), (nnlib.subset, 100)])
def test_the_seed_decides_which_examples_are_chosen(choose, size):
    first, again, other = (choose(NUMBERS, y, size, seed)[0] for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert set(first.flat) != set(other.flat)


@pytest.mark.parametrize(
    ("choose", "labels", "size", "cause"),
    [
        (nnlib.subset, y, 0, "Ask for 1 to 5000"),
        (nnlib.subset, y, 5001, "Ask for 1 to 5000"),
        (nnlib.split, y, 0, "leaves one part empty"),
        (nnlib.split, y, 1, "leaves one part empty"),
        (nnlib.split, y[1:], 0.2, "5000 examples but y has 4999"),
    ],
)
def test_impossible_choices_are_refused(choose, labels, size, cause):
    with pytest.raises(ValueError, match=cause):
        choose(NUMBERS, labels, size)
