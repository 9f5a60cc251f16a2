// TOSA in the months of its changes to version 1.0. `values` lies in a blob where `value` did.
func.func @main(%x: tensor<2x2xf32>) -> tensor<4xf32> {
  %bias = "tosa.const"() {values = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %sum = tosa.add %x, %bias : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %bounded = tosa.clamp %sum {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = "IGNORE"} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %shape = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %bounded, %shape : (tensor<2x2xf32>, !tosa.shape<1>) -> tensor<4xf32>
  return %flat : tensor<4xf32>
}
