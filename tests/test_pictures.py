"""read_picture and the clean-up, on simulated photos and on every kind of file."""

import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

import nnlib
from nnlib.data.cleanup import NoDigitError, clean_up
from nnlib.data.digits import load_raw_digits, shrink
from nnlib.data.photos import SCENES, Scene, photograph
from nnlib.data.pictures import open_picture

THETAS = nnlib.load_recognizer()
IMAGES, LABELS = load_raw_digits()
PLAIN = {digit: IMAGES[500 * digit + 1] / 255 for digit in range(10)}


def reading(x):
    return nnlib.predict(THETAS, x[None])[0]


def likeness(a, b):
    return np.corrcoef(a, b)[0, 1]


def drawn(*strokes, size=(200, 200), width=10):
    picture = Image.new("L", size, 255)
    for stroke in strokes:
        ImageDraw.Draw(picture).line(stroke, 0, width, joint="curve")
    return picture


def cleaned(picture):
    return clean_up(picture.convert("RGB")).x


TWO = drawn([60, 60, 85, 35, 125, 40, 135, 75, 60, 160, 150, 160])


@pytest.mark.parametrize(("number", "name"), list(enumerate(SCENES)))
def test_a_digit_in_any_scene_comes_out_as_it_does_on_clean_paper(number, name):
    digit, rng = number % 10, np.random.default_rng(number)
    x = cleaned(photograph(PLAIN[digit], SCENES[name], rng))
    assert reading(x) == digit
    assert likeness(x, cleaned(photograph(PLAIN[digit], Scene(shape=(200, 200)), rng))) > 0.8


@pytest.mark.parametrize(
    "name", ["pen", "chalk", "ruled", "squared", "shadow, pencil", "specks", "dim, noisy JPEG"]
)
def test_a_blank_page_gets_a_message(name):
    with pytest.raises(NoDigitError, match="blank"):
        cleaned(photograph(None, SCENES[name], np.random.default_rng(0)))


@pytest.mark.parametrize("seed", range(50, 55))
def test_no_leftover_of_a_grid_is_taken_for_a_digit(seed):
    with pytest.raises(NoDigitError):
        cleaned(photograph(None, SCENES["squared, pencil"], np.random.default_rng(seed)))


@pytest.mark.parametrize("side", [100, 600, 1700])
def test_a_line_one_pixel_wide_is_read(side):
    seven = [side * share for share in (0.3, 0.2, 0.7, 0.2, 0.45, 0.8)]
    assert reading(cleaned(drawn(seven, size=(side, side), width=1))) == 7


def test_mnist_images_come_out_nearly_unchanged():
    images = IMAGES[::100]
    X = np.array([cleaned(Image.fromarray(image)) for image in images])
    assert min(map(likeness, X, shrink(images / 255))) > 0.75
    assert nnlib.accuracy(nnlib.predict(THETAS, X), LABELS[::100]) >= 0.98


@pytest.mark.parametrize("digit", range(10))
def test_straight_strokes_of_a_tight_crop_are_not_taken_for_ruling(digit):
    tight = replace(SCENES["cropped tight"], size=0.3)
    assert reading(cleaned(photograph(PLAIN[digit], tight, np.random.default_rng(0)))) == digit


@pytest.mark.parametrize(
    ("digit", "strokes"),
    [
        (1, [[100, 30, 100, 170]]),
        (1, [[100, 0, 100, 200]]),
        (1, [[60, 90, 110, 30, 110, 170]]),
        (1, [[70, 60, 100, 30, 100, 170], [65, 170, 135, 170]]),
        (4, [[115, 170, 115, 30, 50, 120, 150, 120]]),
        (5, [[70, 50, 65, 95, 110, 90, 135, 125, 110, 165, 60, 160], [90, 38, 145, 35]]),
        (7, [[55, 35, 140, 35, 85, 170], [75, 105, 150, 105]]),
        (7, [[0, 4, 199, 4, 80, 199]]),
        (9, [[130, 80, 90, 100, 62, 70, 90, 32, 130, 45, 135, 120, 105, 168, 62, 155]]),
    ],
)
def test_styles_from_around_the_world(digit, strokes):
    assert reading(cleaned(drawn(*strokes))) == digit


