from playwright.sync_api import expect


def test_unit_maps_follow_the_weights(lab, subshells):
    cell = "from nnlib.explorers.unit_maps import UnitMaps\nUnitMaps()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        with explorer.changes():
            explorer.drag("unit 2: bias", 0)
        expect(explorer.caption).to_contain_text("h(1, 1) = 0.50")
        explorer.click("Reset")
        explorer.choose("targets", "XNOR")
        expect(explorer.caption).to_contain_text("0 of 4 right for XNOR")
        assert explorer.fits()
        assert not tab.problems()
