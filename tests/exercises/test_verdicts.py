import math
import sys
import time

import numpy as np
import pytest
from answers import RIGHT, answer, define

from nnlib.exercises import EXERCISES, check, solution_source
from nnlib.exercises.edits import small_edits
from nnlib.exercises.examination import Examination
from nnlib.exercises.matching import outcome
from nnlib.exercises.results import read, same
from nnlib.exercises.slips import slip
from nnlib.exercises.trials import solve

# An exercise, the mistakes that the verdict must name, and the edits that make them.
MISTAKES = r"""
one_hot | columns from the labels | size, K) => size, labels.max() + 1)
one_hot | columns from the labels | size, K) => size, len(np.unique(labels)))
one_hot | ten classes | size, K) => size, 10)
one_hot | labels from 1 | [label] => [label - 1]
one_hot | class numbers | ] = 1 => ] = label
cross_entropy | matrix product | Y * np => Y.T @ np | Y) * np => Y).T @ np
cross_entropy | matrix product | * np.log(H) => @ np.log(H.T) | * np.log(1 - H) => @ np.log(1 - H.T)
cross_entropy | matrix product | * np => @ np
cross_entropy | stray transpose | m = Y.shape[0] => m, Y = len(Y), Y.T
cross_entropy | sign | -np.sum => np.sum
cross_entropy | log h twice | log(1 - H) => log(H)
cross_entropy | no 1/m | ) / m => )
cross_entropy | mean over m·K | / m => / Y.size
cross_entropy | not summed | np.sum => sum
cross_entropy | targets of 0 or 1 only | Y * np.log(H) + (1 - Y) * np.log(1 - H) => np.log(np.where(Y, H, 1 - H))
cross_entropy | an example skipped | m = Y.shape[0] => m, H, Y = len(Y), H[1:], Y[1:]
cross_entropy | sign & no 1/m | -np.sum => m * np.sum
penalty | biases included | T[:, 1:] => T
penalty | times m | (2 * m) => 2 * m
penalty | no 1/m | (2 * m) => 2
penalty | first row dropped | [:, 1:] => [1:]
penalty | only the first Θ | in thetas => in thetas[:1]
penalty | only the last Θ | += => =
penalty | biases zeroed | total += => T[:, 0] = 0; total +=
penalty | biases included & times m | T[:, 1:] => T | (2 * m) => 2 * m
penalty | signature | lam, m) => m, lam)
sigmoid | denominator not bracketed | (1 + np.exp(-z)) => 1 + np.exp(-z)
sigmoid | minus dropped | -z => z
sigmoid | math.exp | np.exp => math.exp
sigmoid | NaN for large z | -z => z | 1 / => np.exp(z) /
sigmoid | signature | (z) => ()
forward | * for @ | @ => *
forward | ones added last | [ones, out[-1]] => [out[-1], ones]
forward | bias ignored | np.ones => np.zeros
forward | bias unit mismatch | np.hstack([ones, out[-1]]) => out[-1]
forward | no output sigmoid | sigmoid(z) => z if T is thetas[-1] else sigmoid(z)
forward | bias outside the sigmoid | np.ones => np.zeros | sigmoid(z) => sigmoid(z) + T[:, 0]
forward | only H | return out => return out[-1]
forward | no sigmoid | sigmoid(z) => z
forward | two matrices assumed | in thetas => in (thetas[0], thetas[1])
forward | notebook variable | X.shape[0] => m
forward | unrepeatable | X): => X, out=[]): | out = [X] => out.append(X)
predict | max for argmax | argmax => max
predict | wrong axis | axis=1 => axis=0
predict | no axis | , axis=1) => )
predict | labels off by one | axis=1) => axis=1) + 1
predict | one output not handled | == 1 => == 0
predict | labels off by one & one output not handled | == 1 => == 0 | axis=1) => axis=1) + 1
predict | threshold before argmax | argmax(H => argmax(H.round()
predict | > for ≥ | >= => >
sigmoid_gradient | z(1 − z) | sigmoid(z) => z
sigmoid_gradient | call for a product | ) * ( => )(
sigmoid_gradient | call for a product | (z) * ( => (
sigmoid_gradient | tanh's derivative | sigmoid(z) * (1 - sigmoid(z)) => 1 - np.tanh(z) ** 2
hidden_delta | bias's δ kept | [1:] * => *
hidden_delta | last column dropped | [1:] => [:-1]
weight_gradient | bias column missing | np.r_[1, a] => a
deltas | extra g′ at the output | A[-1] - Y => (A[-1] - Y) * A[-1] * (1 - A[-1])
deltas | g′(a) | (A[i] * (1 - A[i])) => sigmoid_gradient(A[i])
deltas | g′ left out | (A[i] * (1 - A[i])) => 1
deltas | y − a | A[-1] - Y => Y - A[-1]
deltas | bias's δ kept | [:, 1:] * => *
deltas | bias's δ kept | [:, 1:] * => * | A[i] => np.c_[np.ones(len(Y)), A[i]]
deltas | last column dropped | [:, 1:] => [:, :-1]
deltas | list reversed | out[::-1] => out
deltas | y − a & list reversed | A[-1] - Y => Y - A[-1] | out[::-1] => out
backprop_loop | = for += | D[i] += => D[i] =
backprop_loop | no 1/m | /= m => /= 1
backprop_loop | 1/m twice | - Y[t] => / m - Y[t] / m
backprop_loop | division inside the loop | /= m => /= 1 | a[i])) => a[i])); D[i] /= m
backprop_loop | penalty m times too large | a[i])) => a[i])); D[i][:, 1:] += lam * thetas[i][:, 1:] | lam / m => 0
backprop_loop | transposed | d, np.append(1, a[i]) => np.append(1, a[i]), d
backprop_loop | = for += & biases regularized | D[i] += => D[i] = | [:, 1:] => [:]
backprop | no penalty | lam / m => 0
backprop | penalty m times too large | lam / m => lam
backprop | biases regularized | * reg => * T
backprop | ones in the penalty | ] = 0 => ] = 1
backprop | transposed | return out => return [D.T for D in out]
backprop | transposed | d.T @ np.c_[np.ones(m), a] => np.c_[np.ones(m), a].T @ d
backprop | unrolled | return out => return unroll(out)
backprop | cost returned too | return out => return 1.0, out
backprop | a step taken | return out => return [T - D for T, D in zip(thetas, out)]
backprop | biases zeroed | T.copy() => T
backprop | no 1/m & biases regularized | a] / m => a] | * reg => * T
unroll | a column | thetas]) => thetas]).reshape(-1, 1)
unroll | bias column forgotten | T.flatten => T[:, 1:].flatten
reroll | slice off by one | at + n] => at + n - 1]
reroll | slice off by one | at += n => at += n + 1
reroll | slice off by one | at += n => at += n - 1
reroll | bias column forgotten | a + 1 => a
reroll | bias column forgotten | (a + 1) => a
cost_and_gradient | orders mixed | (v, sizes) => (v, sizes, "F")
cost_and_gradient | gradient not unrolled | unroll(b => (b
numerical_gradient | +ε on both sides | -= => +=
numerical_gradient | one-sided | J(minus)) / (2 * e) => J(v)) / e
numerical_gradient | times ε | (2 * e) => 2 * e
numerical_gradient | shared array | plus, minus = v.copy(), => plus = minus =
numerical_gradient | nudge never undone | v.copy(), v.copy() => (plus, minus) if i else (+v, +v)
numerical_gradient | element set to ε | += e => = e | -= e => = -e
numerical_gradient | J of one element | J(plus) - J(minus) => J(plus[i]) - J(minus[i])
relative_difference | 0 / 0 | 1e-12 => 0
relative_difference | tiny vectors | max(n(a) + n(b), 1e-12) => (n(a) + n(b) + 1e-8)
random_init | repeated values | rng.random((b, a + 1)) => np.tile(rng.random(a + 1), (b, 1))
random_init | constant | rng.random => np.ones
random_init | one sign | * 2 * e - e => * e
random_init | wrong scale | 2 * e - e => 2 - 1
random_init | wrong scale | 2 * e - e => e - e / 2
random_init | not uniform | rng.random( => rng.standard_normal( | 2 * e - e => e
random_init | no bias column | a + 1 => a
random_init | rng ignored | rng.random => np.random.random
random_init | rng ignored | return => rng = np.random.default_rng(0); return
random_init | one sign & no bias column | * 2 * e - e => * e | a + 1 => a
gradient_descent | wrong sign | -= => +=
gradient_descent | update never stored | -= => -
gradient_descent | gradient computed once | f(v) => f(start)
gradient_descent | argument changed | .copy() => #
gradient_descent | stops early | v -= alpha => if f(v)[0] > f(start)[0]: break\n        v -= alpha
gradient_descent | stops early | v -= alpha => if 0 < f(start)[0] - f(v)[0] < 1e-4: break\n        v -= alpha
accuracy | percent | / len(y) => / len(y) * 100
center_of_mass | row and column swapped | h, w = => image = image.T; h, w =
steering_target | one unit too far | n - 1 => n
decode_steering | window lopsided | + 5 => + 4
"""  # noqa: E501

