import re

from playwright.sync_api import expect


def test_the_car_is_shoved_off_the_road_and_then_learns_to_recover(lab, subshells):
    cell = "from nnlib.explorers.driver import Driver\nDriver(shifted_views=False)"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        explorer.click("Shove right")
        explorer.click("Play")
        expect(explorer.caption).to_contain_text("left the road on the right")

        explorer.click("shifted views")
        expect(explorer.caption).to_contain_text("60 m along")
        explorer.click("Shove right")
        explorer.press("speed, m/s", times=4)
        explorer.click("Play")
        expect(explorer.caption).to_contain_text(re.compile(r"1\d\d m along, 0\.[0-3] m"))
        explorer.click("Pause")
        explorer.click("New road")
        expect(explorer.caption).to_contain_text("Road 4: 0 m along")
        assert explorer.fits()
        assert not tab.problems()
