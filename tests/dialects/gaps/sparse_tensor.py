"""Every case of a `coiterate` names its shared arguments alike, which the printer cannot do yet."""

KNOWN_GAPS = ["sparse_tensor.coiterate"]
