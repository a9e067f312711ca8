from playwright.sync_api import expect


def test_the_secants_follow_the_controls(lab, subshells):
    cell = "from nnlib.explorers.secant import Secant\nSecant()"
    with lab.notebook(cell, subshells=subshells) as tab:
        secant = tab.explorer()
        with secant.changes():
            secant.press("θ", "ArrowLeft", times=10)
        expect(secant.caption).to_contain_text("slope, −0.50000000")
        secant.choose("floats", "float32")
        secant.drag("ε", 0)
        expect(secant.caption).to_contain_text("Two-sided: 0.00000000, off by 5.0e−01")
        assert secant.fits()
        assert not tab.problems()
