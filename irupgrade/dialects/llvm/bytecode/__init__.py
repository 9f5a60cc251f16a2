"""The llvm dialect's attributes in bytecode."""