# For mistakes that nobody listed: what the verdict must work out.
UNLISTED = r"""
backprop | divided by K | return out => return [D / Y.shape[1] for D in out]
backprop | right at λ = 0 & (λ/m)Θ, is the right one multiplied by 3 | lam / m => 3 * lam / m
backprop | D⁽²⁾ is right, but D⁽¹⁾ is wrong | return out => out[0] += 1; return out
backprop | Only the bias column & multiplied by 2 | np.ones(m) => np.full(m, 2)
backprop_loop | right for one example & `Y[-1]` | Y[t] => Y[0]
deltas | with one hidden layer & wrong in deeper | out.append( => out.append(len(out) *
penalty | penalizes the biases & multiplied by 3 | T[:, 1:] => T | * total => * total * 3
cross_entropy | multiplied by K | / m => / m * Y.shape[1]
numerical_gradient | changed:         out.append((J(plus) - J(minus)) / | (J(plus) - J(minus)) => J(plus) - J(minus)
one_hot | -1 where it should give 0 | return Y => return 2 * Y - 1
hidden_delta | Line 3, changed:     return theta.T.dot(d)[1:] * (a | [1:] * => [1:] +
forward | z, where g(z) belongs | return out => return [X, *(np.log(a / (1 - a)) for a in out[1:])]
penalty | indentation & Line 6 | return lam / (2 * m) * total =>     total *= lam / (2 * m)\n    return total
deltas | changed:     out = [A[-1] - Y] | A[-1] - Y => (A[-1] - Y) ** 2
predict | changed:     H = forward(thetas, X)[-1] | [-1] => [1]
forward | ValueError & out[-1]]) @ T.T | T.T => T
cross_entropy | log(1 − h) is the right one multiplied by m. The rest | (1 - Y) * => m * (1 - Y) *
cross_entropy | For targets of 0 and 1 & only the outputs whose target is 1 | Y * np.log(H) + (1 - Y) * np.log(1 - H) => np.log(H[Y == 1])
cost_and_gradient | penalty in J is the right one multiplied by 2 | cost(T, X, Y, lam) => cost(T, X, Y, 2 * lam)
sigmoid | `z` doubled | -z => -2 * z
cross_entropy | `H[:, 0]` or `Y[:, 0]` | m = Y.shape[0] => m, H, Y = len(Y), H[:, 1:], Y[:, 1:]
penalty | column 0 & should make no difference | T[:, 1:] => T.ravel()[1:]
one_hot | transposed | return Y => return Y.T
center_of_mass | smallest case | return => return 1e308 *
sigmoid | returns None | return => print(1);
accuracy | rounded to 2 | return => return round( | len(y) => len(y), 2)
forward | Line 6, in forward & T is an array of shape (4, 3) | T.T => T
forward | changed:         z = np.hstack([ones, out[-1]]) | ones, out[-1] => ones, X
backprop | changed:         reg = T.copy() | T.copy() => a.copy()
hidden_delta | changed:     return theta.T.dot(d)[1:] * (a - a**2) | (a - a**2) => (np.tanh(a) - a**2)
cost_and_gradient | changed: & Y, lam)) | lam)) => 1))
cross_entropy | Leaving out one statement & H = H.clip | m = => H = H.clip(0.3, 0.7)\n    m =
deltas | changed:     for i in range(len(thetas) - 1, 0, -1) | 0, -1) => 0)
deltas | `reverse` & changed:     return out[::-1] | out[::-1] => out.reverse()
unroll | is not an array & T.flatten() for | flatten() => flatten | hstack => concatenate
sigmoid | changed:     return 1 / (1 + np.e** | np.exp(-z) => 2.718**-z
backprop | inside `deltas(thetas, activations, Y)` & changed: | deltas(thetas, A => deltas(A, thetas
backprop | Arithmetic on a list | return out => return out / m
penalty | brackets, as in `a.sum()` | .sum() => .sum
penalty | does not give the arguments | np.square(T[:, 1:]) => np.linalg.norm()
forward | first layer to go wrong is a⁽²⁾ & like a bias | sigmoid(z) => sigmoid(z - T[:, 0] + T[0, 0])
forward | rise with the right z | sigmoid(z) => np.maximum(z, 0)
forward | softmax | return out => return [*out[:-1], np.exp(z) / np.exp(z).sum(1)[:, None]]
forward | right for one weight and no bias, and for one unit | T.T => T.reshape(-1, len(T))
deltas | output layer's δ is wrong & follow from it | A[-1] - Y => Y / A[-1]
deltas | output layer's δ is right | (A[i] * (1 - A[i])) => np.cos(A[i])
cross_entropy | wrong even for one output & 0.8 in place of 1.609 | Y * np.log(H) + (1 - Y) * np.log(1 - H) => -abs(H - Y)
penalty | right for a lone weight & not for two weights | np.square(T[:, 1:]) => (T[:, 1:].T @ T[:, 1:])
decode_steering | right for 30 units | =out[lo:hi] => =np.sin(out[lo:hi])
numerical_gradient | not call J at all the right points | += e => *= 1 + e | -= e => *= 1 - e
numerical_gradient | calls J at the right points | J(plus) - J(minus) => J(plus) - 2 * J(v) + J(minus)
gradient_descent | along the gradient & divided by len(vector) | alpha * => alpha / len(v) *
gradient_descent | not along the gradient | f(v)[1] => np.sign(f(v)[1])
gradient_descent | first step is right | f(v)[1] => f(v)[1] / (_ + 1)
"""  # noqa: E501

