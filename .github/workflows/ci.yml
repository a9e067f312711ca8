name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            python: "3.11"
            browser: /usr/bin/google-chrome
          - os: ubuntu-latest
            python: "3.14"
            browser: /usr/bin/google-chrome
          - os: windows-latest
            python: "3.12"
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
          - os: macos-latest
            python: "3.13"
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NNLIB_BROWSER: ${{ matrix.browser }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python course.py lint
      - run: python course.py test
