"""read_digits on CSV and IDX files. Exercise 4's .mat files are in test_ex4_files.py."""

import gzip
import struct
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnlib import load_digits, read_digits
from nnlib.data import opening
from nnlib.data.digits import load_raw_digits, shrink

CHOSEN = np.random.default_rng(0).permutation(5000)[:30]
IMAGES, LABELS = (array[CHOSEN] for array in load_raw_digits())
PIXELS = IMAGES.reshape(30, 784)
X = load_digits()[0][CHOSEN]
KAGGLE = ["label", *(f"pixel{i}" for i in range(784))]


def csv(*columns, header=None, separator=",", number="{:.17g}"):
    rows = [[number.format(value) for value in row] for row in np.column_stack(columns)]
    return "".join(separator.join(map(str, row)) + "\n" for row in [header, *rows] if row)


def idx(array):
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    return header + array.astype(np.uint8).tobytes()


def with_value(array, where, value):
    array = array.astype(float)
    array[where] = value
    return array


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("données ")

    def read(*contents):
        paths = [folder / name for name in ["digits", "labels"][: len(contents)]]
        for path, content in zip(paths, contents):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_digits(*paths)

    return read


def assert_digits(result, expected_X=X, expected_y=LABELS):
    np.testing.assert_allclose(result[0], expected_X, atol=1e-12, strict=True)
    np.testing.assert_array_equal(result[1], expected_y, strict=True)


PLAIN = csv(LABELS, PIXELS)
ROW_NUMBERS = np.arange(30)
READABLE = {
    "plain": PLAIN,
    "Kaggle": csv(LABELS, PIXELS, header=KAGGLE),
    "1x1": csv(LABELS, PIXELS, header=["label", *(f"{i}x{j}" for i, j in np.ndindex(28, 28))]),
    "OpenML": csv(PIXELS, LABELS, header=[*KAGGLE[1:], "class"]),
    "other names": csv(PIXELS, LABELS, header=[*KAGGLE[1:], "Ziffer"]),
    "savetxt": csv(LABELS, PIXELS / 255, separator=" ", number="{:.18e}"),
    "pandas' numbered columns": csv(LABELS, PIXELS, header=list(range(785))),
    "pandas' index": csv(CHOSEN, LABELS, PIXELS, header=["", *KAGGLE]),
    "pandas' index twice": csv(
        ROW_NUMBERS, CHOSEN, LABELS, PIXELS, header=["", "Unnamed: 0", *KAGGLE]
    ),
    "pandas' index and numbers": csv(CHOSEN, PIXELS, LABELS, header=["", *range(784), "label"]),
    "row numbers": csv(ROW_NUMBERS + 1, LABELS, PIXELS),
    "columns sorted as text": csv(
        np.column_stack([LABELS, PIXELS])[:, np.argsort(KAGGLE)], header=sorted(KAGGLE)
    ),
    "a column of text": csv(LABELS, PIXELS, header=KAGGLE).replace("\n", ',"T-shirt; top, 1"\n'),
    "an empty margin": "".join(f",,{line}\n" for line in PLAIN.splitlines()),
    "typographic minus": csv(LABELS, X).replace("-", "−"),
    "all quoted": csv(LABELS, PIXELS, number='"{:g}"'),
    "quoted decimal commas": csv(LABELS, X, number='"{:.17g}"').replace(".", ","),
    "padded by a spreadsheet": "Digits, 2024" + "," * 785 + "\n" + PLAIN.replace("\n", ",\n"),
    "empty rows": PLAIN.replace(",", ";").replace("\n", "\n" + ";" * 784 + "\n", 3),
    "titles that start with a number": "30 digits\n2024-05-17\n" + PLAIN,
    "a remark at the end": PLAIN + "\nExported on Monday\n",
    "two files joined": "".join(
        csv(LABELS[part], PIXELS[part], header=KAGGLE) for part in (slice(9), slice(9, 30))
    ),
    "Windows-1252 title": "Données\n".encode("cp1252") + PLAIN.encode(),
    "gzipped": gzip.compress(PLAIN.encode()),
}


@pytest.mark.parametrize("name", READABLE)
def test_tables_as_people_have_them_give_the_course_digits(read, name):
    assert_digits(read(READABLE[name]))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    pixels=st.sampled_from([PIXELS, PIXELS / 255, X, X * 255]),
    label_first=st.booleans(),
    has_header=st.booleans(),
    marks=st.sampled_from([(",", "."), (", ", "."), (";", "."), (";", ","), ("\t", ",")]),
    start=st.sampled_from(["", "\ufeff", "My digits\n\n", "\ufeffsep=;\n", ";;;\n"]),
    newline=st.sampled_from(["\n", "\r\n", "\r", "\n\n", "\r\r\n"]),
)
def test_any_mix_of_spreadsheet_habits(
    read, pixels, label_first, has_header, marks, start, newline
):
    order = 1 if label_first else -1
    names = [["label"], KAGGLE[1 : pixels.shape[1] + 1]]
    header = list(np.concatenate(names[::order])) if has_header else None
    text = csv(*[LABELS, pixels][::order], header=header, separator=marks[0])
    assert_digits(read((start + text.replace(".", marks[1])).replace("\n", newline)))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("ink", [1, 7, 170])
def test_ink_in_the_corners_is_not_taken_for_labels(read, order, ink):
    pixels = with_value(PIXELS, np.ix_([3, 8, 20], [0, -1]), ink)
    assert_digits(read(csv(*[LABELS, pixels][::order])), shrink(pixels.reshape(-1, 28, 28) / 255))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("top", [1, 255])
def test_pictures_with_no_blank_paper(read, order, top):
    pixels = np.random.default_rng(0).integers(256, size=(30, 400)) / 255
    assert_digits(read(csv(*[LABELS, pixels * top][::order])), pixels)


