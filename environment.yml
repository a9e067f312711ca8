# The course on conda-forge:  conda env create -f environment.yml  (docs/setup.md has the rest)
name: backprop-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder does not read a range
  - anywidget>=0.9.18
  - contourpy>=1.2
  - ipython>=8.18
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10
  - nbformat>=5.10
  - numpy>=2.1
  - pillow>=11.1
  - pillow-heif>=1.0
  - scipy>=1.15
  - threadpoolctl>=3.5
  - traitlets>=5.10
  # For the tests
  - hypothesis
  - nbval>=0.11
  - pytest>=8
  - scikit-learn>=1.5
  # The course itself, and the extras that are not listed above
  - pip
  - pip:
      - -e .[test]
