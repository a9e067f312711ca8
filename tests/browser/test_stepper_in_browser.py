from playwright.sync_api import expect

from nnlib.figures.stepping.layout import Layout


def test_stepper_by_buttons_keys_and_clicks(lab, subshells):
    cell = "from nnlib.explorers.stepper import Stepper\nStepper()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        for button in ["Next", "Next", "Next", "Back"]:
            with explorer.changes():
                explorer.click(button)
        expect(explorer.caption).to_contain_text("Step 3 of 33")
        explorer.drag("step", 1)
        expect(explorer.caption).to_contain_text("From Θ⁽²⁾₃₂, one path")

        start, end = Layout((2, 2, 3), 504, 262).ends((1, 2, 1))
        x, y = (0.7 * start + 0.3 * end + (8, 6)) * explorer.image.bounding_box()["width"] / 880
        explorer.image.click(position={"x": x, "y": y})
        expect(explorer.caption).to_contain_text("From Θ⁽¹⁾₂₁, 3 paths")
        explorer.press("step")  # the keyboard reaches every weight in turn
        expect(explorer.caption).to_contain_text("From Θ⁽¹⁾₂₂, 3 paths")

        explorer.choose("second hidden", "4")
        explorer.press("nudge ε")
        expect(explorer.caption).to_contain_text("From Θ⁽¹⁾₂₂, 12 paths")
        expect(explorer.caption).to_contain_text("ε = 0.01 ")
        assert explorer.fits()
        assert not tab.problems()
