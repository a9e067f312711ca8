from playwright.sync_api import expect


def test_the_unroller_follows_menus_and_clicks(lab, subshells):
    cell = "from nnlib.explorers.unroller import Unroller\nUnroller()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        explorer.choose("weight", "Θ⁽²⁾ row 3, column 1")
        expect(explorer.caption).to_contain_text("vector[18] and comes back in place")
        explorer.choose("reroll", "column by column")
        expect(explorer.caption).to_contain_text("16 of 25")
        explorer.image.click(position={"x": 78, "y": 200})
        expect(explorer.caption).to_contain_text("vector[1] and comes back as Θ⁽¹⁾ row 2, column 0")
        assert explorer.fits()
        assert not tab.problems()
