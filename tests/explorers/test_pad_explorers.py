"""The pad, DigitReader and DigitInspector, without a browser."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw

import nnlib
from nnlib.explorers.digit_inspector import ALPHAS, DigitInspector
from nnlib.explorers.digit_reader import DigitReader

THETAS = nnlib.load_recognizer()


def file_of(*points):
    picture, file = Image.new("RGBA", (166, 166)), io.BytesIO()
    ImageDraw.Draw(picture).line(points, "black", 7)
    picture.save(file, "png")
    return file.getvalue()


SEVEN, BLANK = file_of(40, 30, 120, 30, 70, 140), file_of()


def send(explorer, file, drawn=True, part=10**6):
    """As the browser does. Returns the caption."""
    for start in range(0, len(file) + 1, part):
        message = {"start": start, "done": start + part > len(file), "drawn": drawn}
        explorer.pad._handle_custom_msg(message, [memoryview(file[start : start + part])])
    return explorer.wait().screen.caption


def press(explorer, button, times=1):
    for _ in range(times):
        button.click()
    return explorer.wait().screen.caption


@pytest.mark.parametrize("part", [100, len(SEVEN), 10**6])
def test_the_pad_reads_what_read_picture_does(part, tmp_path):
    (tmp_path / "7.png").write_bytes(SEVEN)
    x = nnlib.read_picture(tmp_path / "7.png")
    output = nnlib.forward(THETAS, x[None])[-1][0, 7]
    reader = DigitReader()
    assert send(reader, SEVEN, part=part) == f"It reads 7, with an output of {output:.2f}."
    assert np.array_equal(reader.stages.x, x)
    assert np.array_equal(DigitReader(tmp_path / "7.png").wait().stages.x, x)


@pytest.mark.parametrize("kind", [DigitReader, DigitInspector])
def test_the_examples_are_read_rightly(kind):
    explorer = kind().wait()
    for digit in "3456789012":
        assert explorer.screen.caption.startswith(f"It reads {digit}")
        press(explorer, explorer.example_button)


@pytest.mark.parametrize(
    ("file", "drawn", "words"),
    [
        (BLANK, True, "Draw one digit"),
        (BLANK, False, "looks blank"),
        (b"hello", False, "not a PNG"),
    ],
)
def test_no_digit_gets_a_message_and_the_pad_carries_on(file, drawn, words):
    reader = DigitReader()
    assert words in send(reader, file, drawn)
    assert "reads 7" in send(reader, SEVEN)


def test_an_upload_past_the_limit_is_refused():
    reader = DigitReader().wait()
    reader.pad.max_bytes = 100
    assert "Scale it down" in send(reader, SEVEN, drawn=False)


def test_the_pad_is_sent_uploads_to_show_but_not_its_own_drawings():
    reader = DigitReader()
    send(reader, SEVEN, drawn=False)
    assert Image.open(io.BytesIO(reader.pad.preview)).size == (166, 166)
    send(reader, SEVEN, drawn=True)
    assert reader.pad.preview == b""


@pytest.mark.parametrize("alpha", [ALPHAS[0], ALPHAS[-1]])
def test_an_update_is_one_step_of_gradient_descent(alpha):
    inspector = DigitInspector(label=8, alpha=alpha)
    caption = press(inspector, inspector.step_button)
    X, Y = inspector.stages.x[None], np.eye(10)[[8]]
    expected = [theta - alpha * D for theta, D in zip(THETAS, nnlib.backprop_loop(THETAS, X, Y, 0))]
    assert np.allclose(nnlib.unroll(inspector.thetas), nnlib.unroll(expected))
    assert f"{nnlib.cost(THETAS, X, Y, 0):.2f} → {nnlib.cost(expected, X, Y, 0):.2f}" in caption
    assert "→" not in send(inspector, SEVEN)
    assert "Updates" not in press(inspector, inspector.undo_button)
    assert np.array_equal(nnlib.unroll(inspector.thetas), nnlib.unroll(THETAS))


def test_the_bars_are_the_outputs_and_their_deltas():
    inspector = DigitInspector(label=8).wait()
    h = nnlib.forward(THETAS, inspector.stages.x[None])[-1][0]
    outputs, errors = (
        [top for _, (_, top) in ax.collections[0].get_segments()]
        for ax in inspector.picture.figure.axes[-2:]
    )
    assert outputs == pytest.approx(h)
    assert errors == pytest.approx(h - np.eye(10)[8])
    assert (errors[3], errors[8]) == pytest.approx((1, -1), abs=0.02)


def test_there_is_no_update_without_a_label_or_a_digit():
    inspector = DigitInspector()
    assert "Updates" not in press(inspector, inspector.step_button)
    inspector.label.value = 1
    send(inspector, BLANK)
    press(inspector, inspector.step_button)
    assert inspector.thetas is inspector.starting_thetas


def test_the_answers_to_the_lessons_questions():
    inspector = DigitInspector(label=3)
    assert "Cost: 0.00 → 0.00" in press(inspector, inspector.step_button)
    inspector.label.value = 8
    assert "It reads 8" in press(inspector, inspector.step_button, times=3)
    assert inspector.scores[-1] > 0.95
    press(inspector, inspector.undo_button)
    inspector.alpha.value = 1
    press(inspector, inspector.step_button)
    assert inspector.scores[-1] < 0.6


@pytest.mark.parametrize("hidden", [(), (1,), (25,), (7, 7, 7, 7)])
def test_any_digit_network_can_be_inspected(hidden):
    thetas = nnlib.random_init([400, *hidden, 10], 0.12, np.random.default_rng(0))
    inspector = DigitInspector(label=0, thetas=thetas)
    assert "Updates: 1" in press(inspector, inspector.step_button)


@pytest.mark.parametrize(
    "settings", [{"label": 10}, {"alpha": 5}, {"thetas": [np.zeros((10, 785))]}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"cannot be|784 inputs"):
        DigitInspector(**settings)
