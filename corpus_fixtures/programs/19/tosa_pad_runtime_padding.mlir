// Padding that is not a constant needs tensor.pad, with the zero point as its value.
// Wrong: swapping the amounts before and after.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<2x2xi8>, %arg1: tensor<2x2xi32>) -> tensor<3x4xi32> {
    %0 = tosa.pad %arg0, %arg1 {quantization_info = #tosa.pad_quant<input_zp = -7>} : (tensor<2x2xi8>, tensor<2x2xi32>) -> tensor<3x4xi8>
    %1 = "tosa.cast"(%0) : (tensor<3x4xi8>) -> tensor<3x4xi32>
    return %1 : tensor<3x4xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[-21, 62], [81, 115]]> : tensor<2x2xi8>
    %c1 = arith.constant dense<[[1, 0], [0, 2]]> : tensor<2x2xi32>
    %0 = call @kernel(%c0, %c1) : (tensor<2x2xi8>, tensor<2x2xi32>) -> tensor<3x4xi32>
    %1 = tensor.cast %0 : tensor<3x4xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
