"""The live figures, on ipywidgets: one file for each, all built on `explorer.Explorer`."""