RIGHT_VARIANTS = r"""
one_hot | int) => bool)
cross_entropy | Y * np.log(H) + (1 - Y) * np.log(1 - H) => np.trace(Y.T @ np.log(H) + (1 - Y).T @ np.log(1 - H))
cross_entropy | log(H) => log(H + 1e-7) | - H) => - H + 1e-7)
cross_entropy | m = => H = H.clip(1e-12, 1 - 1e-12); m =
cross_entropy | / m => / np.array([m])
sigmoid | np.exp(-z) => np.e ** -z
sigmoid | -z => -np.matrix(z)
forward | np.hstack([ones, out[-1]]) @ T.T => (np.matrix(T) * np.vstack([ones.T, out[-1].T])).T
forward | return out => return tuple(out)
hidden_delta | theta.T.dot(d)[1:] * (a - a**2) => np.multiply(d * np.matrix(theta)[:, 1:], a - a**2)
unroll | flatten() => flatten("F")
cost_and_gradient | (v, sizes) => (v, sizes, "F") | lam)) => lam), "F")
numerical_gradient | plus, minus = v.copy(), v.copy() => plus = v; minus = +v | (2 * e)) => (2 * e)); v[i] -= e
random_init | rng.random((b, a + 1)) => rng.spawn(1)[0].random((a + 1, b)).T
random_init | * 2 * e - e => * e * rng.choice([-1, 1], (b, a + 1))
"""  # noqa: E501


