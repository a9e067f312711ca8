"""Backpropagation on one example, drawn one number at a time.

`symbols` names every number, and `example` computes them. `steps` gives each its equation, words
and line of the `listing`. `typesetting` draws the equation and `cards` the network, lighting just
the symbols in that equation, so the two cannot disagree. `layout` places the cards, and
`panels` makes the pictures.
"""
