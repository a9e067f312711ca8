"""A notebook presented with jupyterlab-deck, driven from the keyboard."""

from playwright.sync_api import expect

PROJECTOR = (1280, 720)
NOTEBOOK = "jupyterapp.shell.currentWidget.content"

# What is wrong with the slide on show, once its answers are folded out.
FAULTS = """async (stage) => {
    const shown = (selector) =>
        [...stage.querySelectorAll(`.jp-deck-mod-onscreen :is(${selector})`)]
            .filter((element) => element.checkVisibility());
    shown("details").forEach((answer) => (answer.open = true));
    await Promise.all([document.fonts.ready, ...shown("img").map((image) => image.decode())]);

    const faults = [];
    const frame = stage.getBoundingClientRect();
    if (frame.left < -1 || frame.top < -1 || frame.right > innerWidth + 1
        || frame.bottom > innerHeight + 1) faults.push("the stage is off the screen");
    const boxes = ".jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller, .nnlib-screen p";
    for (const box of [stage, ...shown(boxes)]) {
        const wide = box.scrollWidth - box.clientWidth;
        const tall = box.scrollHeight - box.clientHeight;
        if (wide > 2) faults.push(`${wide} px too wide`);
        if (tall > 2) faults.push(`${tall} px too tall`);
    }
    for (const image of shown("img")) {
        const scale = image.getBoundingClientRect().height / (image.naturalHeight / 2);
        if (scale < 1) faults.push(`a picture is shrunk to ${scale.toFixed(2)}`);
    }
    if (shown("mjx-merror").length) faults.push("broken mathematics");
    if (shown(".cm-content").some((code) => /^(from|import) /.test(code.textContent)))
        faults.push("set-up code shows");
    return faults;
}"""


class SlideShow:
    def __init__(self, tab):
        self.page = tab.page
        self.page.evaluate(f"{NOTEBOOK}.activeCellIndex = 0")
        tab.command("deck:start")
        self.stage = self.page.locator(".jp-Deck .jp-WindowedPanel-viewport")
        expect(self.stage).to_have_css("position", "fixed")
        self.page.wait_for_timeout(1200)  # the presenter rearranges the page again after a second

    def click_margin(self):
        self.stage.click(position={"x": 600, "y": 2})

    def press(self, key, reaching):
        """Press a key, and wait to be at the cell with this index."""
        self.page.keyboard.press(key)
        self.page.wait_for_function(f"{NOTEBOOK}.activeCellIndex === {reaching}", timeout=20_000)

    def jump(self, index):
        self.page.evaluate(f"{NOTEBOOK}.activeCellIndex = {index}")

    def slides(self, notebook):
        """Press Space to the end. Yield each slide's first cell, once all of it shows."""
        kinds = [cell.metadata.slideshow.slide_type for cell in notebook.cells]
        first = 0
        self.click_margin()
        for index, kind in enumerate(kinds[1:], start=1):
            if kind in ("slide", "subslide"):
                yield first
                first = index
            if kind not in ("skip", "notes"):
                self.press("Space", reaching=index)
        yield first

    def faults(self):
        shown = self.stage.locator(".jp-deck-mod-onscreen")
        unfinished = shown.locator(".jp-RenderedMarkdown:has-text('$'), img:not([src])")
        expect(unfinished).to_have_count(0)
        return self.stage.evaluate(FAULTS)
