"""Time each explorer in Chromium, from a move of a control to the new picture.

Usage: python benchmarks/explorers.py    (needs the test extra, and Chromium)
"""

import re
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests" / "browser"))

from jupyter_lab import jupyter_lab  # noqa: E402

MOVES = 7
CONTROLS = {  # the call that makes an explorer: the control to move
    "cost_terms.CostTerms()": "h₂",
    "unit_maps.UnitMaps()": "x₁ → 1",
    "stepper.Stepper()": "step",
    "playground.Playground()": "noise",
    "unroller.Unroller()": "weight",
    "secant.Secant()": "θ",
    "bug_hunt.BugHunt(fault='no_average', checking=True)": "m",
    "starts.Starts()": "ε",
    "digit_inspector.DigitInspector()": "Right label",
}
ANIMATIONS = [
    "playground.Playground()",
    "playground.Playground(layers=4, units=8)",
    "driver.Driver()",
]

# Milliseconds from the key press to the first new picture on screen, and to the final one.
MOVE = """async ([control, key]) => {
    const find = (selector) => document.querySelector(`.jp-OutputArea ${selector}`);
    const frame = () => new Promise(requestAnimationFrame);
    const caption = () => find(".nnlib-screen p")?.textContent ?? "", lastRun = caption();
    const before = find("img").src, start = performance.now();
    if (control.options) {
        control.selectedIndex += key === "ArrowRight" ? 1 : -1;
        control.dispatchEvent(new Event("change", { bubbles: true }));
    } else control.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (!find("img")?.complete || find("img").src === before) {
        if (performance.now() > start + 8000) throw new Error("No new picture");
        await frame();
    }
    const first = performance.now() - start;
    if (lastRun.includes(": finished"))
        while (caption() === lastRun || !caption().includes(": finished")) await frame();
    return [first, performance.now() - start];
}"""
SET_CELL = "text => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(text)"
FRAMES_A_SECOND = """async (image) => {
    let frames = 0;
    image.addEventListener("load", () => frames++);
    await new Promise((done) => setTimeout(done, 3000));
    return frames / 3;
}"""


def run(tab: Any, call: str) -> None:
    """Put the call in the notebook's one cell, and run it."""
    modules = ", ".join(re.findall(r"(\w+)\.[A-Z]", call))
    source = f"from nnlib.explorers import {modules}\n{call}" if modules else call
    tab.command("notebook:clear-all-cell-outputs")
    tab.page.evaluate(SET_CELL, source)
    tab.run_cell(0)
    tab.page.locator(".jp-OutputArea img[src]").first.wait_for()


def times(tab: Any, call: str, label: str, keys: list[str]) -> list[list[float]]:
    run(tab, call)
    labeled = tab.page.get_by_text(label, exact=True)
    widget = tab.page.locator(".widget-slider, .widget-dropdown").filter(has=labeled)
    control = widget.locator(".noUi-handle, select").element_handle()
    found = []
    for key in keys:
        tab.page.wait_for_timeout(300)
        found.append(tab.page.evaluate(MOVE, [control, key]))
    return found


def row(name: str, ours: list[list[float]], theirs: list[list[float]], which: int = 0) -> None:
    mine, other = (median(move[which] for move in moves) for moves in (ours, theirs))
    print(f"| {name} | {mine:.0f} ms | {other:.0f} ms | {other / mine:.1f}× |", flush=True)


def race(tab: Any) -> None:
    right, left = ["ArrowRight"] * MOVES, ["ArrowLeft"] * MOVES
    print("| From the control to | nnlib | interact | Sooner by |\n|---|--:|--:|--:|")
    ours = times(tab, "lab.Lab(lam=0)", "λ", right + left)
    theirs = times(tab, "peers.lab(50)", "λ", right)
    row("Lab: the first picture", ours[:MOVES], theirs)
    row("Lab: the finished run", ours[:MOVES], theirs, which=1)
    row("Lab: a run seen before", ours[MOVES:], theirs, which=1)
    longer = times(tab, "peers.lab(100)", "λ", right)
    row("Lab: the finished run, against 100 iterations", ours[:MOVES], longer, which=1)

    keys = right[:4] + left[:1]
    for call, label in CONTROLS.items():
        ours = times(tab, call, label, keys)
        theirs = times(tab, f"peers.same_figure(lambda: {call}, {label!r})", label, keys)
        row(call.partition(".")[2], ours, theirs)

    for call in ANIMATIONS:
        run(tab, call)
        view = tab.explorer()
        with view.changes():
            view.click("Play")
        print(f"\n{call}: {view.image.evaluate(FRAMES_A_SECOND):.0f} frames a second", flush=True)


if __name__ == "__main__":
    set_up = f"import sys; sys.path.append({str(HERE)!r}); import interact_peers as peers"
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter_lab(folder) as lab,
        lab.notebook(set_up, subshells=False) as tab,
    ):
        race(tab)
