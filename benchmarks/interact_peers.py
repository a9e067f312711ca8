"""The usual way to make a figure live, `interact`, for benchmarks/explorers.py to race against."""

import warnings
from collections.abc import Callable
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
from ipywidgets import SelectionSlider, interact
from sklearn.metrics import confusion_matrix
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import nnlib
from nnlib.explorers.explorer import Explorer, family
from nnlib.explorers.lab import LAMS
from nnlib.figures.picture import DENSITY, WIDTH, Picture
from nnlib.figures.rasters import square


def lab(iterations: int) -> None:
    """The lab's panels at the lab's size. MLPClassifier keeps no curves, so it plots their ends."""
    warnings.simplefilter("ignore")
    threadpool_limits(1)  # its fastest here: more threads fight with the browser
    X, y = nnlib.load_digits()
    X_train, y_train, X_val, y_val = nnlib.split(X.astype(np.float32), y)

    @interact(lam=SelectionSlider(options=LAMS, description="λ"))
    def retrain(lam: float) -> None:
        model = MLPClassifier(25, "logistic", solver="lbfgs", alpha=lam, max_iter=iterations)
        model.set_params(tol=0, random_state=0).fit(X_train, nnlib.one_hot(y_train, 10))
        layout = [["cost", "units", "confusion"], ["accuracy", "units", "misread"]]
        _, panels = plt.subplot_mosaic(layout, figsize=(WIDTH / 72, 420 / 72), dpi=72 * DENSITY)
        for inputs, labels in (X_train, y_train), (X_val, y_val):
            H = model.predict_proba(inputs).astype(float).clip(1e-9, 1 - 1e-9)
            panels["cost"].plot(iterations, nnlib.cross_entropy(H, nnlib.one_hot(labels, 10)), "o")
            panels["accuracy"].plot(iterations, nnlib.accuracy(H.argmax(axis=1), labels), "o")
        units = square(model.coefs_[0].T).reshape(5, 5, 20, 20)
        panels["units"].imshow(np.hstack(np.hstack(units)), cmap="RdBu")
        counts = confusion_matrix(y_val, H.argmax(axis=1))
        panels["confusion"].imshow(counts, cmap="Greys")
        for i, j in np.argwhere(counts):
            panels["confusion"].text(j, i, counts[i, j], ha="center", va="center")
        wrong = square(X_val[H.argmax(axis=1) != y_val][:12]).reshape(2, 6, 20, 20)
        panels["misread"].imshow(np.hstack(np.hstack(wrong)), cmap="Greys")
        for name, panel in panels.items():
            panel.set_title(name)
        plt.show()


def same_figure(kind: Callable[[], Explorer], label: str) -> None:
    """An explorer's own figure and control, built anew and shown as `plt.show()` does it."""
    builders: dict[Picture, Callable[[], Picture]] = {}

    def noting_arguments(cls: type[Picture], *arguments: object, **named: object) -> Picture:
        picture = object.__new__(cls)
        builders[picture] = partial(cls, *arguments, **named)
        return picture

    Picture.__new__ = noting_arguments
    explorer = kind().wait()
    vars(explorer.picture).update(_paint=lambda: None, jpeg=bytes)  # or it is drawn both ways
    control = next(w for w in family(explorer.view) if getattr(w, "description", "") == label)

    @interact(value=control)
    def redraw(value: object) -> None:
        builders[explorer.picture]()  # the empty axes, which `interact` makes on every move
        display(Image(print_figure(explorer.wait().picture.figure), retina=True))
