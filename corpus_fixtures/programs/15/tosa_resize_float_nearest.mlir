// Float strides and offsets become the fractions that they were rounded from.
// Wrong: a power of two as the denominator.
module {
  func.func private @printMemrefF32(tensor<*xf32>)
  func.func @kernel(%arg0: tensor<1x3x2x1xf32>) -> tensor<1x9x4x1xf32> {
    %0 = "tosa.resize"(%arg0) {mode = "NEAREST_NEIGHBOR", offset = [0, 0], offset_fp = [0.166666672 : f32, 0.2 : f32], output_size = [9, 4], shift = 0 : i32, stride = [0, 0], stride_fp = [0.333333343 : f32, 0.5 : f32]} : (tensor<1x3x2x1xf32>) -> tensor<1x9x4x1xf32>
    return %0 : tensor<1x9x4x1xf32>
  }
  func.func @main() {
    %c0 = arith.constant dense<[[[[4.5], [2.5]], [[5.0], [4.25]], [[-4.0], [4.5]]]]> : tensor<1x3x2x1xf32>
    %0 = call @kernel(%c0) : (tensor<1x3x2x1xf32>) -> tensor<1x9x4x1xf32>
    %1 = tensor.cast %0 : tensor<1x9x4x1xf32> to tensor<*xf32>
    call @printMemrefF32(%1) : (tensor<*xf32>) -> ()
    return
  }
}