@pytest.mark.parametrize("labels", [[7], [0, 1], range(10), [0] * 29 + [1]])
def test_few_rows_and_few_classes(read, labels):
    m = len(labels)
    assert_digits(read(csv(labels, PIXELS[:m])), X[:m], np.array(labels))


def test_a_header_settles_what_the_values_cannot(read):
    assert_digits(read(csv([0], PIXELS[:1], header=KAGGLE)), X[:1], np.array([0]))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_idx_pairs(read, pack):
    assert_digits(read(pack(idx(IMAGES)), pack(idx(LABELS))))


REFUSED = {
    "empty": ([""], "empty"),
    "only a header": ([",".join(KAGGLE)], "no rows of numbers"),
    "a web page": (["<html>\n<h1>Not found</h1>\n</html>"], "no rows of numbers"),
    "UTF-16": ([PLAIN.encode("utf-16")], "CSV UTF-8"),
    "unlabeled": ([csv(PIXELS, header=KAGGLE[1:])], "no labels"),
    "unlabeled, with an index": ([csv(CHOSEN, PIXELS, header=["", *range(784)])], "no labels"),
    "unlabeled, with an id": ([csv(CHOSEN % 9, PIXELS, header=["id", *KAGGLE[1:]])], "no labels"),
    "unlabeled, with row numbers": ([csv(ROW_NUMBERS, PIXELS)], "no labels"),
    "labels left blank": ([csv(PIXELS, header=KAGGLE).replace("\n0", "\n,0")], "no labels"),
    "only zeros": ([csv(LABELS * 0, PIXELS)], "ambiguous"),
    "labels at both ends": ([csv(LABELS, PIXELS[:, 1:], LABELS[::-1])], "ambiguous"),
    "8×8": ([csv(LABELS, PIXELS[:, :64])], "65 values"),
    "last row cut": ([PLAIN[:-41]], "line 30 has 765 values"),
    "last row cut at its label": ([PLAIN + "7,"], "line 31 has 2 values"),
    "first row cut": (["Title\n7,0,0\n" + PLAIN], "line 2 has 3"),
    "a typo in the first row": ([PLAIN.replace(",0", ",o", 1)], "value 2 on line 1 is 'o'"),
    "a gap": (["\n" + PLAIN.replace(",0", ",", 1)], "value 2 on line 2 is ''"),
    "a row of NA": (["NA," * 784 + "NA" + "\n" + PLAIN], "line 1 is 'NA'"),
    "a label left out": (["," + PLAIN.partition(",")[2]], "value 1 on line 1 is ''"),
    "NaN": ([csv(LABELS, with_value(X, (4, 9), np.nan))], "value 11 on line 5"),
    "label 2.5": ([csv(with_value(LABELS, 4, 2.5), PIXELS)], "number 5 has the label 2.5"),
    "label -1": ([csv(PIXELS, with_value(LABELS, 4, -1))], "label -1"),
    "exercise 4's labels": ([csv(X, np.where(LABELS, LABELS, 10))], "column by column"),
    "standardized": ([csv(LABELS, (PIXELS - 33.0) / 78)], "pixels run from -0.42"),
    "from -1 to 1": ([csv(LABELS, X.clip(0, 1) * 2 - 1)], "pixels run from -1"),
    "past 255": ([csv(LABELS, with_value(PIXELS, (1, 99), 256))], "to 256"),
    "two scales": ([PLAIN + csv(LABELS, PIXELS / 255)], "number 31 run to 1"),
    "cut gzip": ([gzip.compress(PLAIN.encode())[:-50]], "truncated"),
    "images alone": ([idx(IMAGES)], "come in pairs"),
    "labels alone": ([idx(LABELS)], "come in pairs"),
    "swapped": ([idx(LABELS), idx(IMAGES)], "images first"),
    "images twice": ([idx(IMAGES), idx(IMAGES)], "labels second"),
    "another set's labels": ([idx(IMAGES), idx(LABELS[:9])], "30 images, but there are 9"),
    "cut IDX": ([idx(IMAGES)[:-1], idx(LABELS)], "digits: it is truncated"),
    "cut IDX header": ([idx(IMAGES), idx(LABELS)[:6]], "labels: it is truncated"),
    "overlong IDX": ([idx(IMAGES) * 2, idx(LABELS)], "longer"),
    "empty IDX": ([idx(IMAGES[:0]), idx(LABELS[:0])], "no digits"),
    "14×56": ([idx(IMAGES.reshape(30, 14, 56)), idx(LABELS)], r"\(14, 56\)"),
    "CSV with IDX labels": ([PLAIN, idx(LABELS)], "not an IDX file"),
    "a billion images": ([struct.pack(">4I", 2051, 10**9, 28, 28), idx(LABELS)], "limit"),
    "huge images": ([struct.pack(">4I", 2051, 30, 10**9, 10**9), idx(LABELS)], "limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(read, name):
    contents, cause = REFUSED[name]
    with pytest.raises(ValueError, match=cause):
        read(*contents)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("limit", "value"), [("MAX_BYTES", 20_000), ("MAX_DIGITS", 29)])
def test_limits_hold_however_the_file_is_packed(read, monkeypatch, pack, limit, value):
    monkeypatch.setattr(opening, limit, value)
    with pytest.raises(ValueError, match="the limit of"):
        read(pack(PLAIN.encode()))


def test_a_zip_archive_is_to_be_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "train.zip", "w") as archive:
        archive.writestr("train.csv", PLAIN)
    with pytest.raises(ValueError, match="Unpack"):
        read_digits(tmp_path / "train.zip")


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match="nowhere"):
        read_digits(tmp_path / "nowhere.csv")
