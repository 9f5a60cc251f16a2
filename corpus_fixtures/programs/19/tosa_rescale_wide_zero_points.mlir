// Zero points that their data may no longer have are applied in i32.
// Wrong: wrapping 243 to -13.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<2x4xi8>) -> tensor<2x4xi32> {
    %0 = tosa.rescale %arg0 {double_round = false, input_zp = 243 : i32, multiplier = array<i32: 1073741824>, output_zp = 200 : i32, per_channel = false, scale32 = true, shift = array<i8: 31>} : (tensor<2x4xi8>) -> tensor<2x4xi8>
    %1 = "tosa.cast"(%0) : (tensor<2x4xi8>) -> tensor<2x4xi32>
    return %1 : tensor<2x4xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[90, 101, -52, 1], [32, 64, 115, 104]]> : tensor<2x4xi8>
    %0 = call @kernel(%c0) : (tensor<2x4xi8>) -> tensor<2x4xi32>
    %1 = tensor.cast %0 : tensor<2x4xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
