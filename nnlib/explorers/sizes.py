"""Menus for the layer sizes of a network that is small enough to show every number of."""

from collections.abc import Sequence

from nnlib.explorers import controls

MOST_INPUTS, MOST_UNITS, MOST_HIDDEN_LAYERS = 3, 4, 3


class SizeMenus:
    """One menu for each layer. A hidden layer can be left out."""

    def __init__(self, sizes: Sequence[int]) -> None:
        if not 2 <= len(sizes) <= MOST_HIDDEN_LAYERS + 2 or 0 in sizes:
            raise ValueError(
                f"The sizes cannot be {list(sizes)}. "
                f"Give 2 to {MOST_HIDDEN_LAYERS + 2} layers, each with at least one unit."
            )
        inputs, *hidden, outputs = sizes
        hidden += [0] * (MOST_HIDDEN_LAYERS - len(hidden))
        counts = range(1, MOST_UNITS + 1)
        or_none = {"none": 0} | {str(count): count for count in counts}
        self.menus = [
            controls.choice("inputs", inputs, range(1, MOST_INPUTS + 1), 120),
            *(
                controls.choice(f"{place} hidden", count, or_none, 170)
                for place, count in zip(["first", "second", "third"], hidden)
            ),
            controls.choice("outputs", outputs, counts, 130),
        ]

    @property
    def value(self) -> tuple[int, ...]:
        return tuple(menu.value for menu in self.menus if menu.value)
