"""Keeps explorers readable in a saved notebook.

A saved widget view outlives its kernel and then shows "model not found". Without the view, the
still picture stored beside it shows instead.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """Remove every widget view that has a still picture beside it."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """The same, as a Jupyter server's pre-save hook."""
    if model["type"] == "notebook":
        drop_widget_views(model["content"])
