from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import nnlib
from nnlib.explorers.bug_hunt import SIZES, THETAS, BugHunt, X, Y, gradient_with, training_costs
from nnlib.explorers.faults import FAULTS, RIGHT, Fault
from nnlib.figures.error_maps import cell_texts, disagree

KINDS_OF_SETTING = [(0, 1), (0, 5), (2, 1), (2, 5)]  # λ, m
EVERY_SETTING = list(product(np.arange(0, 3.5, 0.5), range(1, 11)))

BIASES, WEIGHTS = ({(layer, part) for layer in (1, 2, 3)} for part in ("biases", "weights"))
ALL, NONE = BIASES | WEIGHTS, set()
EARLY = {(layer, part) for layer, part in ALL if layer < 3}

# What each fault's trace tells the learner: the parts that are off at each kind of setting and,
# where that is not enough, what the ratios in Θ⁽²⁾ are like at λ = 0.
TRACES = {
    "extra_slope": ([ALL] * 4, None),
    "no_slope": ([EARLY] * 4, "4 or more"),
    "slope_of_a": ([EARLY] * 4, "near 1"),
    "wrong_column": ([EARLY] * 4, "some negative"),
    "overwritten": ([NONE, ALL, NONE, ALL], "no common ratio"),
    "no_bias_unit": ([BIASES] * 4, "0"),
    "no_average": ([NONE, ALL, NONE, ALL], "m"),
    "penalty_without_m": ([NONE, NONE, NONE, WEIGHTS], None),
    "no_penalty": ([NONE, NONE, WEIGHTS, WEIGHTS], None),
    "penalized_biases": ([NONE, NONE, BIASES, BIASES], None),
}
RATIOS = {
    "4 or more": lambda one, five: (one >= 4).all(),
    "near 1": lambda one, five: (abs(one - 1) < 0.5).all(),
    "some negative": lambda one, five: (one < 0).any(),
    "no common ratio": lambda one, five: len(set(five)) > 5,
    "0": lambda one, five: set(one) == set(five) == {0},
    "m": lambda one, five: set(five) == {5},
}


def true_gradient(lam, m):
    return nnlib.unroll(nnlib.backprop(THETAS, X[:m], Y[:m], lam))


def written_on(sheet):
    return [text for artist in sheet.artists for _, _, text, _ in artist.labels]


def cells(sheet):
    return written_on(sheet)[-len(nnlib.unroll(THETAS)) :]


def guess(hunt, key):
    hunt.suspect.value = key
    hunt.guess_button.click()
    return hunt.wait().screen.caption


@cache
def maps_shown(key):
    """The three matrices of text that a learner reads at each kind of setting."""
    hunt, maps = BugHunt(fault=key, checking=True), []
    for hunt.lam.value, hunt.m.value in KINDS_OF_SETTING:
        maps.append(nnlib.reroll(np.array(cells(hunt.wait().picture.upper)), SIZES))
    return maps


def parts_off(matrices):
    return {
        (layer, part)
        for layer, matrix in enumerate(matrices, 1)
        for part, texts in [("biases", matrix[:, 0]), ("weights", matrix[:, 1:])]
        if (texts != "✓").any()
    }


def ratios(texts):
    return np.array([float(t.replace("−", "-").strip("≈")) for t in texts.flat if t != "✓"])


def fits(trace, maps):
    parts, pattern = trace
    if [parts_off(matrices) for matrices in maps] != parts:
        return False
    return not pattern or RATIOS[pattern](ratios(maps[0][1]), ratios(maps[1][1]))


@pytest.mark.parametrize("key", FAULTS)
def test_what_is_shown_fits_this_faults_trace_and_no_other(key):
    assert [other for other in FAULTS if fits(TRACES[other], maps_shown(key))] == [key]


def test_the_right_lines_are_backprop():
    harmless = Fault("none", "average", RIGHT["average"], "")
    for lam, m in KINDS_OF_SETTING:
        assert gradient_with(harmless, lam, m) == pytest.approx(true_gradient(lam, m))


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_the_cost_falls_at_every_step_and_stays_on_the_chart(fault):
    costs = training_costs(fault.backprop)
    assert (np.diff(costs) < 0).all()
    assert 1.4 < costs[-1] < costs[0] - 0.3 < 2.5


