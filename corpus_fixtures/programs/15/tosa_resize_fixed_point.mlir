// The numerator of the scale is 1 << shift, and scales the result.
// Wrong: reducing the fraction; dropping the offset.
module {
  func.func private @printMemrefI32(tensor<*xi32>)
  func.func @kernel(%arg0: tensor<1x3x2x1xi8>) -> tensor<1x5x4x1xi32> {
    %0 = "tosa.resize"(%arg0) {mode = "BILINEAR", offset = [32, 16], offset_fp = [0.0 : f32, 0.0 : f32], output_size = [5, 4], shift = 8 : i32, stride = [128, 96], stride_fp = [0.0 : f32, 0.0 : f32]} : (tensor<1x3x2x1xi8>) -> tensor<1x5x4x1xi32>
    return %0 : tensor<1x5x4x1xi32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[[[-60], [31]], [[19], [-87]], [[-26], [114]]]]> : tensor<1x3x2x1xi8>
    %0 = call @kernel(%c0) : (tensor<1x3x2x1xi8>) -> tensor<1x5x4x1xi32>
    %1 = tensor.cast %0 : tensor<1x5x4x1xi32> to tensor<*xi32>
    call @printMemrefI32(%1) : (tensor<*xi32>) -> ()
    return
  }
}