@pytest.fixture(autouse=True)
def time_for_every_edit(monkeypatch):
    """So that a verdict is the same on a slow machine."""
    monkeypatch.setattr("nnlib.exercises.diagnosis.SEARCH_SECONDS", 60)


def rows(table):
    return [pytest.param(line.split(" | "), id=line) for line in table.strip().splitlines()]


@pytest.mark.parametrize("name", EXERCISES)
def test_right_answers_pass(name):
    pasted = define(name, solution_source(name))
    for function in (EXERCISES[name].solution, pasted, answer(name)):
        assert check(function).status == "passed"


@pytest.mark.parametrize("row", rows(RIGHT_VARIANTS))
def test_right_variants_pass(row):
    verdict = check(answer(*row))
    assert verdict.status == "passed", verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_unattempted(name):
    header = RIGHT[name].splitlines()[1]
    assert check(define(name, f"{header}\n raise NotImplementedError")).status == "unattempted"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("row", rows(MISTAKES))
def test_each_mistake_gets_its_own_diagnosis_and_no_other(row):
    name, mistakes, *edits = row
    verdict = check(answer(name, *edits, m=5000))
    assert (verdict.status, set(verdict.mistakes)) == ("failed", set(mistakes.split(" & "))), (
        verdict
    )


@pytest.mark.parametrize("row", rows(UNLISTED))
def test_unlisted_mistakes_are_pinned_down(row):
    name, phrases, *edits = row
    verdict = check(answer(name, *edits))
    assert verdict.status == "failed"
    assert all(phrase in verdict.message for phrase in phrases.split(" & ")), verdict


