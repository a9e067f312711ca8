"""Time read_digits on 60,000 digits in each format: the course digits, twelve times over.

Usage: python benchmarks/data_files.py
"""

import gzip
import struct
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import scipy

import nnlib
from nnlib.data.digits import load_raw_digits

REPEATS = 12


def formats(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Each format's name, and the files to read."""
    images, labels = load_raw_digits()
    pixels, m = images.reshape(-1, 784), REPEATS * len(labels)
    path, labels_path = folder / "digits", folder / "labels"

    labels_path.write_bytes(struct.pack(">2I", 2049, m) + bytes(labels.tolist()) * REPEATS)
    path.write_bytes(struct.pack(">4I", 2051, m, 28, 28) + images.tobytes() * REPEATS)
    yield "IDX", [path, labels_path]
    path.write_bytes(gzip.compress(path.read_bytes(), 1))
    yield "IDX, gzipped", [path, labels_path]

    X = np.tile(nnlib.load_digits()[0], (REPEATS, 1))
    y = np.tile(np.where(labels == 0, 10, labels), REPEATS)
    scipy.io.savemat(path, {"X": X, "y": y}, appendmat=False, do_compression=True)
    yield "MATLAB, compressed", [path]

    def table(pixels: nnlib.Array, **style: str) -> bytes:
        np.savetxt(path, np.column_stack([labels, pixels]), **style)
        return path.read_bytes() * REPEATS

    path.write_bytes(table(pixels, fmt="%d", delimiter=","))
    yield "CSV, 0–255", [path]
    path.write_bytes(gzip.compress(path.read_bytes(), 1))
    yield "CSV, 0–255, gzipped", [path]
    path.write_bytes(table(pixels / 255, fmt="%.9g", delimiter=";").replace(b".", b","))
    yield "CSV, 0–1, decimal commas", [path]
    path.write_bytes(table(pixels / 255))
    yield "`np.savetxt`'s default", [path]


def main() -> None:
    print("| Format | MB | Seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, paths in formats(Path(folder)):
            start = time.process_time()
            nnlib.read_digits(*paths)
            seconds = time.process_time() - start
            print(f"| {name} | {paths[0].stat().st_size / 10**6:,.0f} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
