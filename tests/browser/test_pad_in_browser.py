import numpy as np
from PIL import Image, ImageDraw
from pillow_heif import register_heif_opener
from playwright.sync_api import expect

SEVEN = [(0.25, 0.2), (0.75, 0.2), (0.45, 0.85)]
ONE = [(0.9, 0.1), (0.9, 0.5), (0.9, 1.2)]  # at the side, and off the bottom
ZERO = [(0.5 + 0.2 * np.sin(t), 0.5 - 0.3 * np.cos(t)) for t in np.linspace(0, 6.3, 14)]


def on_pad(explorer, points):
    box = explorer.root.locator("canvas").bounding_box()
    return [
        {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in points
    ]


def press_and_move(explorer, points, kind):
    """With a "mouse" or a "pen", which stays down."""
    browser = explorer.page.context.new_cdp_session(explorer.page)
    for i, point in enumerate(on_pad(explorer, points)):
        event = {"type": "mouseMoved" if i else "mousePressed", "button": "left", "buttons": 1}
        browser.send("Input.dispatchMouseEvent", event | point | {"pointerType": kind})
    return lambda: browser.send(
        "Input.dispatchMouseEvent", event | point | {"type": "mouseReleased", "pointerType": kind}
    )


def touch(explorer, points):
    browser = explorer.page.context.new_cdp_session(explorer.page)
    for i, point in enumerate(on_pad(explorer, points)):
        event = {"type": "touchMove" if i else "touchStart", "touchPoints": [point]}
        browser.send("Input.dispatchTouchEvent", event)
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def clear(explorer):
    explorer.click("Clear")
    expect(explorer.caption).to_have_text("Draw one digit on the pad.")


def upload(explorer, path):
    with explorer.page.expect_file_chooser() as chooser:
        explorer.click("Upload")
    chooser.value.set_files(path)


def test_the_reader_takes_mouse_pen_and_touch(lab, subshells):
    cell = "from nnlib.explorers.digit_reader import DigitReader\nDigitReader()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        expect(explorer.caption).to_contain_text("reads 3")
        lift = press_and_move(explorer, SEVEN, "mouse")
        expect(explorer.caption).to_contain_text("reads 7")  # before the stroke ends
        lift()
        clear(explorer)
        press_and_move(explorer, ONE, "pen")()
        expect(explorer.caption).to_contain_text("reads 1")
        clear(explorer)
        touch(explorer, ZERO)
        expect(explorer.caption).to_contain_text("reads 0")
        explorer.click("Try an example")
        expect(explorer.caption).to_contain_text("reads 4")
        assert explorer.fits()
        assert not tab.problems()


def test_the_inspector_takes_uploads_and_updates(lab, subshells, tmp_path):
    register_heif_opener()
    photo = Image.new("RGB", (2100, 2100), "ivory")
    ImageDraw.Draw(photo).line([(x * 2100, y * 2100) for x, y in SEVEN], "navy", 40)
    photo.save(tmp_path / "over Jupyter's 10 MB.bmp")
    photo.reduce(8).save(tmp_path / "phone.heic")
    (tmp_path / "notes.png").write_text("<b>not a picture</b>", encoding="utf-8")
    cell = "from nnlib.explorers.digit_inspector import DigitInspector\nDigitInspector()"
    with lab.notebook(cell, subshells=subshells) as tab:
        explorer = tab.explorer()
        for name, words in [
            ("over Jupyter's 10 MB.bmp", "reads 7"),
            ("notes.png", "not a PNG"),
            ("phone.heic", "reads 7"),
        ]:
            upload(explorer, tmp_path / name)
            expect(explorer.caption).to_contain_text(words)
        explorer.choose("Right label", "1")
        explorer.press("α", "ArrowLeft")
        explorer.press("α", "ArrowRight")
        for _ in range(3):
            explorer.click("Update once")
        expect(explorer.caption).to_contain_text("Updates: 3")
        expect(explorer.caption).to_contain_text("reads 1")
        explorer.click("Undo all")
        expect(explorer.caption).to_contain_text("reads 7")
        assert explorer.fits()
        assert not tab.problems()
