// fill cast its value to the element type, as a signed number.
// Wrong: zero extension.
func.func private @printMemrefF32(tensor<*xf32>)
func.func @main() {
  %value = arith.constant -3 : i8
  %empty = tensor.empty() : tensor<2x3xf32>
  %filled = linalg.fill ins(%value : i8) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %any = tensor.cast %filled : tensor<2x3xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
