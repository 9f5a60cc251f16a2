"""Encodings for the examples of steps, each named after the first release that reads it."""

CSR_14 = '#sparse_tensor.encoding<{dimLevelType = ["dense", "compressed"]}>'
CSR_17 = '#sparse_tensor.encoding<{lvlTypes = ["dense", "compressed"]}>'
CSR_18 = "#sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>"
CSC_18 = "#sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>"
COO_18 = "#sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>"
