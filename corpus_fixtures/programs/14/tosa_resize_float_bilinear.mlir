// Half-pixel centres give a negative offset.
// Wrong: dropping it.
module {
  func private @print_memref_f32(tensor<*xf32>)
  func @kernel(%arg0: tensor<1x2x3x1xf32>) -> tensor<1x4x5x1xf32> {
    %0 = "tosa.resize"(%arg0) {mode = "BILINEAR", offset = [0, 0], offset_fp = [-0.25 : f32, -0.2 : f32], output_size = [4, 5], shift = 0 : i32, stride = [0, 0], stride_fp = [0.5 : f32, 0.6 : f32]} : (tensor<1x2x3x1xf32>) -> tensor<1x4x5x1xf32>
    return %0 : tensor<1x4x5x1xf32>
  }
  func @main() {
    %c0 = arith.constant dense<[[[[-5.0], [2.5], [-1.0]], [[3.75], [-1.5], [-2.0]]]]> : tensor<1x2x3x1xf32>
    %0 = call @kernel(%c0) : (tensor<1x2x3x1xf32>) -> tensor<1x4x5x1xf32>
    %1 = tensor.cast %0 : tensor<1x4x5x1xf32> to tensor<*xf32>
    call @print_memref_f32(%1) : (tensor<*xf32>) -> ()
    return
  }
}
