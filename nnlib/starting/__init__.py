"""What `nnlib start` does: copy the notebooks, solved if asked, and open JupyterLab on them."""
