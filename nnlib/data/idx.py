"""MNIST's IDX format: a type, a shape, then the bytes of one array."""

import math
from io import BufferedIOBase

import numpy as np

from nnlib.data.opening import check_count, check_size
from nnlib.network import Array

MAGIC = b"\0\0\x08"  # 8 stands for unsigned bytes


def read_idx(file: BufferedIOBase) -> Array:
    """The array in an IDX file of unsigned bytes."""
    if file.read(3) != MAGIC:
        raise ValueError(
            "it is not an IDX file of bytes. Give a pair such as train-images-idx3-ubyte.gz and "
            "train-labels-idx1-ubyte.gz; a CSV or .mat file comes alone, with its labels inside."
        )
    (dimensions,) = _read_exactly(file, 1)
    shape = np.frombuffer(_read_exactly(file, 4 * dimensions), ">u4").tolist()
    if not shape or 0 in shape:
        raise ValueError("its header says that it holds no digits. Download it again.")
    check_count(shape[0])
    check_size(math.prod(shape))
    content = _read_exactly(file, math.prod(shape))
    if file.read(1):
        raise ValueError(f"it is longer than the shape {shape} in its header. Download it again.")
    return np.frombuffer(content, np.uint8).reshape(shape)


def _read_exactly(file: BufferedIOBase, size: int) -> bytes:
    content = file.read(size)
    if len(content) < size:
        raise ValueError(
            f"it is truncated: at least {size - len(content):,} bytes are missing. "
            "Download it again."
        )
    return content
