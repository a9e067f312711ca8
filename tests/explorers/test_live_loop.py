import gc
import threading

import pytest

from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.picture import Picture
from nnlib.saving import WIDGET_VIEW, before_save


class Counter(Explorer):
    """Draws a bar for its slider, and counts frames while it plays."""

    def __init__(self, measure=lambda value: value):
        self.measure, self.frames, self.ticked = measure, 0, threading.Event()
        self.value, self.playing = controls.slider("value", 1, 0, 1000), controls.play_button()
        picture = Picture("A bar.", 60, 120)
        self.ax = picture.sheet(0, 0, 120, 60)
        super().__init__(picture, [self.value, self.playing])

    def update(self):
        value = self.measure(self.value.value)
        with self.picture.frame():
            self.ax.barh(30, value / 10, 20)
        self.show(str(value))
        while self.playing.value:
            self.frames += 1
            self.ticked.set()
            self.loop.pace(0.001)


def test_a_fast_drag_skips_values_and_ends_on_the_last():
    seen, release = [], threading.Event()
    explorer = Counter(lambda value: release.wait() and (seen.append(value) or value))
    for value in range(2, 501):
        explorer.value.value = value
    release.set()
    assert explorer.wait().screen.caption == "500"
    assert len(seen) <= 2


def test_a_frame_leaves_no_trace_in_the_next():
    explorer = Counter().wait()
    first = explorer.screen.frame
    explorer.value.value = 900
    assert explorer.wait().screen.frame != first
    explorer.value.value = 1
    assert explorer.wait().screen.frame == first


def test_nothing_piles_up_over_500_moves():
    explorer = Counter()

    def objects_after(moves):
        for value in range(moves):
            explorer.value.value = value
            explorer.wait()
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(20)
    assert objects_after(500) - warm < 250


def test_an_error_shows_the_learners_line_and_then_clears():
    cell = {}
    exec(compile("def invert(value):\n    return 1 // value", "<cell>", "exec"), cell)
    explorer = Counter(cell["invert"])
    explorer.value.value = 0
    with pytest.raises(ZeroDivisionError):
        explorer.wait()
    assert "error in invert" in explorer.screen.problem
    assert "ZeroDivisionError" in explorer._repr_mimebundle_()[0]["text/plain"]
    explorer.value.value = 1
    assert explorer.wait().screen.problem == ""


def test_an_animation_rests_while_out_of_sight():
    explorer = Counter().wait()
    explorer.loop.set_watched(False)
    explorer.playing.value = True
    explorer.ticked.wait()
    explorer.ticked.clear()
    assert not explorer.ticked.wait(0.1)
    explorer.loop.set_watched(True)
    assert explorer.ticked.wait(30)
    explorer.close()


def test_a_saved_explorer_keeps_its_still_picture_and_loses_its_view():
    data, _ = Counter()._repr_mimebundle_()
    other_widget = {WIDGET_VIEW: {}, "text/plain": "IntSlider()"}
    assert WIDGET_VIEW in data
    cells = [{"outputs": [{"data": data}, {"data": other_widget}, {"text": "hello"}]}, {}]
    before_save(model={"type": "notebook", "content": {"cells": cells}})
    assert set(data) == {"image/png", "text/plain"}
    assert WIDGET_VIEW in other_widget
