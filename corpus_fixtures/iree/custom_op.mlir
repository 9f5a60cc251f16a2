// Three strings that were renamed, and so reordered, in the months before LLVM 18.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = "tosa.custom"(%x) {identifier = "blur", config = "acme", implementation_attrs = "radius=2"} : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