@pytest.mark.parametrize("name", EXERCISES)
def test_recipes_are_right_and_no_two_mistakes_look_alike(name):
    exercise = EXERCISES[name]
    right = [read(solve(exercise, p), solve(exercise, p)) for p in exercise.probes]
    assert all(same(outcome(exercise, p), r, p) for p, r in zip(exercise.probes, right))
    seen = {}
    for model in (model for mistake in exercise.mistakes for model in mistake.models):
        assert set(model.steps) <= {*exercise.steps, "instead", "then"}
        with np.printoptions(precision=6):
            results = repr([outcome(exercise, probe, model) for probe in exercise.probes])
        assert seen.setdefault(results, model.mistake.name) == model.mistake.name


def test_unroll_and_reroll_must_share_an_order():
    by_columns = answer("unroll", 'flatten() => flatten("F")')
    assert check(by_columns, answer("reroll")).mistakes == ("orders mixed",)
    assert (
        check(by_columns, answer("reroll", 'b, a + 1) => b, a + 1, order="F")')).status == "passed"
    )


@pytest.mark.parametrize(
    ("body", "says"), [("raise NotImplementedError", "not written"), ("return z", "does not pass")]
)
def test_an_earlier_exercise_is_blamed_for_its_own_fault(body, says):
    verdict = check(
        define("predict", f"def sigmoid(z): {body}{RIGHT['forward']}{RIGHT['predict']}")
    )
    assert verdict.status == "failed"
    assert f"It calls `sigmoid`, which {'is ' * (says[0] == 'n')}{says}" in verdict.message
    assert "`forward`" not in verdict.message
    assert "your `predict` is right" in verdict.message


def test_names():
    assert "`sigmoid`" in check(define("sigmod", "def sigmod(z): pass")).message
    assert check(define("sigmoid", "sigmoid = lambda z: 1 / (1 + np.exp(-z))")).status == "passed"
    assert {check().status, check("sigmoid").status, check(np.ones(2)).status} == {"failed"}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "body",
    ["pass", "raise SystemExit", "return 'a'", "return []", "return np.nan", "return 1j", "yield",
     "return a", "return a[0]", "return [a[0]]", "return np.ones((2, 2, 2))", "return [[], None]",
     "return 10**400", "return [np.ones((200, 1))]", "a[0].clear()", "a[0][0] = None", "return {}"],
)  # fmt: skip
def test_check_never_raises(name, body):
    assert check(define(name, f"def {name}(*a): {body}")).status == "failed"