def test_a_loose_stroke_is_kept_and_a_far_speck_is_dropped():
    body, roof, speck = [70, 50, 65, 95, 130, 110, 110, 165], [90, 38, 145, 35], [5, 180, 15, 180]
    assert likeness(cleaned(drawn(body, roof, speck)), cleaned(drawn(body, roof))) > 0.999
    assert likeness(cleaned(drawn(body)), cleaned(drawn(body, roof))) < 0.8


def ink_on_glass(color):
    picture = Image.new("RGBA", TWO.size, color)
    picture.putalpha(ImageOps.invert(TWO))
    return picture


def turned(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return {"exif": exif.tobytes()}


FILES = {
    "a.png": (TWO.convert("RGB"), {}),
    "a.jpg": (TWO, {"quality": 20}),
    "a.webp": (TWO, {}),
    "a.bmp": (TWO.convert("1"), {}),
    "a.gif": (TWO, {}),
    "a.tif": (TWO, {}),
    "a.heic": (TWO.convert("RGB"), {}),
    "négatif, copy.PNG": (ImageOps.invert(TWO), {}),
    "cmyk.jpg": (TWO.convert("CMYK"), {}),
    "palette.png": (TWO.convert("P"), {}),
    "palette on glass.png": (ImageOps.invert(TWO).convert("P"), {"transparency": 0}),
    "16-bit.png": (Image.fromarray(np.asarray(TWO, np.uint16) * 200 + 9000), {}),
    "float.tif": (Image.fromarray(np.asarray(TWO, np.float32) / 255), {}),
    "black on glass.png": (ink_on_glass("black"), {}),
    "white on glass.png": (ink_on_glass("white"), {}),
    "gray on glass.png": (ink_on_glass("gray").convert("LA"), {}),
    "paper on glass.png": (ImageOps.expand(TWO.convert("RGBA"), 30, (0, 0, 0, 0)), {}),
    "framed.png": (ImageOps.expand(TWO, 3, 0), {}),
    "sideways.jpg": (TWO.rotate(90), turned(6)),
    "sideways.heic": (TWO.convert("RGB").rotate(-90), turned(8)),
    "mirrored.webp": (ImageOps.mirror(TWO), turned(2)),
    "large.jpg": (TWO.resize((3000, 3000)), {}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_digit(name, tmp_path):
    picture, options = FILES[name]
    picture.save(tmp_path / name, **options)
    x = nnlib.read_picture(str(tmp_path / name))
    assert x.shape == (400,)
    assert likeness(x, cleaned(TWO)) > 0.97


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp", "webp", "heic"])
def test_a_truncated_file_gets_a_message(suffix, tmp_path):
    path = tmp_path / f"a.{suffix}"
    TWO.convert("RGB").save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    with pytest.raises(ValueError, match="damaged"):
        nnlib.read_picture(path)


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"1,2,3\n"])
def test_other_files_get_a_message(content):
    with pytest.raises(ValueError, match="not a PNG"):
        open_picture(io.BytesIO(content))


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        nnlib.read_picture(tmp_path / "nowhere.png")


@pytest.mark.parametrize("side", [9_000, 10_000, 14_000])
def test_a_picture_past_the_limit_is_refused_from_its_header(side):
    file = io.BytesIO()
    Image.new("1", (1, 1)).save(file, "BMP")
    file.getbuffer()[18:26] = np.array([side, side], "<i4").tobytes()
    with pytest.raises(ValueError, match="over 80 megapixels"):
        open_picture(file)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 90), st.integers(1, 90), st.integers(1, 9), st.integers(0, 99))
def test_any_picture_gives_a_centered_digit_or_the_message(width, height, blocks, seed):
    pattern = np.random.default_rng(seed).random((blocks, blocks)) < 0.3
    try:
        x = cleaned(Image.fromarray(pattern).resize((width, height)))
    except NoDigitError:
        return
    assert 0.3 < x.max() < 1.3
    assert nnlib.center_of_mass(x.reshape(20, 20)) == pytest.approx((9.86, 9.86), abs=0.6)
