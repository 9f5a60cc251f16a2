"""Corpora: extracting IR from a build, and choosing a small set that stands for it."""
