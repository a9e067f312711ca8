from playwright.sync_api import expect

IMPORT = "from nnlib.explorers.lab import Lab"


def test_lesson_8_retrains_when_either_slider_moves(lab, subshells):
    with lab.open("08_digit_recognition.ipynb", subshells=subshells) as tab:
        tab.run_all()
        explorer = tab.explorer()
        expect(explorer.caption).to_contain_text("λ = 3, 25 hidden units: finished")
        before = explorer.image.screenshot()
        explorer.drag("λ", 1)
        expect(explorer.caption).to_contain_text("λ = 100, 25 hidden units: finished")
        between = explorer.image.screenshot()
        explorer.root.get_by_role("button", name="Pin this run").press("Enter")
        explorer.press("hidden units", "ArrowLeft", times=4)
        expect(explorer.caption).to_contain_text("λ = 100, 9 hidden units: finished")
        expect(explorer.caption).to_contain_text("Pinned, as dashes: λ = 100, 25 hidden units")
        assert len({before, between, explorer.image.screenshot()}) == 3
        assert explorer.fits()
        assert not tab.problems()


def test_other_cells_run_during_training_and_a_rerun_ends_it(lab, subshells):
    cell = "lab = Lab(hidden=1, lam=100, iterations=600)\nlab"
    with lab.notebook(IMPORT, cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        explorer.drag("hidden units", 1)
        explorer.press("λ", "ArrowLeft", times=7)
        expect(explorer.caption).to_contain_text("200 hidden units: training")
        assert tab.evaluate("(old := lab).loop.wait(0)") == "False"
        tab.run_cell(1)
        assert (
            tab.evaluate("old.loop.wait(60), old.view.comm, old.lam.comm") == "(True, None, None)"
        )
        expect(tab.explorer().caption).to_contain_text("1 hidden unit: finished")
        assert not tab.problems()
