"""Which LLVM commit to pin."""
