// Only 8-bit data may have a zero point, so it is subtracted first.
// Wrong: dropping it.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<1x2x3xi16>, %arg1: tensor<1x3x2xi16>) -> tensor<1x2x2xi32> {
    %0 = tosa.matmul %arg0, %arg1 {quantization_info = #tosa.matmul_quant<a_zp = 300, b_zp = -2>} : (tensor<1x2x3xi16>, tensor<1x3x2xi16>) -> tensor<1x2x2xi32>
    return %0 : tensor<1x2x2xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[[93, -22, 26], [-31, 16, 29]]]> : tensor<1x2x3xi16>
    %c1 = arith.constant dense<[[[-16, 29], [-61, 111], [-34, 54]]]> : tensor<1x3x2xi16>
    %0 = call @kernel(%c0, %c1) : (tensor<1x2x3xi16>, tensor<1x3x2xi16>) -> tensor<1x2x2xi32>
    %1 = tensor.cast %0 : tensor<1x2x2xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
