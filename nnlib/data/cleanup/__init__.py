"""The clean-up that picture files and the pad share. stages.py has the outline."""

from nnlib.data.cleanup.stages import NoDigitError, Stages, clean_up

__all__ = ["NoDigitError", "Stages", "clean_up"]
