"""A real JupyterLab, driven in Chromium. The tests and the benchmarks both use it."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120_000  # milliseconds
BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}

expect.set_options(timeout=PATIENCE)


def find_browser():
    return os.environ.get("NNLIB_BROWSER") or next(
        filter(None, map(shutil.which, BROWSER_NAMES)), None
    )


@contextmanager
def jupyter_lab(folder):
    """Serve the folder on this machine, with settings of its own, and yield a JupyterLab."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
        settings = Path(home, "JUPYTER_CONFIG_DIR", "lab", "user-settings")
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"),
            *("--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        ]
        env = os.environ | {name: str(Path(home, name)) for name in private}
        with open(Path(home, "log"), "wb") as log:
            server = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=find_browser(), args=OFFLINE)
                yield JupyterLab(Path(folder), settings, f"http://127.0.0.1:{port}", token, browser)
        finally:
            server.terminate()
            server.wait()


class JupyterLab:
    def __init__(self, folder, settings_folder, url, token, browser):
        self.folder, self.settings_folder = folder, settings_folder
        self.url, self.token, self.browser = url, token, browser
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            try:
                self.api("status")
                return
            except OSError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)

    def api(self, path, method="GET", body=None):
        headers = {"Authorization": f"token {self.token}"}
        url = self.url + (path if path.startswith("/") else f"/api/{path}")
        request = urllib.request.Request(
            url, body and json.dumps(body).encode(), headers, method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.loads(response.read() or "null")

    @contextmanager
    def notebook(self, *cells, **options):
        """Write a notebook of these code cells, open it and run it."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        code = [nbformat.v4.new_code_cell(source) for source in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), self.folder / name)
        with self.open(name, **options) as tab:
            tab.run_all()
            yield tab

    @contextmanager
    def open(self, name, dark=False, subshells=True, size=(1366, 768), density=1, settings=()):
        """Yield a Tab that shows this notebook of the folder, with a kernel of its own."""
        shutil.rmtree(self.settings_folder, ignore_errors=True)  # the presenter stores "active"
        chosen = {
            "@jupyterlab/apputils-extension:themes": {
                "theme": "JupyterLab Dark" if dark else "JupyterLab Light"
            },
            "@jupyterlab/apputils-extension:kernels-settings": {
                "commsOverSubshells": "perCommTarget" if subshells else "disabled"
            },
        }
        for plugin, values in (SETTINGS | chosen | dict(settings)).items():
            self.api(f"/lab/api/settings/{plugin}", "PUT", {"raw": json.dumps(values)})
        viewport = dict(zip(["width", "height"], size))
        context = self.browser.new_context(
            viewport=viewport, device_scale_factor=density, has_touch=True
        )
        context.set_default_timeout(PATIENCE)
        try:
            workspace = f"{self.url}/lab/workspaces/{secrets.token_hex(4)}"
            yield Tab(context.new_page(), f"{workspace}/tree/{name}?token={self.token}")
        finally:
            context.close()
            for session in self.api("sessions"):
                self.api(f"sessions/{session['id']}", "DELETE")


class Tab:
    """One open notebook."""

    def __init__(self, page, url):
        self.page, self._problems, self._has_widgets = page, [], False
        page.on("websocket", lambda channel: channel.on("framereceived", self._from_kernel))
        page.goto(url)
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.on("pageerror", lambda error: self._problems.append(f"page: {error}"))

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index):
        self.page.evaluate("i => jupyterapp.shell.currentWidget.content.activeCellIndex = i", index)
        self.command("notebook:run-cell")

    def evaluate(self, expression):
        """The repr of a Python expression, as the notebook's kernel sees it."""
        answer = self.page.evaluate(
            """async (it) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { it } };
                return (await kernel.requestExecute(request).done).content.user_expressions.it;
            }""",
            expression,
        )
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    def explorer(self, index=0):
        return ExplorerView(self.page, self.page.locator(".nnlib-explorer").nth(index))

    def problems(self):
        """Every error so far: in the page, from the kernel to the log console, or on show."""
        return self._problems + self.page.locator(".nnlib-screen pre:not(:empty)").all_inner_texts()

    def _from_kernel(self, frame):
        text = frame.decode(errors="replace") if isinstance(frame, bytes) else frame
        self._has_widgets |= '"target_name": "jupyter.widget"' in text
        if "No such comm" in text and not self._has_widgets:
            return  # JupyterLab asks every new kernel for its widgets
        if '"msg_type": "error"' in text or '"name": "stderr"' in text:
            self._problems.append(f"kernel: {text[-1500:]}")


class ExplorerView:
    """One explorer on the page, operated by its labels."""

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.image = root.locator(".nnlib-screen img")
        self.caption = root.locator(".nnlib-screen p")
        root.evaluate("element => element.scrollIntoView({block: 'center'})")
        expect(self.image).to_have_attribute("src", re.compile("^blob:"))

    @contextmanager
    def changes(self):
        """Wait, after the block, for a new picture."""
        before = self.image.get_attribute("src")
        yield
        expect(self.image).not_to_have_attribute("src", before)

    def slider(self, label):
        return self.root.get_by_role("slider", name=label, exact=True)

    def press(self, label, key="ArrowRight", times=1):
        """Move a slider from the keyboard."""
        for _ in range(times):
            self.slider(label).press(key)

    def drag(self, label, fraction):
        """Drag a slider with the mouse to this fraction of its track."""
        track = self.slider(label).locator("xpath=ancestor::*[contains(@class, 'noUi-base')]")
        self.slider(label).hover()
        box = track.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + fraction * box["width"], box["y"], steps=12)
        self.page.mouse.up()

    def choose(self, label, option):
        self.root.get_by_label(label, exact=True).select_option(label=option)

    def click(self, label):
        """Press a button, or flip a switch."""
        self.root.get_by_role("button", name=label).or_(
            self.root.get_by_role("checkbox", name=label)
        ).click()

    def fits(self):
        """Whether all of it can be seen at once in the notebook's window."""
        window = self.page.locator(".jp-Notebook:visible").bounding_box()
        clipped = self.root.evaluate("element => element.scrollWidth > element.clientWidth + 2")
        return self.root.bounding_box()["height"] <= window["height"] - 60 and not clipped
