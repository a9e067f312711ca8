"""Opening JupyterLab on a working folder."""

import os
from pathlib import Path

from nnlib.starting.copying import course_notebooks

# Turns off what would reach for the network, and saves explorers as their still pictures.
CONFIG = Path(__file__).parent / "jupyter"


def open_lab(folder: Path, jupyter_args: list[str]) -> None:
    """Run JupyterLab until it is stopped. `jupyter_args` win over the settings made here."""
    # A kernel named python3 in the user's home may belong to a Python that has no nnlib.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    config_path = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, config_path))
    settings = {
        "--ServerApp.root_dir": folder,
        "--LabApp.default_url": f"/lab/tree/{course_notebooks()[0].name}",
    }
    given = {argument.partition("=")[0] for argument in jupyter_args}
    ours = [f"{option}={value}" for option, value in settings.items() if option not in given]

    from jupyterlab.labapp import LabApp  # slow to import, and --copy-only does without

    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl-C twice.", flush=True)
    LabApp.launch_instance([*ours, *jupyter_args])
