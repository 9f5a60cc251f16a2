"""Corpora: extracting IR from a build, and choosing a small set that stands for it."""

# The defaults of training stand here, where `--help` can have them without NumPy.
DIMENSION, EPOCHS = 32, 200
