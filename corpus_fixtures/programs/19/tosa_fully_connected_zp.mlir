// fully_connected is a 1x1 conv2d with the same zero points.
// Wrong: a matmul with untransposed weights.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<2x3xi8>, %arg1: tensor<3x3xi8>, %arg2: tensor<3xi32>) -> tensor<2x3xi32> {
    %0 = tosa.fully_connected %arg0, %arg1, %arg2 {quantization_info = #tosa.conv_quant<input_zp = 5, weight_zp = -3>} : (tensor<2x3xi8>, tensor<3x3xi8>, tensor<3xi32>) -> tensor<2x3xi32>
    return %0 : tensor<2x3xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[119, -86, 104], [-27, -96, -111]]> : tensor<2x3xi8>
    %c1 = arith.constant dense<[[-86, 6, -65], [-54, 52, -9], [79, 40, 98]]> : tensor<3x3xi8>
    %c2 = arith.constant dense<[-43, -13, 9]> : tensor<3xi32>
    %0 = call @kernel(%c0, %c1, %c2) : (tensor<2x3xi8>, tensor<3x3xi8>, tensor<3xi32>) -> tensor<2x3xi32>
    %1 = tensor.cast %0 : tensor<2x3xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