def test_some_faults_end_lower_than_the_right_backprop_and_some_higher():
    ends = [training_costs(fault.backprop)[-1] for fault in FAULTS.values()]
    assert min(ends) + 0.1 < training_costs(nnlib.backprop)[-1] < max(ends) - 0.1


def test_no_verdict_is_close_and_the_map_agrees_with_it_at_every_setting():
    for lam, m in EVERY_SETTING:
        estimate = nnlib.numerical_gradient(
            lambda v, lam=lam, m=m: nnlib.cost(nnlib.reroll(v, SIZES), X[:m], Y[:m], lam),
            nnlib.unroll(THETAS),
            1e-4,
        )
        for fault in FAULTS.values():
            gradient = gradient_with(fault, lam, m)
            difference = nnlib.relative_difference(gradient, estimate)
            assert difference > 1e-4 if disagree(gradient, estimate).any() else difference < 1e-8


def test_any_two_faults_differ_once_everything_is_switched_on():
    for (lam, m), (one, other) in product([(0.5, 2), (3, 10)], combinations(FAULTS.values(), 2)):
        assert disagree(gradient_with(one, lam, m), gradient_with(other, lam, m)).any()


def test_the_opening_looks_the_same_for_every_fault_but_for_the_curve():
    def opening(key):
        picture = BugHunt(fault=key).still()
        return picture.alt, [written_on(s) for s in (picture.upper, picture.lower, picture.notes)]

    assert opening("no_slope") == opening("no_penalty")


def test_the_first_round_is_not_a_fault_that_the_lesson_works_through():
    assert BugHunt().wait().fault not in (FAULTS["slope_of_a"], FAULTS["penalty_without_m"])


def test_the_check_runs_on_request_and_then_follows_the_sliders():
    hunt = BugHunt(fault="penalized_biases").wait()
    assert set(cells(hunt.picture.upper)) == {"?"}
    hunt.check_button.click()
    assert "passes" in hunt.wait().screen.caption
    hunt.lam.value, hunt.m.value = 3, 10
    assert "10 of 43 weights are off" in hunt.wait().screen.caption
    notes = written_on(hunt.picture.notes)[-4:]
    assert (notes[0], notes[1], notes[3]) == ("✓ passes", "?", "✗ fails")


def test_a_wrong_guess_shows_the_map_of_that_fault_and_keeps_the_secret():
    hunt = BugHunt(fault="no_penalty")
    assert "part only at another λ or m" in guess(hunt, "penalized_biases")
    hunt.lam.value, hunt.m.value = 2, 5
    caption = hunt.wait().screen.caption
    assert "differs at 43 weights" in caption
    assert FAULTS["penalized_biases"].trace in caption
    assert hunt.fault.name not in caption
    assert cells(hunt.picture.lower) == list(nnlib.unroll(maps_shown("penalized_biases")[3]))


def test_every_round_is_new_and_a_right_guess_shows_the_line():
    hunt, found = BugHunt(seed=3).wait(), []
    keys = {fault: key for key, fault in FAULTS.items()}
    for _ in FAULTS:
        found.append(hunt.fault)
        caption = guess(hunt, keys[hunt.fault])
        assert "Found it" in caption
        assert max(map(len, caption.splitlines())) <= 120
        assert f"${hunt.fault.line.formula}$" in written_on(hunt.picture.lower)
        hunt.next_button.click()
        assert "Run the check" in hunt.wait().screen.caption
        assert (hunt.suspect.value, hunt.notes) == ("", {})
    assert set(found) == set(FAULTS.values())
    assert hunt.fault is not found[-1]


def test_the_learners_functions_do_the_checking():
    hunt = BugHunt(lambda J, v, epsilon: np.zeros_like(v), lambda a, b: 0.25, checking=True)
    assert "2.5e−01, and 43 of 43" in hunt.wait().screen.caption


def test_a_ratio_that_rounds_to_one_does_not_read_as_agreement():
    assert cell_texts(np.array([1, 1.001, -2, 30]), np.ones(4)) == ["✓", "≈1", "−2.00", "30"]


@pytest.mark.parametrize(
    "bad", [{"fault": "typo"}, {"lam": -1}, {"m": 11}, {"m": 1.5}, {"seed": -1}]
)
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=r"Choose from|Give a number|whole numbers"):
        BugHunt(**bad)
