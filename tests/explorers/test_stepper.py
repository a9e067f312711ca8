import itertools
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.patches import Rectangle

import nnlib
from nnlib.explorers.stepper import Stepper
from nnlib.figures.labels import Labels
from nnlib.figures.stepping.example import Example
from nnlib.figures.stepping.layout import Layout
from nnlib.figures.stepping.listing import LINE_HEIGHT, LINES
from nnlib.figures.stepping.steps import Gradient, Input, all_steps
from nnlib.figures.stepping.symbols import COST, GRADIENT, delta, gradient, weights

SIZES = st.builds(
    lambda inputs, rest: (inputs, *rest),
    st.integers(1, 3),
    st.lists(st.integers(1, 4), min_size=1, max_size=4),
)
quick = settings(max_examples=15, derandomize=True, deadline=None, database=None)


def random_example(sizes, seed=0):
    rng = np.random.default_rng(seed)
    thetas = [theta.round(1) for theta in nnlib.random_init(sizes, 2, rng)]
    return Example(thetas, rng.uniform(-3, 3, sizes[0]).round(1), rng.integers(2, size=sizes[-1]))


def labels_on(sheet):
    return [label for art in sheet.artists if isinstance(art, Labels) for label in art.labels]


def as_python(text):
    return text.translate(str.maketrans("−·[]", "-*()"))


def run_listing(example):
    """The listing's variables after it has really run, and each (line, l) that it passed."""
    names = {"x": example.x, "y": example.y, "L": len(example.sizes), "np": np}
    names |= {"theta": dict(enumerate(example.thetas, 1)), "a": {}, "z": {}, "δ": {}, "grad": {}}
    names |= {name: getattr(nnlib, name) for name in ["sigmoid", "hidden_delta", "weight_gradient"]}
    names["log_loss"] = lambda h, y: -(y * np.log(h) + (1 - y) * np.log(1 - h))
    passed = []

    def trace(frame, event, _):
        if frame.f_globals is not names:
            return None
        line = frame.f_lineno - 1
        if event == "line" and not LINES[line].startswith("for"):
            passed.append((line, names["l"] if LINES[line].startswith(" ") else None))
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        exec("\n".join(LINES), names)
    finally:
        sys.settrace(previous)
    return names, passed


@quick
@given(SIZES)
def test_the_steps_follow_the_code_on_show(sizes):
    example, steps = random_example(sizes), all_steps(sizes)
    names, passed = run_listing(example)
    lit = [(s.line, s.layer if LINES[s.line].startswith(" ") else None) for s in steps]
    assert [place for place, _ in itertools.groupby(lit)] == passed
    for step in steps:
        letter, layer, units = step.result
        name = "grad" if letter == GRADIENT else letter
        assert LINES[step.line].lstrip().startswith(name)
        value = names[name][layer][units[0] - 1, *units[1:]] if units else names[name]
        assert example[step.result] == pytest.approx(value)


@quick
@given(SIZES, st.integers(0, 99))
def test_each_equation_adds_up_as_printed(sizes, seed):
    example = random_example(sizes, seed)
    for step in all_steps(sizes):
        sides = as_python("".join(term.below for term in step.equation(example))).split("=")[1:]
        assert len(sides) == (1 if isinstance(step, Input) else 2)
        for side in sides:
            value = eval(side, {"g": nnlib.sigmoid})
            assert value == pytest.approx(example[step.result], abs=0.005)


@quick
@given(SIZES)
def test_no_step_uses_a_number_before_it_is_found(sizes):
    example, steps = random_example(sizes), all_steps(sizes)
    for number, step in enumerate(steps):
        assert not step.symbols(example) & {later.result for later in steps[number + 1 :]}


@quick
@given(SIZES)
def test_gradients_are_backprops_and_a_nudge_confirms_them(sizes):
    example = random_example(sizes)
    expected = nnlib.backprop(example.thetas, example.x[None], example.y[None], 0)
    for layer, i, j in weights(sizes):
        slope = expected[layer - 1][i - 1, j]
        assert example[gradient(layer, i, j)] == pytest.approx(slope)
        terms, _ = Gradient(layer, i, j).nudge(example, 0.0001)
        assert float(as_python(terms[-1].below)) == pytest.approx(slope, abs=0.002)


@quick
@given(SIZES)
def test_the_lit_wires_are_the_paths_to_the_cost(sizes):
    layout = Layout(sizes, 500, 260)
    for layer, i, j in weights(sizes):
        routes = list(itertools.product([i], *(range(1, s + 1) for s in sizes[layer + 1 :]), [1]))
        wires = {
            (layer + 1 + n, end, start)
            for route in routes
            for n, (start, end) in enumerate(itertools.pairwise(route))
        }
        assert set(layout.paths(layer + 1, i)) == wires
        count = Gradient(layer, i, j).words(random_example(sizes)).split()[2]
        assert count == ("one" if len(routes) == 1 else str(len(routes)))


