"""What upstream wrote in C++ for custom syntax: one module for each dialect, and the pieces that they share."""