def test_a_list_that_holds_itself_is_only_a_wrong_answer():
    assert check(answer("forward", "return out => out += [out] * 3; return out")).status == "failed"


def test_a_huge_result_is_only_described():
    assert "shape (900, 900)" in check(answer("sigmoid", "1 / => np.ones((900, 900)) #")).message


def test_nan_is_no_evidence_of_a_misread_argument():
    message = check(answer("cross_entropy", "log(1 - H) => log(H - 1)")).message
    assert "NaN" in message
    assert "negated" not in message


def test_a_loose_probe_does_not_make_a_factor_fit():
    verdict = check(answer("cross_entropy", "/ m => / m * (1 + H.mean() / 4)"))
    assert verdict.status == "failed"
    assert "multiplied" not in verdict.message


def test_the_search_for_a_slip_survives_endless_edits_and_spares_the_notebooks_data():
    loop = "i = 0\n    while i < steps - 1:\n        i += 1"
    slow = answer("gradient_descent", f"for _ in range(steps): => {loop}", "alpha * => 3 * alpha *")
    assert check(slow).status == "failed"
    ones = np.ones(1)
    check(answer("sigmoid", "return => y = ones; y = y + 1; return y *", ones=ones))
    assert ones == 1


def test_no_edit_hands_numpy_an_endless_object():
    source = "def f(out, a):\n    out.append(np.c_[1, a] @ np.array(out))"
    edited = list(small_edits(source, {"out": "list", "a": "array"}, ""))
    assert edited
    assert not [each for each in edited if "np.c_ " in each or "@ out)" in each]


def test_an_edit_that_changes_an_argument_is_no_cure():
    edits = "start.copy() => start", "v -= alpha * f(v)[1] => v = alpha * np.array(f(v)[1])"
    trials = Examination(
        function := answer("gradient_descent", *edits), EXERCISES["gradient_descent"]
    ).trials
    assert slip(function, trials, math.inf) == []  # `v -=` would give the right values


def test_failing_functions_share_the_time_for_edits(monkeypatch):
    allowed = []
    monkeypatch.setattr(
        "nnlib.exercises.diagnosis.slip",
        lambda function, trials, deadline: allowed.append(deadline - time.thread_time()) or [],
    )
    check(*(answer(name, "return => return 7 + ") for name in ("sigmoid", "accuracy")))
    assert allowed == pytest.approx([30, 30], abs=1)


@pytest.mark.parametrize(
    ("name", "edit", "claim"),
    [
        ("predict", "H.shape[1] == 1 => len(H) == 1", "factor"),
        ("cost_and_gradient", "lam)) => 1))", "first entry"),
    ],
)
def test_a_coincidence_is_not_reported(name, edit, claim):
    verdict = check(answer(name, edit))
    assert verdict.status == "failed"
    assert claim not in verdict.message


def test_an_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        check(define("sigmoid", "def sigmoid(z): raise KeyboardInterrupt"))


def test_an_exception_shows_the_learners_line_as_text():
    def sigmoid(z):
        print("<i>printed", file=sys.stderr)
        raise ValueError("<b>raised")

    verdict = check(sigmoid)
    assert 'raise ValueError("<b>raised")' in verdict.message
    assert "&lt;b&gt;raised" in verdict.html
    assert "&lt;i&gt;printed" in verdict.html
    assert "<b>" not in verdict.html


def test_remarks():
    assert "overflow" in check(answer("sigmoid")).message
    assert (
        "loops in Python"
        in check(define("backprop", RIGHT["backprop_loop"].replace("_loop", ""))).message
    )
    assert (
        "asks for a loop"
        in check(define("backprop_loop", RIGHT["backprop"].replace("prop", "prop_loop"))).message
    )
    assert "though" not in check(answer("backprop"), answer("backprop_loop")).message
