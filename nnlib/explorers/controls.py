"""Labeled controls in one style. Each refuses a starting value that it cannot show."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import ipywidgets as widgets


def slider(
    label: str, value: float, low: float, high: float, step: float = 1, width: int = 240
) -> widgets.ValueWidget:
    """Evenly spaced values: whole numbers if the step is one."""
    _require_within(label, value, low, high)
    settings = {"value": value, "min": low, "max": high, "step": step} | _look(label, width)
    if isinstance(step, int):
        return widgets.IntSlider(**settings)
    decimals = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(readout_format=f".{decimals}f", **settings)


def ladder(
    label: str, value: float, rungs: Iterable[float], width: int = 280
) -> widgets.SelectionSlider:
    """A slider over unevenly spaced values. The starting value becomes one of them."""
    rungs = sorted(rungs)
    _require_within(label, value, rungs[0], rungs[-1])
    options = [(f"{rung:g}", rung) for rung in sorted({*rungs, value})]
    return widgets.SelectionSlider(options=options, value=value, **_look(label, width))


def choice(
    label: str, value: Any, options: Iterable[Any] | Mapping[str, Any], width: int = 180
) -> widgets.Dropdown:
    """One of a few things; a mapping gives each a name to show."""
    named = dict(options) if isinstance(options, Mapping) else {str(o): o for o in options}
    if value not in named.values():
        raise ValueError(f"{label} cannot be {value!r}. Choose from {list(named.values())}.")
    return widgets.Dropdown(options=list(named.items()), value=value, **_look(label, width))


def switch(label: str, value: bool) -> widgets.Checkbox:
    return widgets.Checkbox(bool(value), description=label, indent=False, layout={"width": "auto"})


def play_button() -> widgets.ToggleButton:
    """True while an animation should run."""
    button = widgets.ToggleButton(description="Play", icon="play", layout={"width": "84px"})

    def relabel(change: Any) -> None:
        button.description, button.icon = ("Pause", "pause") if change.new else ("Play", "play")

    button.observe(relabel, "value")
    return button


def _look(label: str, width: int) -> dict[str, Any]:
    style, layout = {"description_width": "initial"}, {"width": f"{width}px"}
    return {"description": label, "style": style, "layout": layout}


def _require_within(label: str, value: Any, low: float, high: float) -> None:
    if not (isinstance(value, Real) and low <= float(value) <= high):
        raise ValueError(f"{label} cannot be {value!r}. Give a number from {low:g} to {high:g}.")
