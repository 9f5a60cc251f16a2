KNOWN_GAPS = ["polynomial.constant"]
