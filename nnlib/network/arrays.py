"""The one type that all the mathematics takes and returns."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
