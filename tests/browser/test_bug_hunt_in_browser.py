from playwright.sync_api import expect


def test_a_round_of_the_bug_hunt(lab, subshells):
    cell = "from nnlib.explorers.bug_hunt import BugHunt\nBugHunt(fault='penalized_biases')"
    with lab.notebook(cell, subshells=subshells) as tab:
        hunt = tab.explorer()
        with hunt.changes():
            hunt.click("Run the check")
        expect(hunt.caption).to_contain_text("the check passes")
        hunt.press("λ", times=2)
        hunt.drag("m", 1)
        expect(hunt.caption).to_contain_text("At λ = 1 and m = 10 the check fails")
        for fault, answer in [
            ("the penalty is left out", "Not that one"),
            ("the biases are penalized too", "Found it"),
        ]:
            hunt.choose("the fault", fault)
            hunt.click("Guess")
            expect(hunt.caption).to_contain_text(answer)
        hunt.click("Next round")
        expect(hunt.caption).to_contain_text("Round 2. Training lowers J")
        assert hunt.fits()
        assert not tab.problems()
