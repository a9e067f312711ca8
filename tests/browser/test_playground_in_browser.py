import re

from playwright.sync_api import expect


def test_the_playground_plays_steps_and_resets(lab, subshells):
    cell = "from nnlib.explorers.playground import Playground\nPlayground()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        explorer.click("Step")
        expect(explorer.caption).to_contain_text("Step 1:")
        explorer.click("Play")
        expect(explorer.caption).to_contain_text(re.compile(r"Step \d\d+:"))
        explorer.drag("λ", 1)
        explorer.drag("α", 1)
        expect(explorer.caption).to_contain_text("Diverged")
        expect(explorer.root.get_by_role("button", name="Play")).to_be_visible()
        explorer.click("Reset")
        expect(explorer.caption).to_contain_text("Step 0:")
        explorer.choose("data", "three classes")
        explorer.choose("hidden layers", "2")
        explorer.press("units")
        expect(explorer.image).to_have_attribute("alt", re.compile("2-6-6-3"))
        explorer.click("Next unit")
        expect(explorer.caption).to_contain_text("unit 1 of layer 2")
        assert explorer.root.locator(".nnlib-controls").last.bounding_box()["height"] < 40
        assert explorer.fits()
        assert not tab.problems()
