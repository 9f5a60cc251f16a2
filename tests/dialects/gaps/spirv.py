# Their attributes are elements of a `!spirv.arm.tensor`, and irupgrade holds elements of builtin types only.
KNOWN_GAPS = [
    f"spirv.Tosa.{name}"
    for name in ("AvgPool2D", "Conv2D", "Conv3D", "DepthwiseConv2D", "MaxPool2D", "Transpose", "TransposeConv2D")
]
