// Padding as wide as the kernel becomes a pad with the lowest value.
// Wrong: padding with zero.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<1x2x3x1xi8>) -> tensor<1x4x3x1xi32> {
    %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 2>, pad = array<i64: 2, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x3x1xi8>) -> tensor<1x4x3x1xi8>
    %1 = "tosa.cast"(%0) : (tensor<1x4x3x1xi8>) -> tensor<1x4x3x1xi32>
    return %1 : tensor<1x4x3x1xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[[[-11], [-19], [66]], [[85], [27], [-7]]]]> : tensor<1x2x3x1xi8>
    %0 = call @kernel(%c0) : (tensor<1x2x3x1xi8>) -> tensor<1x4x3x1xi32>
    %1 = tensor.cast %0 : tensor<1x4x3x1xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
