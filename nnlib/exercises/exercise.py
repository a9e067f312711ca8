"""What a lesson declares: exercises, the probes that test them, and their known mistakes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from nnlib.exercises.trials import Trial

Function = Callable[..., Any]
Symptom = Callable[[list["Trial"]], list["Trial"]]
Steps = Any  # a namespace of an exercise's steps, some of them replaced by mistakes


@dataclass(frozen=True, eq=False)
class Probe:
    """One call to try a function on."""

    arguments: tuple[Any, ...]
    traits: Sequence[str] = ()  # each completes "It is right …" and "It goes wrong …"
    quantities: Mapping[str, float] = field(default_factory=dict)  # what a stray factor may be
    sizes: Sequence[int] = ()  # of the network's layers, if there is one
    telling: bool = True  # False where different mistakes coincide, as they do at m = 1
    rtol: float = 1e-5
    atol: float = 1e-6
    remark: str = ""  # if given, failing this probe earns the remark and nothing worse


class Mistake:
    """A known mistake: its name, what to tell the learner, and how to recognize it.

    Each further keyword replaces the step of that name in the exercise's recipe; a list gives
    alternatives. Every exercise also has the steps `instead(*arguments)`, for the whole recipe, and
    `then(result, *arguments)`. A `symptom` picks out the trials that the mistake accounts for.
    """

    def __init__(
        self,
        name: str,
        says: str,
        symptom: Symptom | None = None,
        **steps: Function | list[Function],
    ) -> None:
        self.name, self.says, self.symptom = name, says, symptom
        choices = [step if isinstance(step, list) else [step] for step in steps.values()]
        self.models = [Model(self, dict(zip(steps, each))) for each in product(*choices) if each]


@dataclass(frozen=True, eq=False)
class Model:
    """One way to make a mistake."""

    mistake: Mistake
    steps: Mapping[str, Function]


@dataclass(frozen=True)
class Workload:
    """Arguments for m examples as wide as the digits, and the arithmetic that any call needs."""

    arguments: Callable[[int], tuple[Any, ...]]
    size: Callable[..., int]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function for the learner to write."""

    solution: Function
    lesson: str  # the number of its notebook
    contract: str  # all that the probes demand; the notebook's text must say as much
    hints: Sequence[str]
    probes: Sequence[Probe]  # smallest first
    mistakes: Sequence[Mistake] = ()
    recipe: Function | None = None  # the solution, in terms of the steps that mistakes replace
    steps: Mapping[str, Function] = field(default_factory=dict)
    parts: Sequence[str] = ()  # the names of the arrays in a result that has several
    terms: Mapping[str, Function] = field(default_factory=dict)  # summands of the result
    bare_cases: Sequence[Probe] = ()  # for diagnosis alone: one formula each, simplest first
    clue: Callable[[list[Trial]], str] = lambda wrong: ""  # at which stage wrong values arise
    weight_shaped: bool = False  # column 0 of the result belongs to the biases
    elementwise: bool = False  # the result has the shape of the argument
    random: bool = False  # no one result is right, so the mistakes' symptoms judge the values
    workload: Workload | None = None
    style: Literal["loop", "vectorized", "any"] = "any"
    convention: str = ""  # functions that have one must share it
    alternative: Exercise | None = None  # the same exercise under another convention
    omit: str = ""  # a pattern to cut from the solution's source before it is shown

    @property
    def name(self) -> str:
        return inspect.unwrap(self.solution).__name__

    @property
    def parameters(self) -> list[str]:
        everything = inspect.signature(self.solution).parameters.values()
        return [each.name for each in everything if each.default is each.empty]
