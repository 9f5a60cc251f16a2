"""The history of the ub dialect, which has only gained ops."""
