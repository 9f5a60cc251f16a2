"""Conforming to a version of TOSA's specification. These steps see ops as LLVM 21 and later have them."""
