"""The history of the complex dialect, which has only gained ops."""
