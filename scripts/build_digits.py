"""Pack the shipped digits from MNIST's four standard IDX files, unpacked in one folder.

Usage: python scripts/build_digits.py FOLDER
"""

import argparse
import hashlib
from pathlib import Path

import numpy as np

from nnlib.data.digits import FILES
from nnlib.network import Array

SHA256 = {
    "train-images-idx3-ubyte": "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db",
    "train-labels-idx1-ubyte": "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5",
    "t10k-images-idx3-ubyte": "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7",
    "t10k-labels-idx1-ubyte": "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2",
}


def read(path: Path, header: int) -> Array:
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != SHA256[path.name]:
        raise SystemExit(f"{path} is not the standard MNIST file: its SHA-256 differs.")
    return np.frombuffer(content, np.uint8, offset=header)


def read_set(folder: Path, name: str) -> tuple[Array, Array]:
    images = read(folder / f"{name}-images-idx3-ubyte", header=16).reshape(-1, 28, 28)
    return images, read(folder / f"{name}-labels-idx1-ubyte", header=8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    images, labels = read_set(folder, "train")
    chosen = np.concatenate([np.flatnonzero(labels == digit)[:500] for digit in range(10)])
    np.savez_compressed(FILES / "course_digits.npz", images=images[chosen], labels=labels[chosen])
    images, labels = read_set(folder, "t10k")
    np.savez_compressed(FILES / "test_digits.npz", images=images, labels=labels)


if __name__ == "__main__":
    main()
