"""`use`, `progress`, `hints` and `saved_work`."""

import json
import time

import numpy as np
import pytest
from answers import RIGHT, answer, define, edited

import nnlib
from nnlib.exercises import EXERCISES, hints, progress, saved_work, solution_source, use

STUB = "def sigmoid(z):\n    raise NotImplementedError"
BY_COLUMNS = 'flatten() => flatten("F")', 'b, a + 1) => b, a + 1, order="F")'


def test_use_runs_a_right_answer_quietly_and_returns_plain_arrays(capsys):
    g = use(answer("sigmoid", "-z => -np.matrix(z)", "return => print(z); return"))
    assert (g(0), type(g(np.zeros(3))), g(z=np.zeros(3)).shape) == (0.5, np.ndarray, (3,))
    assert capsys.readouterr().out == "Running your sigmoid.\n"


def test_use_falls_back(capsys):
    assert use(define("sigmoid", STUB)) is nnlib.sigmoid
    assert "nnlib's sigmoid" in capsys.readouterr().out
    for reroll in (answer("reroll"), answer("reroll", "+= => =")):
        assert use(answer("unroll", BY_COLUMNS[0]), reroll) == (nnlib.unroll, nnlib.reroll)
    assert (
        use(answer("sigmoid", "return => sleep(0.02); return", sleep=time.sleep)) is nnlib.sigmoid
    )


def test_loops_over_single_numbers_get_only_the_small_calls():
    seen = []
    source = "@np.vectorize\ndef sigmoid(z): seen.append(z); return 1 / (1 + np.exp(-z))"
    g = use(define("sigmoid", source, seen=seen))
    seen.clear()
    assert (g(np.zeros(2_000_000)) == 0.5).all()
    assert not seen
    assert g(0.0) == 0.5
    assert seen


def test_progress():
    text = repr(progress(answer("one_hot"), define("sigmoid", STUB), answer("penalty", "+= => =")))
    assert text.splitlines() == [
        "1 of 3 exercises passed",
        "one_hot  ✓ passed",
        "sigmoid  ○ not tried yet",
        "penalty  ✗ not right yet",
    ]


@pytest.mark.parametrize("name", EXERCISES)
def test_hints_nest_and_end_in_the_solution(name):
    opened = hints(name).html.split("</details>")[0]
    assert opened.count("<details") == len(EXERCISES[name].hints) + 1
    assert f"def {name}(" in opened.rsplit("<details")[-1]
    assert "Array" not in solution_source(name)


def test_the_pasted_objective_works_with_the_learners_unrolling():
    source = "\n".join([RIGHT["unroll"], RIGHT["reroll"], solution_source("cost_and_gradient")])
    assert nnlib.check(define("cost_and_gradient", source)).status == "passed"


def save(path, setup, *exercises):
    cells = [("import numpy as np\n" + setup, []), *((each, ["exercise"]) for each in exercises)]
    cells = [{"cell_type": "code", "source": s, "metadata": {"tags": tags}} for s, tags in cells]
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")


def test_saved_work_survives_untidy_notebooks(tmp_path, capsys):
    guarded = "try:\n    from numpy import full\nexcept ImportError:\n    pass"
    setup = (
        f"%matplotlib inline\n{guarded}\nfrom nnlib import forward, deltas\nONE = 1\nbig = input()"
    )
    untidy = edited("backprop", "np.ones(m) => ones(m)") + "\nprint(input())\n!ls\nif if"
    helper = "def ones(m):\n    print(m)\n    return full(m, ONE)"
    save(tmp_path / "04_b.ipynb", setup, edited("backprop", "* reg => * T"))
    save(tmp_path / "04_b-Copy1.ipynb", f"{setup}\n{helper}", untidy)
    save(tmp_path / "02_f.ipynb", "", "def sigmoid(z):\n    while True: z = 1", RIGHT["forward"])
    save(tmp_path / "07_s.ipynb", "", "def random_init(sizes, e, rng)\n    pass")
    (tmp_path / "03_d.ipynb").write_text("{")
    work = saved_work(tmp_path)
    for name, says in {
        "backprop": "04_b-Copy1.ipynb",
        "forward": "✓ yours",
        "sigmoid": "does not finish",
        "random_init": "syntax error",
        "deltas": "cannot be read",
        "one_hot": "no saved notebook 01",
    }.items():
        assert says in repr(work.table(name))
        assert (getattr(work, name) is getattr(nnlib, name)) != (name in ("backprop", "forward"))
    assert nnlib.check(work.backprop).status == "passed"
    assert not capsys.readouterr().out


def test_saved_backprop_runs_on_the_learners_earlier_pieces(tmp_path):
    marked = edited("sigmoid", "return => assert len(np.atleast_1d(z)) != 77, 'mine'; return")
    save(tmp_path / "02.ipynb", "", marked, RIGHT["forward"])
    save(tmp_path / "04.ipynb", "from nnlib import forward, deltas", RIGHT["backprop"])
    with pytest.raises(AssertionError, match="mine"):
        saved_work(tmp_path).backprop([np.ones((1, 2))], np.ones((77, 1)), np.ones((77, 1)), 0)


def test_saved_loops_stand_down_and_orders_agree(tmp_path):
    looping = RIGHT["backprop_loop"].replace("_loop", "")
    save(tmp_path / "04.ipynb", "from nnlib import forward", looping)
    save(tmp_path / "05.ipynb", "", *map(edited, ("unroll", "reroll"), BY_COLUMNS))
    work = saved_work(tmp_path)
    assert work.backprop is nnlib.backprop
    assert "too slow" in repr(work.table("backprop"))
    assert (
        "column by column" in nnlib.check(work.unroll, work.reroll, work.cost_and_gradient).message
    )
    assert nnlib.check(work.unroll, work.reroll, work.cost_and_gradient).status == "passed"
    save(tmp_path / "05.ipynb", "", edited("unroll", BY_COLUMNS[0]))
    assert saved_work(tmp_path).unroll is nnlib.unroll
