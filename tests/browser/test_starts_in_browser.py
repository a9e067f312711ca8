import re

from playwright.sync_api import expect


def test_the_three_starts_follow_the_controls(lab, subshells):
    cell = "from nnlib.explorers.starts import Starts\nStarts()"
    with lab.notebook(cell, subshells=subshells) as tab:
        starts = tab.explorer()
        with starts.changes():
            starts.drag("ε", 1)
        expect(starts.caption).to_contain_text(re.compile("After 100 steps.*the constant 10,"))
        starts.press("seed")
        starts.drag("steps", 0)
        expect(starts.caption).to_contain_text(re.compile("After 0 steps.*3.47 from zeros, 520.00"))
        assert starts.fits()
        assert not tab.problems()
