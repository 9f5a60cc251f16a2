// A dilated filter is spread out with zeros.
// Wrong: dropping the dilation.
module {
  func private @print_memref_f32(tensor<*xf32>)
  func @kernel(%arg0: tensor<1x3x3x1xf32>, %arg1: tensor<2x2x2x1xf32>, %arg2: tensor<2xf32>) -> tensor<1x5x6x2xf32> {
    %0 = "tosa.transpose_conv2d"(%arg0, %arg1, %arg2) {dilation = [2, 3], out_pad = [0, 0], out_shape = [1, 5, 6, 2], stride = [1, 1]} : (tensor<1x3x3x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>) -> tensor<1x5x6x2xf32>
    return %0 : tensor<1x5x6x2xf32>
  }
  func @main() {
    %c0 = arith.constant dense<[[[[2.5], [3.5], [3.75]], [[2.5], [1.25], [5.0]], [[-2.75], [-1.5], [5.0]]]]> : tensor<1x3x3x1xf32>
    %c1 = arith.constant dense<[[[[-2.75], [3.25]], [[1.0], [-5.0]]], [[[-4.0], [-2.5]], [[4.25], [-4.5]]]]> : tensor<2x2x2x1xf32>
    %c2 = arith.constant dense<[-0.25, -4.75]> : tensor<2xf32>
    %0 = call @kernel(%c0, %c1, %c2) : (tensor<1x3x3x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>) -> tensor<1x5x6x2xf32>
    %1 = tensor.cast %0 : tensor<1x5x6x2xf32> to tensor<*xf32>
    call @print_memref_f32(%1) : (tensor<*xf32>) -> ()
    return
  }
}
