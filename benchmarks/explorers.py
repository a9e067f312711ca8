"""Time each explorer in Chromium, from a move of a control to the new picture.

Usage: python benchmarks/explorers.py    (needs the test extra, and Chromium)
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests" / "browser"))

from jupyter_lab import jupyter_lab  # noqa: E402

MOVES = 7
CONTROLS = {  # module.Class: the control to move
    "cost_terms.CostTerms": "h₂",
    "unit_maps.UnitMaps": "x₁ → 1",
    "stepper.Stepper": "step",
    "playground.Playground": "noise",
    "unroller.Unroller": "weight",
    "secant.Secant": "θ",
    "bug_hunt.BugHunt": "m",
    "starts.Starts": "seed",
    "digit_inspector.DigitInspector": "Right label",
    "driver.Driver": "speed, m/s",
}
ANIMATIONS = ["playground.Playground", "driver.Driver"]

# Milliseconds from the key press to the first new picture on screen, and to the final one.
MOVE = """async ([control, key]) => {
    const find = (selector) => document.querySelector(`.jp-OutputArea ${selector}`);
    const frame = () => new Promise(requestAnimationFrame);
    const before = find("img").src, start = performance.now();
    if (control.options) {
        control.selectedIndex += key === "ArrowRight" ? 1 : -1;
        control.dispatchEvent(new Event("change", { bubbles: true }));
    } else control.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (!find("img")?.complete || find("img").src === before) {
        if (performance.now() > start + 30000) throw new Error("No new picture");
        await frame();
    }
    const first = performance.now() - start;
    while (find(".nnlib-screen p")?.textContent.includes(": training")) await frame();
    return [first, performance.now() - start];
}"""
FRAMES_A_SECOND = """async (image) => {
    let frames = 0;
    image.addEventListener("load", () => frames++);
    await new Promise((done) => setTimeout(done, 3000));
    return frames / 3;
}"""


def imported(explorer: str) -> str:
    module, name = explorer.split(".")
    return f"from nnlib.explorers.{module} import {name} as Explorer\n"


def peer(call: str) -> str:
    return (
        f"import sys\nsys.path.append({str(HERE)!r})\nimport interact_peers\ninteract_peers.{call}"
    )


def times(lab: Any, cell: str, label: str, keys: list[str]) -> list[list[float]]:
    with lab.notebook(cell, subshells=False) as tab:
        tab.page.locator(".jp-OutputArea img[src]").first.wait_for()
        slider = tab.page.locator(".widget-slider, .widget-dropdown").filter(
            has=tab.page.get_by_text(label, exact=True)
        )
        handle = slider.locator(".noUi-handle, select").element_handle()
        found = []
        for key in keys:
            tab.page.wait_for_timeout(400)
            found.append(tab.page.evaluate(MOVE, [handle, key]))
        return found


def row(name: str, ours: list[list[float]], theirs: list[list[float]], which: int = 0) -> None:
    mine, other = (median(move[which] for move in moves) for moves in (ours, theirs))
    print(f"| {name} | {mine:.0f} ms | {other:.0f} ms | {other / mine:.1f}× |", flush=True)


def main() -> None:
    right, left = ["ArrowRight"] * MOVES, ["ArrowLeft"] * MOVES
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(folder) as lab:
        print("| From the control to | nnlib | interact | Sooner by |\n|---|--:|--:|--:|")
        ours = times(lab, "from nnlib.explorers.lab import Lab\nLab(lam=0)", "λ", right + left)
        theirs = times(lab, peer("lab()"), "λ", right + left)
        row("Lab: the first picture", ours[:MOVES], theirs[:MOVES])
        row("Lab: the finished run", ours[:MOVES], theirs[:MOVES], which=1)
        row("Lab: a run seen before", ours[MOVES:], theirs[MOVES:], which=1)

        for explorer, label in CONTROLS.items():
            keys = right[:4] + left[:3]
            ours = times(lab, imported(explorer) + "Explorer()", label, keys)
            cell = imported(explorer) + peer(f"same_figure(Explorer, {label!r})")
            row(explorer.split(".")[1], ours, times(lab, cell, label, keys))

        for explorer in ANIMATIONS:
            with lab.notebook(imported(explorer) + "Explorer()", subshells=False) as tab:
                view = tab.explorer()
                with view.changes():
                    view.click("Play")
                print(f"\n{explorer}: {view.image.evaluate(FRAMES_A_SECOND):.0f} frames a second")


if __name__ == "__main__":
    main()
