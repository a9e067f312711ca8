"""From a wrong answer in lesson 4 to training the digits with the right one in lesson 8."""

import shutil

from playwright.sync_api import expect

ANSWER = """def backprop(thetas, X, Y, lam):
    A = forward(thetas, X)
    found = []
    for theta, a, delta in zip(thetas, A, deltas(thetas, A, Y)):
        D = delta.T @ np.c_[np.ones(len(X)), a] / len(X)
        {penalty}
        found.append(D)
    return found"""


def answer(tab, penalty):
    """Type an answer over the exercise, and run it and its check."""
    cell = tab.page.locator(".jp-CodeCell", has_text="def backprop(").first
    cell.scroll_into_view_if_needed()
    cell.locator(".cm-content").click()
    tab.page.keyboard.press("ControlOrMeta+a")
    tab.page.keyboard.insert_text(ANSWER.format(penalty=penalty))
    for _ in range(2):
        tab.command("notebook:run-cell-and-select-next")
    return tab.page.locator(".jp-CodeCell", has_text="check(backprop)").locator(".jp-OutputArea")


def test_a_mended_answer_trains_the_digits_in_another_kernel(lab):
    (lab.folder / "learner").mkdir()
    for name in "04_backpropagation.ipynb", "08_digit_recognition.ipynb":
        shutil.copy(lab.folder / name, lab.folder / "learner")

    with lab.open("learner/04_backpropagation.ipynb") as tab:
        tab.run_all()
        expect(answer(tab, "D += lam / len(X) * theta")).to_contain_text("bias column")
        expect(answer(tab, "D[:, 1:] += lam / len(X) * theta[:, 1:]")).to_contain_text("passed")
        tab.command("docmanager:save")
        assert not tab.problems()

    with lab.open("learner/08_digit_recognition.ipynb") as tab:
        tab.run_all()
        row = tab.page.locator(".jp-OutputArea tr", has_text="04_backpropagation.ipynb")
        expect(row).to_contain_text("✓ yours")
        assert tab.evaluate("validation_accuracy(trained) > 0.8") == "True"
        assert not tab.problems()
