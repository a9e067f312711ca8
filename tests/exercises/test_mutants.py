"""Every mechanical change to a solution that alters its behavior must fail the check."""

import ast
import copy

import numpy as np
import pytest
from answers import define

import nnlib
from nnlib.exercises import EXERCISES, check, solution_source

SWAPS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.Mult],
    ast.MatMult: [ast.Mult], ast.Pow: [ast.Mult], ast.USub: [ast.UAdd], ast.Eq: [ast.NotEq],
    ast.GtE: [ast.Gt, ast.Lt], ast.LtE: [ast.Lt, ast.Gt],
}  # fmt: skip


def changes(node):
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (("value", node.value + step) for step in (1, -1))
    elif isinstance(node, ast.Compare):
        yield from (("ops", [new()]) for new in SWAPS[type(node.ops[0])])
    elif hasattr(node, "op"):
        yield from (("op", new()) for new in SWAPS[type(node.op)])
    elif isinstance(node, ast.Attribute) and node.attr in ("T", "sum", "mean", "argmax"):
        yield "attr", {"T": "real", "sum": "mean", "mean": "sum", "argmax": "argmin"}[node.attr]


def mutants(name):
    tree = ast.parse(solution_source(name))
    for node in list(ast.walk(tree)):
        for field, new in list(changes(node)):
            old = getattr(node, field)
            setattr(node, field, new)
            yield ast.unparse(tree)
            setattr(node, field, old)


def fresh_arguments(name, rng):
    """Random inputs that owe nothing to the probes, by the solution's parameter names."""
    sizes, m = rng.integers(1, 6, rng.integers(2, 6)).tolist(), int(rng.integers(1, 7))
    thetas, X = nnlib.random_init(sizes, rng.choice([0, 2, 2]), rng), rng.normal(size=(m, sizes[0]))
    A, vector = nnlib.forward(thetas, X), nnlib.unroll(thetas)
    values = {
        "thetas": thetas, "sizes": sizes, "X": X, "z": X, "activations": A, "H": A[-1], "m": m,
        "Y": rng.integers(0, 2, A[-1].shape) * 1.0, "lam": rng.random(), "vector": vector,
        "y": rng.integers(0, 3, m), "predicted": rng.integers(0, 3, m), "num_classes": 4,
        "theta": thetas[0], "next_delta": A[1][0], "a": X[0], "b": X[-1], "epsilon": 0.1,
        "J": lambda v: np.sin(v @ v), "objective": lambda v: (0, np.cos(v)), "alpha": 0.3,
        "steps": m, "rng": rng, "image": X**2, "direction": rng.uniform(-1, 1),
        "num_units": m + 5, "outputs": rng.random(m + 12),
    }  # fmt: skip
    if rng.random() < 0.2:
        values["a"] = values["b"] = 0 * X[0]
    return [values[parameter] for parameter in EXERCISES[name].parameters]


def behaves_alike(mutant, name):
    rng = np.random.default_rng(0)
    for _ in range(40):
        arguments = fresh_arguments(name, rng)
        try:
            got, right = (f(*copy.deepcopy(arguments)) for f in (mutant, EXERCISES[name].solution))
            several = isinstance(right, list | tuple)
            for a, b in zip(got, right, strict=True) if several else [(got, right)]:
                np.testing.assert_allclose(1.0 * a, 1.0 * b, atol=1e-9, strict=True)
        except Exception:
            return False
    return True


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", sorted(set(EXERCISES) - {"unroll", "cost_and_gradient"}))
def test_a_mutant_passes_only_if_it_behaves_like_the_solution(name):
    sources = list(mutants(name))
    assert sources  # the two exercises left out have no operator or constant to change
    for source in sources:
        mutant = define(name, source)
        assert (check(mutant).status == "passed") == behaves_alike(mutant, name), source
