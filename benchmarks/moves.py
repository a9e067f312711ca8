"""Whether memory stays flat while each explorer's sliders and menus are moved at random.

Usage: python benchmarks/moves.py
"""

import random

import ipywidgets as widgets
import psutil

from nnlib.explorers.bug_hunt import BugHunt
from nnlib.explorers.cost_terms import CostTerms
from nnlib.explorers.digit_inspector import DigitInspector
from nnlib.explorers.driver import Driver
from nnlib.explorers.explorer import Explorer, family
from nnlib.explorers.lab import Lab
from nnlib.explorers.playground import Playground
from nnlib.explorers.secant import Secant
from nnlib.explorers.starts import Starts
from nnlib.explorers.stepper import Stepper
from nnlib.explorers.unit_maps import UnitMaps
from nnlib.explorers.unroller import Unroller

SMALL = [CostTerms, UnitMaps, Stepper, Playground, Unroller, Secant, BugHunt, Starts]
ROUNDS, MOVES = 4, 125


def move(explorer: Explorer, rng: random.Random) -> None:
    movable = [w for w in family(explorer.view) if hasattr(w, "options") or hasattr(w, "max")]
    control = rng.choice(movable)
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        control.value = rng.uniform(control.min, control.max)
    else:
        control.index = rng.randrange(len(control.options))
    explorer.wait()


def main() -> None:
    rng, process = random.Random(0), psutil.Process()
    for kind in [*SMALL, Lab, DigitInspector, Driver]:
        explorer, sizes = kind().wait(), []
        for _ in range(ROUNDS):
            for _ in range(MOVES):
                move(explorer, rng)
            sizes.append(f"{process.memory_info().rss / 1e6:.0f}")
        explorer.close()
        print(f"{kind.__name__}, every {MOVES} moves: {', '.join(sizes)} MB", flush=True)


if __name__ == "__main__":
    main()
