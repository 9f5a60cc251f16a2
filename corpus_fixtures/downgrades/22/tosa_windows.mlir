// Older releases sum in the result's type, want a bias for each channel, and describe resize and out_pad otherwise.
// Down to: 15 17 19 20
func.func @kernel(%x: tensor<1x2x2x2xf32>, %bias: tensor<1xf32>, %halves: tensor<1x1x5x1xf16>) -> (tensor<1x1x1x2xf32>, tensor<1x1x1x4xf32>, tensor<1x3x3x2xf32>, tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1x4x5x2xf32>, tensor<1x4x5x2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %zero16 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %ones = "tosa.const"() <{values = dense<1.0> : tensor<1x1x5x1xf16>}> : () -> tensor<1x1x5x1xf16>
  %w = "tosa.const"() <{values = dense<[[[[1.0, -2.0], [0.5, 4.0]], [[3.0, 1.0], [-1.0, 2.0]]], [[[2.0, 0.0], [1.0, 1.0]], [[-3.0, 1.0], [0.0, 5.0]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %conv = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x2xf32>
  %depthwise = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x4xf32>
  %spread = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: -1, 0, 0, -1>, stride = array<i64: 2, 2>} : (tensor<1x2x2x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x2xf32>
  %sum = tosa.conv2d %halves, %ones, %zero16, %zero16, %zero16 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x5x1xf16>, tensor<1x1x5x1xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %mean = tosa.avg_pool2d %halves, %zero16, %zero16 {acc_type = f32, kernel = array<i64: 1, 5>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x5x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1x1x1xf16>
  %scale = tosa.const_shape {values = dense<[4, 2, 6, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %nearest = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x2x2x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x2xf32>
  %smooth = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x2x2x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x5x2xf32>
  return %conv, %depthwise, %spread, %sum, %mean, %nearest, %smooth : tensor<1x1x1x2xf32>, tensor<1x1x1x4xf32>, tensor<1x3x3x2xf32>, tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1x4x5x2xf32>, tensor<1x4x5x2xf32>
}
func.func @main() {
  %x = arith.constant dense<[[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]]> : tensor<1x2x2x2xf32>
  %bias = arith.constant dense<100.0> : tensor<1xf32>
  %halves = arith.constant dense<[[[[2048.0], [1.0], [1.0], [1.0], [1.0]]]]> : tensor<1x1x5x1xf16>
  %conv, %depthwise, %spread, %sum, %mean, %nearest, %smooth = call @kernel(%x, %bias, %halves) : (tensor<1x2x2x2xf32>, tensor<1xf32>, tensor<1x1x5x1xf16>) -> (tensor<1x1x1x2xf32>, tensor<1x1x1x4xf32>, tensor<1x3x3x2xf32>, tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>, tensor<1x4x5x2xf32>, tensor<1x4x5x2xf32>)
  %conv_any = tensor.cast %conv : tensor<1x1x1x2xf32> to tensor<*xf32>
  call @printMemrefF32(%conv_any) : (tensor<*xf32>) -> ()
  %depthwise_any = tensor.cast %depthwise : tensor<1x1x1x4xf32> to tensor<*xf32>
  call @printMemrefF32(%depthwise_any) : (tensor<*xf32>) -> ()
  %spread_any = tensor.cast %spread : tensor<1x3x3x2xf32> to tensor<*xf32>
  call @printMemrefF32(%spread_any) : (tensor<*xf32>) -> ()
  %sum_wide = arith.extf %sum : tensor<1x1x1x1xf16> to tensor<1x1x1x1xf32>
  %sum_wide_any = tensor.cast %sum_wide : tensor<1x1x1x1xf32> to tensor<*xf32>
  call @printMemrefF32(%sum_wide_any) : (tensor<*xf32>) -> ()
  %mean_wide = arith.extf %mean : tensor<1x1x1x1xf16> to tensor<1x1x1x1xf32>
  %mean_wide_any = tensor.cast %mean_wide : tensor<1x1x1x1xf32> to tensor<*xf32>
  call @printMemrefF32(%mean_wide_any) : (tensor<*xf32>) -> ()
  %nearest_any = tensor.cast %nearest : tensor<1x4x5x2xf32> to tensor<*xf32>
  call @printMemrefF32(%nearest_any) : (tensor<*xf32>) -> ()
  %smooth_any = tensor.cast %smooth : tensor<1x4x5x2xf32> to tensor<*xf32>
  call @printMemrefF32(%smooth_any) : (tensor<*xf32>) -> ()
  return
}
func.func private @printMemrefF32(tensor<*xf32>)
