"""How well and how fast pictures are read.

python -m benchmarks.pictures            simulated photos, scene by scene, then timings
python -m benchmarks.pictures FOLDER     real pictures, each named with its digit first: 7_anna.jpg
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import nnlib
from nnlib.data.cleanup import NoDigitError, clean_up
from nnlib.data.digits import load_raw_digits
from nnlib.data.photos import SCENES, Scene, photograph
from nnlib.data.pictures import load_picture

THETAS = nnlib.load_recognizer()
IMAGES, LABELS = load_raw_digits()


def reading(picture: Image.Image) -> int | None:
    try:
        return int(nnlib.predict(THETAS, clean_up(picture).x[None])[0])
    except NoDigitError:
        return None


def report_folder(folder: Path) -> None:
    paths = sorted(folder.glob("[0-9]*"))
    right = 0
    for path in paths:
        digit = reading(load_picture(path))
        right += digit == int(path.name[0])
        if digit != int(path.name[0]):
            print(f"{path.name} was read as {digit}")
    print(f"{right}/{len(paths)} right")


def report_scenes(digits: int, blanks: int, rng: np.random.Generator) -> None:
    for name, scene in SCENES.items():
        chosen = rng.choice(len(LABELS), digits)
        right = sum(reading(photograph(IMAGES[i] / 255, scene, rng)) == LABELS[i] for i in chosen)
        refused = sum(reading(photograph(None, scene, rng)) is None for _ in range(blanks))
        print(f"{name}: {right}/{digits} right, {refused}/{blanks} blank pages refused")


def report_times(rng: np.random.Generator) -> None:
    photo = photograph(IMAGES[1600] / 255, Scene(shape=(1000, 750)), rng)
    with tempfile.TemporaryDirectory() as folder:
        large = [((8000, 6000), suffix) for suffix in ("jpg", "png", "heic")]
        for size, suffix in [((28, 21), "png"), *large]:
            path = Path(folder, f"digit.{suffix}")
            photo.resize(size).save(path)
            start = time.perf_counter()
            nnlib.read_picture(path)
            print(f"{size[0]}×{size[1]} {suffix}: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="How well and how fast pictures are read.")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--digits", type=int, default=20, help="in each scene")
    arguments = parser.parse_args()
    if arguments.folder:
        report_folder(arguments.folder)
    else:
        report_scenes(arguments.digits, 3, np.random.default_rng(arguments.seed))
        report_times(np.random.default_rng(arguments.seed))