def test_the_diagram_shows_each_result_from_its_step_on():
    explorer = Stepper(sizes=(1, 2, 1))
    for number, step in enumerate(explorer.steps, 1):
        explorer.step.value = number
        example = explorer.wait().example
        on_cards = [text for _, _, text, _ in labels_on(explorer.picture.network)]
        in_equation = [text for _, _, text, _ in labels_on(explorer.picture.equation)]
        assert example.written(step.result) in in_equation
        assert example.written(step.result) in on_cards or isinstance(step, Gradient)
        unknown = [later for later in explorer.steps[number:] if not isinstance(later, Gradient)]
        assert sum("?" in text for text in on_cards) == len(unknown)
        (bar,) = [patch for patch in explorer.picture.code.patches if isinstance(patch, Rectangle)]
        assert bar.get_y() == step.line * LINE_HEIGHT


def test_buttons_move_one_step_and_stop_at_the_ends():
    explorer = Stepper(sizes=(1, 1))
    for button, clicks, step in [("next", 2, 3), ("back", 5, 1), ("next", 9, 7)]:
        for _ in range(clicks):
            getattr(explorer, button).click()
        assert explorer.wait().screen.caption.startswith(f"Step {step} of 7.")
    assert explorer.weight.value == (1, 1, 1)


def test_a_click_on_a_wire_picks_its_weight():
    explorer = Stepper().wait()
    layout = explorer.picture.cards.layout
    for weight in weights((2, 2, 3)):
        start, end = layout.ends(weight)
        explorer.clicked(*(0.6 * start + 0.4 * end + (8, 6)))  # the sheet's corner is at (8, 6)
        assert explorer.steps[explorer.step.value - 1] == Gradient(*weight)
    explorer.clicked(700, 100)
    assert explorer.weight.value == weight


def test_new_sizes_keep_the_step_and_label_where_they_can():
    explorer = Stepper(label=2, weight=(1, 2, 1))
    inputs, first, _, third, outputs = explorer.sizes.menus
    inputs.value, third.value = 3, 4
    assert explorer.wait().example.sizes == [3, 2, 4, 3]
    assert (explorer.weight.value, list(explorer.example.y)) == ((1, 2, 1), [0, 0, 1])
    first.value, outputs.value, inputs.value = 1, 1, 1
    assert explorer.wait().example.sizes == [1, 1, 4, 1]
    assert (explorer.step.value, explorer.weight.value, list(explorer.example.y)) == (1, (), [1])
    assert [slider.disabled for slider in explorer.inputs] == [False, True, True]


@pytest.mark.parametrize("scale", [0, 1, 300])
@pytest.mark.parametrize("step", [5, 36, 48, 49, 128])
def test_the_largest_network_fits_with_extreme_weights(scale, step):
    thetas = [scale * theta for theta in random_example((3, 4, 4, 4, 4)).thetas]
    explorer = Stepper(thetas=thetas, x=(3, -3, 3), step=step, epsilon=1).wait()
    assert np.isfinite(explorer.example[COST])
    assert all(10 < x < 862 for x, *_ in labels_on(explorer.picture.equation))


def test_the_learners_functions_make_the_numbers():
    right = Stepper().wait().example
    doubled = Stepper(
        lambda *a: 2 * nnlib.hidden_delta(*a), lambda *a: 3 * nnlib.weight_gradient(*a)
    )
    example = doubled.wait().example
    assert example[delta(2, 1)] == pytest.approx(2 * right[delta(2, 1)])
    assert example[gradient(1, 1, 1)] == pytest.approx(6 * right[gradient(1, 1, 1)])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"sizes": (2,)}, "2 to 5 layers"),
        ({"sizes": (2, 0, 3)}, "at least one unit"),
        ({"sizes": (2, 9, 3)}, "first hidden cannot be 9"),
        ({"x": (1, 2, 3)}, "each of 2 inputs"),
        ({"x": (1, np.nan)}, "x₂"),
        ({"label": 3}, "label"),
        ({"step": 0}, "step"),
        ({"weight": (1, 0, 1)}, "weight"),
        ({"epsilon": 0}, "nudge"),
        ({"seed": -1}, "seed"),
        ({"thetas": [np.ones((2, 3)), np.ones((1, 2))]}, "do not fit"),
        ({"thetas": np.ones((2, 3))}, "list of 2-D"),
        ({"thetas": [np.full((2, 3), np.nan)]}, "NaN"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Stepper(**settings)
