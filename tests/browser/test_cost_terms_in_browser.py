from playwright.sync_api import expect


def test_cost_terms_follow_the_controls(lab, subshells):
    cell = "from nnlib.explorers.cost_terms import CostTerms\nCostTerms()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        with explorer.changes():
            explorer.drag("h₂", 0)
        expect(explorer.caption).to_contain_text("0.22 + 4.61 + 0.51")
        explorer.root.get_by_label("label", exact=True).press("ArrowUp")
        explorer.press("λ", "ArrowLeft", times=4)
        expect(explorer.caption).to_contain_text("1.61 + 0.01 + 0.51 + 0.00")
        assert explorer.fits()
        assert not tab.problems()
